"""The interface that every store offers."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from enum import Enum, auto
from typing import Any, NamedTuple

from avalon.store.peers import Peers


class StoreError(Exception):
    """The store cannot do its job, for the reason given. A write may or may not have happened."""


class Entry(NamedTuple):
    seq: int
    at: int
    facts: bytes


class StoredRoom(NamedTuple):
    """A snapshot of a room, if it has one, and every entry after it."""

    snapshot: bytes | None
    snapshot_seq: int
    entries: list[Entry]


class RoomIndex(NamedTuple):
    """What the server must be able to find a room by without opening it."""

    # When a bot or a timer is next due.
    wake_at: int | None = None
    # Whether it holds anything that should never expire.
    kept: bool = False
    # When a deleted room can no longer be restored.
    erase_at: int | None = None


class Place(NamedTuple):
    """A profile has a place in a room: its own, or one that was confirmed as another profile's."""

    profile: str
    stands_for: str | None = None
    confirmed_by: str | None = None


class ListingRow(NamedTuple):
    """A table in the hall. With no `entry`, it has left."""

    host: str | None = None
    quick_language: str | None = None
    entry: bytes | None = None


class StoredGame(NamedTuple):
    id: str
    number: int
    facts: bytes


class PastGame(NamedTuple):
    id: str
    number: int
    ended_at: int
    facts: bytes


class Append(NamedTuple):
    """One command's entry, and whatever else must be committed with it. Entry 1 makes the room."""

    room: str
    entry: Entry
    member: int
    command: str
    snapshot: bytes | None = None
    room_index: RoomIndex | None = None
    game: StoredGame | None = None
    places_set: tuple[Place, ...] = ()
    places_gone: tuple[str, ...] = ()
    # Delete the entries up to this one, and keep a second copy of `snapshot` as the spare.
    prune_to: int | None = None
    listing: ListingRow | None = None
    # Whether `game` was played at a listed table.
    for_ladder: bool = False


class Appended(Enum):
    STORED = auto()
    # That place in the log is taken, or this member has used this command id, or the room is gone.
    CLASH = auto()


class Step(NamedTuple):
    """A statement of a transaction. It is run once for each of the `rows` of values."""

    statement: str
    rows: Sequence[Sequence[Any]]


class Store(ABC):
    """Each method returns only once its work is durable, or raises StoreError."""

    # None where the store has one owner, whose memory is therefore never behind.
    peers: Peers | None = None

    @abstractmethod
    async def append(self, write: Append) -> Appended: ...

    @abstractmethod
    async def load(self, room: str, *, spare: bool = False) -> StoredRoom | None:
        """From the latest snapshot, or from the spare one that was made at the last pruning."""

    @abstractmethod
    async def entries_after(self, room: str, seq: int) -> list[Entry] | None:
        """None if there is no such room."""

    @abstractmethod
    async def has_command(self, room: str, member: int, command: str) -> bool: ...

    @abstractmethod
    async def game(self, game_id: str) -> tuple[str, PastGame] | None:
        """A finished game, after the code of its room."""

    @abstractmethod
    async def games(self, room: str, after: int, limit: int) -> list[PastGame]:
        """A room's finished games in order, from the one after this number."""

    @abstractmethod
    async def last_game_number(self, room: str) -> int:
        """0 if the room has no finished game."""

    @abstractmethod
    async def latest_rooms(self, limit: int) -> list[tuple[str, int]]:
        """Rooms' codes, each with when it was last used, the latest first."""

    @abstractmethod
    async def due_rooms(self, before: int) -> list[str]: ...

    @abstractmethod
    async def stop_waking(self, room: str) -> None:
        """Leave the room out of `due_rooms` until its index is next written."""

    @abstractmethod
    async def idle_rooms_without_games(self, idle_since: int) -> list[str]:
        """The rooms that have no finished game, and no entry after that moment."""

    @abstractmethod
    async def delete(self, room: str) -> None:
        """Remove the room, its log and its games."""

    @abstractmethod
    async def expire(self, idle_since: int) -> list[str]:
        """Delete the rooms that are not kept and have no later entry, and return their codes."""

    async def erase_deleted(self) -> None:  # noqa: B027 (only SQLite has anything to do)
        """Wipe whatever still holds copies of rows that have been deleted."""

    @abstractmethod
    async def rooms_to_erase(self, now: int) -> list[str]: ...

    @abstractmethod
    async def rows(self, statement: str, *values: Any) -> list[Any]:
        """Run and commit one statement. The placeholders are PostgreSQL's: $1, $2 and so on."""

    @abstractmethod
    async def transaction(self, steps: Sequence[Step]) -> bool:
        """Commit all of the steps or none.

        The first is the condition: it has one row of values, and unless it returns a row, nothing
        is changed and the answer is False.
        """

    @abstractmethod
    async def check(self) -> None:
        """Raise StoreError unless a write would succeed."""

    @abstractmethod
    async def close(self) -> None: ...
