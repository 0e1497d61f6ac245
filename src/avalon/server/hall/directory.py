"""This node's copy of the listed tables."""

from contextlib import suppress

import msgspec
from msgspec import Struct

from avalon.engine import AvalonError
from avalon.live.clock import now
from avalon.live.registry import RoomRegistry
from avalon.rooms.commands.hall import Unlist
from avalon.rooms.hall_entry import HallEntry, ListedTable
from avalon.rooms.room import SERVER
from avalon.server.access.tokens import new_secret
from avalon.store.listings import ListingStore

MAX_TABLES = 5000
OPEN_SHOWN = 40
RUNNING_SHOWN = 20
# In milliseconds: how long a table stays listed, though not shown, with nobody connected to it.
UNLISTED_AFTER = 10 * 60_000

# Recent rows are read again: each is stamped before it is committed, and by its own node's clock.
_REREAD_WITH_PEERS = 10_000
_REREAD_ALONE = 200
_UNLISTED_AT_ONCE = 5

decode_entry = msgspec.json.Decoder(HallEntry).decode


class HallTables(Struct):
    """`codes` are the tables to show: first those with free seats, the fullest on top.

    The counts include the tables that are not shown.
    """

    codes: list[str]
    # On the socket, only those that are new or have changed since the last frame.
    tables: list[ListedTable]
    open: int
    running: int
    # How many people are waiting in quick play.
    waiting: int


class Directory:
    def __init__(self, registry: RoomRegistry, pace: float) -> None:
        self.store = ListingStore(registry.store)
        self._registry = registry
        self._patience = UNLISTED_AFTER * pace
        self._tables: dict[str, ListedTable] = {}
        self._read_at = 0
        self._empty_since: dict[str, int] = {}
        self._pages: dict[str | None, HallTables] = {}

    @property
    def is_full(self) -> bool:
        return len(self._tables) >= MAX_TABLES

    def page(self, language: str | None) -> HallTables:
        """It is the same object until the next refresh."""
        if language not in self._pages:
            self._pages[language] = self._in_language(language)
        return self._pages[language]

    async def refresh(self) -> None:
        began = now()
        reread = _REREAD_WITH_PEERS if self._registry.store.peers else _REREAD_ALONE
        for code, entry in (await self.store.changed_since(self._read_at - reread)).items():
            self._tables.pop(code, None)
            # A table that has left has no entry, and a damaged one must not empty the hall.
            with suppress(msgspec.DecodeError, UnicodeDecodeError):
                self._tables[code] = decode_entry(entry or b"").table
        self._read_at = began
        empty = await self._without_anyone()
        self._empty_since = {code: self._empty_since.get(code, began) for code in empty}
        self._pages.clear()

    async def unlist_deserted(self) -> None:
        long_ago = now() - self._patience
        deserted = [
            code
            for code, since in self._empty_since.items()
            # A running game is left to its timers, which bring it to an end.
            if since < long_ago and not self._tables[code].is_running
        ]
        for code in deserted[:_UNLISTED_AT_ONCE]:
            with suppress(AvalonError):
                await (await self._registry.open(code)).submit(SERVER, Unlist(id=new_secret()))
            del self._tables[code], self._empty_since[code]

    async def _without_anyone(self) -> list[str]:
        rooms, peers = self._registry.rooms, self._registry.store.peers
        empty = [
            code
            for code in self._tables
            if code not in rooms or not rooms[code].broadcaster.subscribers
        ]
        if not (peers and empty):
            return empty
        found = await peers.survey(empty)
        return [code for code in empty if code not in found or not found[code].elsewhere]

    def _in_language(self, language: str | None) -> HallTables:
        tables = [
            table
            for table in self._tables.values()
            if language in (None, table.language) and table.code not in self._empty_since
        ]
        tables.sort(key=lambda table: (-table.people, table.code))
        with_seats = [table for table in tables if table.free_seats]
        others = [table for table in tables if not table.free_seats]
        shown = with_seats[:OPEN_SHOWN] + others[:RUNNING_SHOWN]
        return HallTables(
            codes=[table.code for table in shown],
            tables=shown,
            open=len(with_seats),
            running=sum(table.is_running for table in others),
            waiting=sum(table.people for table in tables if table.is_quick),
        )
