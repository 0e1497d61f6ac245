"""Ladders of any league, kept up to date as they are read.

The ladder of each span is stored with the league's revision, so opening it reads one row however
many games it counts. New games are added to a saved `LadderBuilder`. A correction, a merge or a
game that is earlier than the last one counted makes it start again from the first result.
"""

import asyncio
import hashlib
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial
from typing import TypeVar
from weakref import WeakValueDictionary

import msgspec

from avalon.clubs.ladder import EDITION, Career, Ladder, LadderBuilder, SavedLadder, Span
from avalon.clubs.results import Result, players_in
from avalon.server.workers import Workers
from avalon.store import Store
from avalon.store.results import ResultStore, StoredLadder, StoredResult

Value = TypeVar("Value")

decode_result = msgspec.json.Decoder(Result).decode
_decode_ladder = msgspec.json.Decoder(Ladder).decode
_decode_saved = msgspec.json.Decoder(SavedLadder).decode


def stored_result(result: Result) -> StoredResult:
    players = tuple(players_in(result.game))
    encoded = msgspec.json.encode(result)
    return StoredResult(result.id, result.played_at, players, result.imported_by, encoded)


class Ladders:
    def __init__(self, store: Store, workers: Workers) -> None:
        self.results = ResultStore(store)
        self._workers = workers
        self._locks = WeakValueDictionary[tuple[str, str], asyncio.Lock]()

    async def ladder(self, league: str, span: Span, address: str) -> Ladder:
        """`address` is whose turn at the worker's thread any work is done in."""
        if ladder := _if_current(await self.results.ladder(league, span.key), span):
            return ladder
        # Everyone looks when a game ends. The first does the work, and the rest find it done.
        async with self._lock(league, span):
            stored = await self.results.ladder(league, span.key)
            if ladder := _if_current(stored, span):
                return ladder
            builder = await self._builder(league, span, stored, address)
            return await self._work(league, address, builder.ladder)

    async def career(self, league: str, span: Span, player: str, address: str) -> Career:
        async with self._lock(league, span):
            stored = await self.results.ladder(league, span.key)
            builder = await self._builder(league, span, stored, address)
        return await self._work(league, address, partial(builder.career, player))

    async def all_results(
        self, league: str, address: str, span: Span | None = None
    ) -> list[Result]:
        span = span or Span()
        results: list[Result] = []
        async for page in self.results.pages(league, span.start, span.end):
            await self._work(league, address, partial(results.extend, map(decode_result, page)))
        return results

    async def _builder(
        self, league: str, span: Span, stored: StoredLadder | None, address: str
    ) -> LadderBuilder:
        """One that has counted every result. If that took any work, it is stored."""
        if stored is None:
            return LadderBuilder(span)
        resumed = await self._resumed(league, span, stored, address)
        if resumed and stored.revision == stored.league_revision:
            return resumed
        builder = resumed or LadderBuilder(span)
        start = max(span.start, builder.last_played_at + 1)
        async for page in self.results.pages(league, start, span.end, stored.league_revision):
            await self._work(league, address, partial(_add_all, builder, page))

        def encoded() -> tuple[bytes, bytes]:
            return msgspec.json.encode(builder.ladder()), msgspec.json.encode(builder.saved())

        ladder, saved = await self._work(league, address, encoded)
        revision = stored.league_revision
        await self.results.save_ladder(league, span.key, _basis(span), revision, ladder, saved)
        return builder

    async def _resumed(
        self, league: str, span: Span, stored: StoredLadder, address: str
    ) -> LadderBuilder | None:
        """The stored builder, if all that it lacks comes after what it has."""
        if stored.basis != _basis(span) or stored.rewritten > stored.revision:
            return None
        encoded = await self.results.builder(league, span.key, stored)
        try:
            saved = await self._work(league, address, partial(_decode_saved, encoded or b""))
        except msgspec.DecodeError:
            return None
        builder = LadderBuilder(span, saved)
        earliest = await self.results.earliest_since(league, stored.revision, span.start, span.end)
        return builder if earliest is None or earliest > builder.last_played_at else None

    def _lock(self, league: str, span: Span) -> asyncio.Lock:
        return self._locks.setdefault((league, span.key), asyncio.Lock())

    async def _work(self, league: str, address: str, work: Callable[[], Value]) -> Value:
        return await self._workers.for_room(address, league, work)


def _if_current(stored: StoredLadder | None, span: Span) -> Ladder | None:
    if stored and (stored.basis, stored.revision) == (_basis(span), stored.league_revision):
        with suppress(msgspec.DecodeError):
            return _decode_ladder(stored.ladder or b"")
    return None


def _basis(span: Span) -> str:
    """Stands for everything but the results that a ladder depends on."""
    parts = EDITION, span.start, span.end, sorted(span.merges.items())
    return hashlib.sha256(msgspec.json.encode(parts)).hexdigest()[:32]


def _add_all(builder: LadderBuilder, page: Sequence[bytes]) -> None:
    for encoded in page:
        builder.add(decode_result(encoded))
