"""What SQLite and PostgreSQL have in common. The placeholders are PostgreSQL's."""

from collections import defaultdict
from collections.abc import Sequence
from functools import cache
from itertools import chain, count
from typing import Any

from avalon.store.base import Append, Entry, PastGame, Store, StoredRoom

Statement = tuple[str, tuple[Any, ...]]

# When a room was last used. A room that has lost its whole log counts as last used in 1970.
LAST_USED = (
    "coalesce((SELECT at FROM log WHERE log.room = rooms.code ORDER BY seq DESC LIMIT 1), 0)"
)

_SNAPSHOT = """
    SELECT snapshot, coalesce(seq, 0) FROM rooms LEFT JOIN {table} ON room = code
    WHERE code = $1"""
_HAS_ROOM = "SELECT 1 FROM rooms WHERE code = $1"
_ENTRIES_FROM = "SELECT seq, at, facts FROM log WHERE room = $1 AND seq >= $2 ORDER BY seq"
_HAS_COMMAND = "SELECT 1 FROM log WHERE room = $1 AND member = $2 AND command = $3"
_GAME = "SELECT room, id, number, ended_at, facts FROM games WHERE id = $1"
_GAMES = """
    SELECT id, number, ended_at, facts FROM games
    WHERE room = $1 AND number > $2 ORDER BY number LIMIT $3"""
_LAST_GAME_NUMBER = "SELECT coalesce(max(number), 0) FROM games WHERE room = $1"
_LATEST_ROOMS = f"SELECT code, {LAST_USED} AS at FROM rooms ORDER BY at DESC LIMIT $1"
_IDLE_WITHOUT_GAMES = f"""
    SELECT code FROM rooms
    WHERE {LAST_USED} < $1 AND NOT EXISTS (SELECT 1 FROM games WHERE room = code)"""
_STOP_WAKING = "UPDATE rooms SET wake_at = NULL WHERE code = $1"
_DUE_ROOMS = "SELECT code FROM rooms WHERE wake_at < $1"
_ROOMS_TO_ERASE = "SELECT code FROM rooms WHERE erase_at < $1"
_DELETE_ROOM = "DELETE FROM rooms WHERE code = $1"
_EXPIRE_ROOMS = f"DELETE FROM rooms WHERE NOT kept AND {LAST_USED} < $1 RETURNING code"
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
_SET_SPARE_SNAPSHOTS = """
    INSERT INTO spare_snapshots (room, seq, snapshot) VALUES {}
    ON CONFLICT (room) DO UPDATE SET seq = excluded.seq, snapshot = excluded.snapshot"""
_ADD_GAMES = "INSERT INTO games (room, ended_at, id, number, facts) VALUES {}"
_SET_PLACES = """
    INSERT INTO places (room, profile, stands_for, confirmed_by) VALUES {}
    ON CONFLICT (room, profile) DO UPDATE
    SET stands_for = excluded.stands_for, confirmed_by = excluded.confirmed_by"""
_DROP_PLACES = "DELETE FROM places WHERE (room, profile) IN (VALUES {})"
_SET_LISTINGS = """
    INSERT INTO listings (room, changed_at, host, quick_language, entry) VALUES {}
    ON CONFLICT (room) DO UPDATE
    SET changed_at = excluded.changed_at, host = excluded.host,
        quick_language = excluded.quick_language, entry = excluded.entry"""
_QUEUE_FOR_LADDER = "INSERT INTO ladder_queue (game) VALUES {}"
_WRITES = (
    *(_ADD_ROOMS, _ADD_ENTRIES, _SET_INDEX, _SET_SNAPSHOTS, _SET_SPARE_SNAPSHOTS),
    *(_ADD_GAMES, _SET_PLACES, _DROP_PLACES, _SET_LISTINGS, _QUEUE_FOR_LADDER),
)
_PRUNE = "DELETE FROM log WHERE room = $1 AND seq <= $2"


