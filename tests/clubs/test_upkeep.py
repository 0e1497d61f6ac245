"""What happens to a club as time passes, and after a crash. These need no server process."""

import asyncio
from functools import partial

import pytest
from msgspec.structs import replace

from avalon.clubs.commands import ClubRequest
from avalon.clubs.commands.night import SplitTables
from avalon.clubs.commands.people import AddPlayer
from avalon.clubs.commands.settings import DeleteClub
from avalon.live.registry import RoomRegistry
from avalon.rooms.refusal import RefusedError
from avalon.server.clubs.service import Clubs
from avalon.server.workers import Workers
from avalon.store import StoreError, open_store

DAY = 24 * 3_600_000


@pytest.fixture
async def registry(database):
    store = await open_store(database)
    registry = RoomRegistry(store, pace=1)
    yield registry
    registry.stop()
    await store.close()


@pytest.fixture
async def clubs(registry):
    workers = Workers()
    yield Clubs(registry, workers)
    workers.stop()


async def club_of_five(clubs):
    """Its id, and a function that runs a command as its owner."""
    club = await clubs.found("Camelot", "Ana", "profile", 0)

    def run(command):
        return clubs.run(club.id, "profile", ClubRequest(repr(command), command), "address")

    await asyncio.gather(*(run(AddPlayer(name, check_in=True)) for name in "BCDEF"))
    return club.id, run


def earlier(club, by):
    night = club.night and replace(club.night, changed_at=club.night.changed_at - by)
    return replace(club, night=night, deleted_at=club.deleted_at and club.deleted_at - by)


async def test_tables_that_a_crash_left_unseated_are_seated_by_the_next_visit(
    clubs, registry, monkeypatch
):
    club_id, run = await club_of_five(clubs)

    async def fail(first):
        raise StoreError("gone")

    with monkeypatch.context() as patch:
        patch.setattr(registry, "create", fail)
        with pytest.raises(StoreError):
            await run(SplitTables(round=0))
    await clubs.edit(club_id, partial(earlier, by=10_000))
    club, _ = await clubs.tables.catch_up(await clubs.repository.load(club_id), "address")
    [table] = club.tables
    assert len((await registry.read(table.room)).seating) == 5


async def test_a_deleted_club_is_erased_after_seven_days_and_its_rooms_stay(clubs, registry):
    club_id, run = await club_of_five(clubs)
    await run(SplitTables(round=0))
    await run(DeleteClub())
    club = await clubs.edit(club_id, partial(earlier, by=6 * DAY))
    await clubs.upkeep()
    await clubs.edit(club_id, partial(earlier, by=2 * DAY))
    await clubs.upkeep()
    with pytest.raises(RefusedError, match="no club"):
        await clubs.repository.load(club_id)
    assert await clubs.of_profile("profile") == []
    assert (await registry.read(club.tables[0].room)).club is None
