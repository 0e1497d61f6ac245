"""Ladders of any league, kept up to date as they are read.

The ladder of each span is stored with the league's revision, so opening it reads one row however
many games it counts. Beside it is a checkpoint: a saved `LadderBuilder` that has counted all but
the latest results. After a new game, or a correction to a recent one, only those are counted
again. A merge, or a change to an earlier result, makes it start again from the first.
"""

import asyncio
import hashlib
from collections import deque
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

# A checkpoint leaves out between this many of the latest results and twice as many.
_RECENT_RESULTS = 50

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
            if stored is None:
                return LadderBuilder(span).ladder()
            builder, checkpoint = await self._builder(league, span, stored, address)
            ladder = await self._work(league, address, builder.ladder)
            await self._store(league, span, stored.league_revision, ladder, checkpoint)
            return ladder

    async def career(self, league: str, span: Span, player: str, address: str) -> Career:
        # This leaves a checkpoint that is up to date.
        await self.ladder(league, span, address)
        builder = LadderBuilder(span)
        if stored := await self.results.ladder(league, span.key):
            builder, _ = await self._builder(league, span, stored, address)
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
        self, league: str, span: Span, stored: StoredLadder, address: str
    ) -> tuple[LadderBuilder, bytes]:
        """One that has counted every result, and the checkpoint to store for the next time."""
        resumed = await self._resumed(league, span, stored, address)
        builder, checkpoint = resumed or (LadderBuilder(span), None)
        start = max(span.start, builder.last_played_at + 1)
        recent: list[bytes] = []
        async for page in self.results.pages(league, start, span.end, stored.league_revision):
            recent += page
            if len(recent) >= 2 * _RECENT_RESULTS:
                earlier, recent = recent[:-_RECENT_RESULTS], recent[-_RECENT_RESULTS:]
                await self._work(league, address, partial(_add_all, builder, earlier))
                checkpoint = None
        finish = partial(_finish, builder, recent, checkpoint)
        return builder, await self._work(league, address, finish)

    async def _resumed(
        self, league: str, span: Span, stored: StoredLadder, address: str
    ) -> tuple[LadderBuilder, bytes] | None:
        """The stored checkpoint, if every result that has been written since comes after it."""
        if stored.basis != _basis(span) or stored.rewritten > stored.revision:
            return None
        checkpoint = await self.results.builder(league, span.key, stored) or b""
        try:
            saved = await self._work(league, address, partial(_decode_saved, checkpoint))
        except msgspec.DecodeError:
            return None
        builder = LadderBuilder(span, saved)
        earliest = await self.results.earliest_since(league, stored.revision, span.start, span.end)
        is_sound = earliest is None or earliest > builder.last_played_at
        return (builder, checkpoint) if is_sound else None

    async def _store(
        self, league: str, span: Span, revision: int, ladder: Ladder, checkpoint: bytes
    ) -> None:
        encoded = msgspec.json.encode(ladder)
        await self.results.save_ladder(
            league, span.key, _basis(span), revision, encoded, checkpoint
        )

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


def _finish(builder: LadderBuilder, recent: Sequence[bytes], checkpoint: bytes | None) -> bytes:
    """Make the checkpoint if there is none, and then count the recent results."""
    results = deque(map(decode_result, recent))
    # A checkpoint is resumed after its last moment, so it must have every result of that moment.
    while results and results[0].played_at == builder.last_played_at:
        builder.add(results.popleft())
    checkpoint = checkpoint or msgspec.json.encode(builder.saved())
    for result in results:
        builder.add(result)
    return checkpoint
