"""What a room stores is bounded, and nothing that matters goes with what is pruned."""

import asyncio
from unittest.mock import AsyncMock

import pytest
from msgspec.structs import replace

from avalon.engine import AvalonError
from avalon.live.registry import RoomRegistry
from avalon.live.room import ENTRIES_KEPT, PRUNE_EVERY
from avalon.rooms.commands import lobby
from avalon.rooms.commands.entry import Join
from avalon.rooms.commands.talk import Chat
from avalon.server.access.limits import Rate
from avalon.server.config import Config
from avalon.server.run import running
from avalon.store import open_store
from harness.servers import Server
from tests.rooms.evening import Evening
from tests.stored import sql


async def chat(live, lines):
    for number in lines:
        await live.submit(1, Chat(f"line {number}", id=str(number)))


async def test_the_log_is_pruned_and_a_node_that_slept_through_it_loses_nothing(database):
    store = await open_store(database)
    try:
        live = await RoomRegistry(store, pace=1).create(Join("token", "Ana", id="first"))
        code, last = live.room.code, ENTRIES_KEPT + PRUNE_EVERY + 10
        sleeper = await RoomRegistry(store, pace=1).open(code)
        await chat(live, range(2, last + 1))
        [kept] = await store.rows("SELECT min(seq), max(seq) FROM log")
        assert tuple(kept) == (PRUNE_EVERY + 1, last)
        assert (await RoomRegistry(store, pace=1).open(code)).room == live.room

        if not store.peers:
            # Only PostgreSQL has other nodes, so only it must refuse a write into the pruned part.
            await sleeper.refresh()
        await chat(sleeper, ["late", last - ENTRIES_KEPT])
        await live.refresh()
        assert [line.text for line in live.room.chat[-2:]] == [f"line {last}", "line late"]
        assert sleeper.room == live.room

        # The first entries are gone, so this needs the spare snapshot.
        await store.rows("UPDATE snapshots SET snapshot = $1", b"\xff")
        reopened = await RoomRegistry(store, pace=1).open(code)
        assert (reopened.room, reopened.damaged) == (live.room, False)
    finally:
        await store.close()


@pytest.mark.parametrize(
    ("kind", "fields"),
    [
        ("lock", {}),
        ("lock", {"locked": False}),
        ("sit", {}),
        ("arrange", {"seating": [2, 1, 3, 4, 5]}),
        ("configure", {"guided": True, "roles": ["percival"]}),
        ("rename", {"name": "Anna"}),
        ("make_host", {"member": 1}),
        ("make_admin", {"member": 2}),
        ("make_owner", {"member": 1}),
        ("confirm", {"member": 2}),
        ("mute", {"member": 2}),
        ("ban", {"member": 2}),
        ("unban", {"member": 2}),
        ("merge", {"person": 2, "into": 3}),
        ("merge", {"person": 2}),
        ("merge", {"person": 2, "into": 2}),
    ],
)
def test_a_command_that_changes_nothing_is_not_stored(server, kind, fields):
    host = server.party()[0]
    host.attempt(kind, **fields)
    count = "SELECT count(*) FROM log WHERE room = $1"
    before = sql(server.database, count, host.code)
    assert host.attempt(kind, **fields).status < 500
    assert sql(server.database, count, host.code) == before


def test_a_room_holds_only_so_many_games():
    evening = Evening()
    evening.room = replace(evening.room, games_finished=lobby.MAX_GAMES)
    with pytest.raises(AvalonError, match=r"limit of 20,?000 games"):
        evening.send(1, "start")


def start_in_three_rooms(server):
    parties = [server.party() for _ in range(3)]
    refused = [parties[0][1].attempt("start").status for _ in range(5)]
    return refused, [party[0].attempt("start").status for party in parties]


async def test_an_address_starts_only_so_many_games_and_refused_starts_are_free(tmp_path):
    server = Server(tmp_path / "avalon.db")
    async with running(Config(host="127.0.0.1", port=0, database=server.database)) as live:
        server.port = live.port
        live.service.limits.new_games = Rate(2, 0.01, enforced=True)
        assert await asyncio.to_thread(start_in_three_rooms, server) == ([403] * 5, [200, 200, 429])


async def test_a_room_that_many_ask_for_at_once_is_read_once(tmp_path, monkeypatch):
    store = await open_store(str(tmp_path / "avalon.db"))
    try:
        created = await RoomRegistry(store, pace=1).create(Join("token", "Ana", id="first"))
        load = AsyncMock(wraps=store.load)
        monkeypatch.setattr(store, "load", load)
        registry = RoomRegistry(store, pace=1)
        opened = await asyncio.gather(*(registry.open(created.room.code) for _ in range(10)))
        assert (len(set(opened)), opened[0].room, load.call_count) == (1, created.room, 1)
    finally:
        await store.close()
