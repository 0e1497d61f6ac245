"""Works out decks' balance a little at a time, and only while some lobby is asking for it."""

import asyncio
from contextlib import suppress
from functools import partial

import msgspec

from avalon.analysis.balance import Balance, play_more
from avalon.engine import Setup
from avalon.rooms.refusal import RefusedError
from avalon.server.workers import Workers

# One batch runs at a time for the whole server, so a review waits for about this long at most.
_BATCH_SECONDS = 1.5
_DECKS_KEPT = 1000
# Past this many decks in the queue, a lobby has to ask again later.
_MOST_WAITING = 16


class Balances:
    def __init__(self, workers: Workers) -> None:
        self._workers = workers
        self._known: dict[Setup, Balance] = {}
        # By room, so that a host who tries deck after deck holds only one place in the queue.
        self._batches: dict[str, tuple[Setup, asyncio.Task[None]]] = {}
        self._turn = asyncio.Lock()

    def so_far(self, code: str, setup: Setup) -> Balance:
        """Answer at once, and queue one more batch of games if the figure is not final."""
        balance = self._known.get(setup, Balance())
        queued = [each for each, _ in self._batches.values()]
        has_place = code not in self._batches and len(queued) < _MOST_WAITING
        if has_place and not balance.is_final and setup not in queued:
            batch = asyncio.create_task(self._play_batch(setup))
            self._batches[code] = setup, batch
            batch.add_done_callback(lambda _: self._batches.pop(code))
        return balance

    def stop(self) -> None:
        for _, batch in self._batches.values():
            batch.cancel()

    async def _play_batch(self, setup: Setup) -> None:
        async with self._turn:
            work = partial(_encoded_batch, setup, self._known.get(setup, Balance()))
            # If the process is busy or was lost, the lobby's next request tries again.
            with suppress(RefusedError):
                played = await self._workers.for_background(work)
                self._known[setup] = msgspec.json.decode(played, type=Balance)
        if len(self._known) > _DECKS_KEPT:
            del self._known[next(iter(self._known))]


def _encoded_batch(setup: Setup, so_far: Balance) -> bytes:
    return msgspec.json.encode(play_more(setup, so_far, _BATCH_SECONDS))
