"""The statements that SQLite and PostgreSQL share, with PostgreSQL's placeholders."""

from typing import Any

from avalon.store.base import Append

Statement = tuple[str, tuple[Any, ...]]

SNAPSHOT = """
    SELECT snapshots.snapshot, coalesce(snapshots.seq, 0)
    FROM rooms LEFT JOIN snapshots ON snapshots.room = rooms.code
    WHERE rooms.code = $1"""
# From the entry that the reader has, so that no rows at all means that the room is gone.
ENTRIES_FROM = "SELECT seq, at, facts FROM log WHERE room = $1 AND seq >= $2 ORDER BY seq"
HAS_COMMAND = "SELECT 1 FROM log WHERE room = $1 AND member = $2 AND command = $3"
DUE_ROOMS = "SELECT code FROM rooms WHERE wake_at < $1"
DELETE_ROOM = "DELETE FROM rooms WHERE code = $1"
EXPIRE_ROOMS = """
    DELETE FROM rooms
    WHERE NOT kept AND $1 > (SELECT at FROM log WHERE room = rooms.code ORDER BY seq DESC LIMIT 1)
    RETURNING code"""
CHECK = "UPDATE health SET checks = checks + 1"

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
