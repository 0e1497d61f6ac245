"""Both stores, against the same expectations."""

import asyncio

import pytest

from avalon.store import Append, Appended, Entry, RoomIndex, StoredGame, open_store

STORED, CLASH = Appended.STORED, Appended.CLASH


@pytest.fixture
async def store(database):
    opened = await open_store(database)
    yield opened
    await opened.close()


def write(room, seq, command=None, member=1, at=0, **more):
    entry = Entry(seq, at, f"facts {seq} \0 멀린".encode())
    return Append(room, entry, member, command or f"command {seq}", **more)


async def test_a_log_comes_back_in_order_from_its_snapshot(store):
    writes = [write("A", 1), write("A", 2, snapshot=b"at two"), write("A", 3), write("B", 1)]
    assert [await store.append(each) for each in writes] == [STORED] * 4
    assert await store.load("A") == (b"at two", 2, [writes[2].entry])
    assert await store.load("B") == (None, 0, [writes[3].entry])
    assert await store.entries_after("A", 1) == [writes[1].entry, writes[2].entry]
    assert await store.entries_after("A", 3) == []
    assert (await store.load("C"), await store.entries_after("C", 1)) == (None, None)


async def test_of_writers_racing_for_one_place_exactly_one_wins_and_others_are_unharmed(store):
    await store.append(write("A", 1))
    rivals = [write("A", 2, f"rival {number}", snapshot=b"%d" % number) for number in range(8)]
    bystanders = [write(f"R{number}", 1) for number in range(100)]
    outcomes = await asyncio.gather(*map(store.append, rivals + bystanders))
    assert outcomes[:8].count(STORED) == 1
    assert outcomes[8:] == [STORED] * 100
    assert (await store.load("A")).snapshot == b"%d" % outcomes.index(STORED)


async def test_a_command_id_is_used_once_for_each_member(store):
    hostile = "'); DROP TABLE log; -- $1 ?"
    await store.append(write("A", 1, hostile))
    assert await store.append(write("A", 2, hostile)) is CLASH
    assert await store.append(write("A", 2, hostile, member=2)) is STORED
    assert [await store.has_command("A", member, hostile) for member in (1, 3)] == [True, False]


async def test_a_write_is_all_or_nothing(store):
    game = StoredGame("id", 1, b"facts")
    await store.append(write("A", 1, game=game))
    assert (
        await store.append(write("A", 2, snapshot=b"s", room_index=RoomIndex(5), game=game))
        is CLASH
    )
    assert await store.load("A") == (None, 0, [write("A", 1).entry])
    assert await store.due_rooms(10) == []


async def test_rooms_are_found_by_when_they_are_due(store):
    await store.append(write("A", 1, room_index=RoomIndex(wake_at=100)))
    await store.append(write("B", 1, room_index=RoomIndex(wake_at=300)))
    assert await store.due_rooms(200) == ["A"]
    await store.append(write("A", 2, room_index=RoomIndex(wake_at=None)))
    assert await store.due_rooms(400) == ["B"]


async def test_a_deleted_room_leaves_nothing_and_takes_no_more(store):
    await store.append(write("A", 1, snapshot=b"s", game=StoredGame("id", 1, b"facts")))
    await store.delete("A")
    assert await store.append(write("A", 2, room_index=RoomIndex(1))) is CLASH
    for table in ("rooms", "log", "snapshots", "games"):
        assert await store.rows(f"SELECT 1 FROM {table}") == []


async def test_only_idle_rooms_that_are_not_kept_expire(store):
    await store.append(write("IDLE", 1, at=10))
    await store.append(write("KEPT", 1, at=10, room_index=RoomIndex(kept=True)))
    await store.append(write("USED", 1, at=10))
    await store.append(write("USED", 2, at=30))
    assert await store.expire(20) == ["IDLE"]
    assert await store.load("IDLE") is None