def statements_for(writes: Sequence[Append]) -> list[Statement]:
    """The writes share one statement for each table. Most writes touch only the log."""
    rows: defaultdict[str, list[tuple[Any, ...]]] = defaultdict(list)
    prunings: list[Statement] = []
    for write in writes:
        room, entry = write.room, write.entry
        if entry.seq == 1:
            rows[_ADD_ROOMS].append((room,))
        rows[_ADD_ENTRIES].append((room, *entry, write.member, write.command))
        if write.room_index:
            rows[_SET_INDEX].append((room, *write.room_index))
        if write.snapshot:
            rows[_SET_SNAPSHOTS].append((room, entry.seq, write.snapshot))
        if write.prune_to:
            rows[_SET_SPARE_SNAPSHOTS].append((room, entry.seq, write.snapshot))
            prunings.append((_PRUNE, (room, write.prune_to)))
        if write.game:
            rows[_ADD_GAMES].append((room, entry.at, *write.game))
            if write.for_ladder:
                rows[_QUEUE_FOR_LADDER].append((write.game.id,))
        if write.listing is not None:
            rows[_SET_LISTINGS].append((room, entry.at, *write.listing))
        if write.places_set or write.places_gone:
            rows[_SET_PLACES] += [(room, *place) for place in write.places_set]
            rows[_DROP_PLACES] += [(room, profile) for profile in write.places_gone]
    inserts = [
        (_with_rows(insert, len(values), len(values[0])), tuple(chain.from_iterable(values)))
        for insert in _WRITES
        if (values := rows.get(insert))
    ]
    return inserts + prunings


@cache
def _with_rows(insert: str, rows: int, columns: int) -> str:
    numbers = count(1)
    spelled = (", ".join(f"${next(numbers)}" for _ in range(columns)) for _ in range(rows))
    return insert.format(", ".join(f"({row})" for row in spelled))


class SqlStore(Store):
    async def load(self, room: str, *, spare: bool = False) -> StoredRoom | None:
        query = _SNAPSHOT.format(table="spare_snapshots" if spare else "snapshots")
        for snapshot, seq in await self.rows(query, room):
            entries = await self.entries_after(room, seq)
            return None if entries is None else StoredRoom(snapshot, seq, entries)
        return None

    async def entries_after(self, room: str, seq: int) -> list[Entry] | None:
        # Asking for entry `seq` as well nearly always shows, in one query, that the room exists.
        rows = await self.rows(_ENTRIES_FROM, room, seq)
        if not rows and not await self.rows(_HAS_ROOM, room):
            return None
        return [Entry(*row) for row in rows if row[0] > seq]

    async def has_command(self, room: str, member: int, command: str) -> bool:
        return bool(await self.rows(_HAS_COMMAND, room, member, command))

    async def game(self, game_id: str) -> tuple[str, PastGame] | None:
        for room, *game in await self.rows(_GAME, game_id):
            return room, PastGame(*game)
        return None

    async def games(self, room: str, after: int, limit: int) -> list[PastGame]:
        return [PastGame(*row) for row in await self.rows(_GAMES, room, after, limit)]

    async def last_game_number(self, room: str) -> int:
        [(number,)] = await self.rows(_LAST_GAME_NUMBER, room)
        return int(number)

    async def latest_rooms(self, limit: int) -> list[tuple[str, int]]:
        return [(code, at) for code, at in await self.rows(_LATEST_ROOMS, limit)]

    async def due_rooms(self, before: int) -> list[str]:
        return [code for (code,) in await self.rows(_DUE_ROOMS, before)]

    async def stop_waking(self, room: str) -> None:
        await self.rows(_STOP_WAKING, room)

    async def idle_rooms_without_games(self, idle_since: int) -> list[str]:
        return [code for (code,) in await self.rows(_IDLE_WITHOUT_GAMES, idle_since)]

    async def delete(self, room: str) -> None:
        await self.rows(_DELETE_ROOM, room)

    async def expire(self, idle_since: int) -> list[str]:
        return [code for (code,) in await self.rows(_EXPIRE_ROOMS, idle_since)]

    async def rooms_to_erase(self, now: int) -> list[str]:
        return [code for (code,) in await self.rows(_ROOMS_TO_ERASE, now)]

    async def check(self) -> None:
        await self.rows(_CHECK)
