"""What SQLite and PostgreSQL have in common. The placeholders are PostgreSQL's."""

from collections import defaultdict
from collections.abc import Sequence
from functools import cache
from itertools import chain, count
from typing import Any

from avalon.store.base import Append, Entry, PastGame, Store, StoredRoom

Statement = tuple[str, tuple[Any, ...]]

_SNAPSHOT = """
    SELECT snapshots.snapshot, coalesce(snapshots.seq, 0)
    FROM rooms LEFT JOIN snapshots ON snapshots.room = rooms.code
    WHERE rooms.code = $1"""
_ENTRIES_FROM = "SELECT seq, at, facts FROM log WHERE room = $1 AND seq >= $2 ORDER BY seq"
_HAS_COMMAND = "SELECT 1 FROM log WHERE room = $1 AND member = $2 AND command = $3"
_GAME = "SELECT room, id, number, ended_at, facts FROM games WHERE id = $1"
_GAMES = """
    SELECT id, number, ended_at, facts FROM games
    WHERE room = $1 AND number > $2 ORDER BY number LIMIT $3"""
_LATEST_ROOMS = """
    SELECT code, (SELECT at FROM log WHERE room = code ORDER BY seq DESC LIMIT 1) AS at
    FROM rooms ORDER BY at DESC LIMIT $1"""
_DUE_ROOMS = "SELECT code FROM rooms WHERE wake_at < $1"
_ROOMS_TO_ERASE = "SELECT code FROM rooms WHERE erase_at < $1"
_DELETE_ROOM = "DELETE FROM rooms WHERE code = $1"
_EXPIRE_ROOMS = """
    DELETE FROM rooms
    WHERE NOT kept AND $1 > (SELECT at FROM log WHERE room = rooms.code ORDER BY seq DESC LIMIT 1)
    RETURNING code"""
_CHECK = "UPDATE health SET checks = checks + 1"

# In the order that they must run. The entry's key is what refuses a write that is out of date.
_ADD_ROOMS = "INSERT INTO rooms (code) VALUES {}"
_ADD_ENTRIES = "INSERT INTO log (room, seq, at, facts, member, command) VALUES {}"
_SET_INDEX = """
    INSERT INTO rooms (code, wake_at, kept, erase_at) VALUES {}
    ON CONFLICT (code) DO UPDATE
    SET wake_at = excluded.wake_at, kept = excluded.kept, erase_at = excluded.erase_at"""
_SET_SNAPSHOTS = """
    INSERT INTO snapshots (room, seq, snapshot) VALUES {}
    ON CONFLICT (room) DO UPDATE SET seq = excluded.seq, snapshot = excluded.snapshot"""
_ADD_GAMES = "INSERT INTO games (room, ended_at, id, number, facts) VALUES {}"
_SET_PLACES = """
    INSERT INTO places (room, profile, stands_for, confirmed_by) VALUES {}
    ON CONFLICT (room, profile) DO UPDATE
    SET stands_for = excluded.stands_for, confirmed_by = excluded.confirmed_by"""
_DROP_PLACES = "DELETE FROM places WHERE (room, profile) IN (VALUES {})"
_WRITES = (
    *(_ADD_ROOMS, _ADD_ENTRIES, _SET_INDEX, _SET_SNAPSHOTS),
    *(_ADD_GAMES, _SET_PLACES, _DROP_PLACES),
)


def statements_for(writes: Sequence[Append]) -> list[Statement]:
    """One for each table that is written to, however many writes there are. Mostly just one."""
    rows: defaultdict[str, list[tuple[Any, ...]]] = defaultdict(list)
    for room, entry, member, command, snapshot, index, game, places_set, places_gone in writes:
        if entry.seq == 1:
            rows[_ADD_ROOMS].append((room,))
        rows[_ADD_ENTRIES].append((room, *entry, member, command))
        if index:
            rows[_SET_INDEX].append((room, *index))
        if snapshot:
            rows[_SET_SNAPSHOTS].append((room, entry.seq, snapshot))
        if game:
            rows[_ADD_GAMES].append((room, entry.at, *game))
        if places_set or places_gone:
            rows[_SET_PLACES] += [(room, *place) for place in places_set]
            rows[_DROP_PLACES] += [(room, profile) for profile in places_gone]
    return [
        (_with_rows(insert, len(values), len(values[0])), tuple(chain.from_iterable(values)))
        for insert in _WRITES
        if (values := rows.get(insert))
    ]


@cache
def _with_rows(insert: str, rows: int, columns: int) -> str:
    numbers = count(1)
    spelled = (", ".join(f"${next(numbers)}" for _ in range(columns)) for _ in range(rows))
    return insert.format(", ".join(f"({row})" for row in spelled))


class SqlStore(Store):
    async def load(self, room: str) -> StoredRoom | None:
        for snapshot, seq in await self.rows(_SNAPSHOT, room):
            entries = await self.entries_after(room, seq)
            return None if entries is None else StoredRoom(snapshot, seq, entries)
        return None

    async def entries_after(self, room: str, seq: int) -> list[Entry] | None:
        # From the entry that the reader has, so that no rows at all means that the room is gone.
        rows = await self.rows(_ENTRIES_FROM, room, seq)
        return [Entry(*row) for row in rows if row[0] > seq] if rows else None

    async def has_command(self, room: str, member: int, command: str) -> bool:
        return bool(await self.rows(_HAS_COMMAND, room, member, command))

    async def game(self, game_id: str) -> tuple[str, PastGame] | None:
        for room, *game in await self.rows(_GAME, game_id):
            return room, PastGame(*game)
        return None

    async def games(self, room: str, after: int, limit: int) -> list[PastGame]:
        return [PastGame(*row) for row in await self.rows(_GAMES, room, after, limit)]

    async def latest_rooms(self, limit: int) -> list[tuple[str, int]]:
        return [(code, at) for code, at in await self.rows(_LATEST_ROOMS, limit)]

    async def due_rooms(self, before: int) -> list[str]:
        return [code for (code,) in await self.rows(_DUE_ROOMS, before)]

    async def delete(self, room: str) -> None:
        await self.rows(_DELETE_ROOM, room)

    async def expire(self, idle_since: int) -> list[str]:
        return [code for (code,) in await self.rows(_EXPIRE_ROOMS, idle_since)]

    async def rooms_to_erase(self, now: int) -> list[str]:
        return [code for (code,) in await self.rows(_ROOMS_TO_ERASE, now)]

    async def check(self) -> None:
        await self.rows(_CHECK)
