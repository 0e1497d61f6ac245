"""What SQLite and PostgreSQL have in common. The placeholders are PostgreSQL's."""

from abc import abstractmethod
from typing import Any

from avalon.store.base import Append, Entry, Store, StoredRoom

Statement = tuple[str, tuple[Any, ...]]

_SNAPSHOT = """
    SELECT snapshots.snapshot, coalesce(snapshots.seq, 0)
    FROM rooms LEFT JOIN snapshots ON snapshots.room = rooms.code
    WHERE rooms.code = $1"""
_ENTRIES_FROM = "SELECT seq, at, facts FROM log WHERE room = $1 AND seq >= $2 ORDER BY seq"
_HAS_COMMAND = "SELECT 1 FROM log WHERE room = $1 AND member = $2 AND command = $3"
_DUE_ROOMS = "SELECT code FROM rooms WHERE wake_at < $1"
_DELETE_ROOM = "DELETE FROM rooms WHERE code = $1"
_EXPIRE_ROOMS = """
    DELETE FROM rooms
    WHERE NOT kept AND $1 > (SELECT at FROM log WHERE room = rooms.code ORDER BY seq DESC LIMIT 1)
    RETURNING code"""
_CHECK = "UPDATE health SET checks = checks + 1"

_ADD_ROOM = "INSERT INTO rooms (code) VALUES ($1)"
_ADD_ENTRY = """
    INSERT INTO log (room, seq, at, facts, member, command) VALUES ($1, $2, $3, $4, $5, $6)"""
_SET_MARKS = "UPDATE rooms SET wake_at = $2, kept = $3 WHERE code = $1"
_SET_SNAPSHOT = """
    INSERT INTO snapshots (room, seq, snapshot) VALUES ($1, $2, $3)
    ON CONFLICT (room) DO UPDATE SET seq = excluded.seq, snapshot = excluded.snapshot"""
_ADD_GAME = "INSERT INTO games (room, ended_at, id, number, facts) VALUES ($1, $2, $3, $4, $5)"


def statements_for(write: Append) -> list[Statement]:
    """Nearly always just one."""
    room, entry = write.room, write.entry
    statements: list[Statement] = [(_ADD_ENTRY, (room, *entry, write.member, write.command))]
    if entry.seq == 1:
        statements.insert(0, (_ADD_ROOM, (room,)))
    if write.marks:
        statements.append((_SET_MARKS, (room, *write.marks)))
    if write.snapshot:
        statements.append((_SET_SNAPSHOT, (room, entry.seq, write.snapshot)))
    if write.game:
        statements.append((_ADD_GAME, (room, entry.at, *write.game)))
    return statements


class SqlStore(Store):
    @abstractmethod
    async def rows(self, statement: str, *values: Any) -> list[Any]:
        """Run and commit one statement."""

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

    async def due_rooms(self, before: int) -> list[str]:
        return [code for (code,) in await self.rows(_DUE_ROOMS, before)]

    async def delete(self, room: str) -> None:
        await self.rows(_DELETE_ROOM, room)

    async def expire(self, idle_since: int) -> list[str]:
        return [code for (code,) in await self.rows(_EXPIRE_ROOMS, idle_since)]

    async def check(self) -> None:
        await self.rows(_CHECK)
