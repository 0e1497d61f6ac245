"""Where slow work is done, away from the event loop and from the bots' thread.

The coach and a room's record take milliseconds, and players wait for them, so they have a thread.
A review can take seconds and anyone can upload a game, so reviews have a process, where they can
hold up neither the thread nor, through the GIL, the games.
"""

import asyncio
import multiprocessing
import os
import signal
import sys
from collections.abc import Callable, Hashable
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from threading import Thread
from typing import TypeVar

from avalon.engine import AvalonError
from avalon.live import logs
from avalon.rooms.refusal import RefusedError
from avalon.server.turns import Turns

MAX_REVIEWS_WAITING = 32

_REVIEWS_KEPT = 32
_NICENESS = 5

Result = TypeVar("Result")


class Workers:
    def __init__(self) -> None:
        self._thread = ThreadPoolExecutor(max_workers=1, thread_name_prefix="analysis")
        # It starts with the first review, so a server that makes none never pays for it.
        self._process: ProcessPoolExecutor | None = None
        self._reviews: dict[Hashable, asyncio.Task[bytes]] = {}
        # There is space for every member of a full room to ask at once.
        self._thread_turns = Turns(most_in_a_group=64, most_in_all=10_000)
        self._process_turns = Turns(MAX_REVIEWS_WAITING, most_in_all=10_000)
        # Each waiting upload holds its file in memory.
        self._upload_turns = Turns(MAX_REVIEWS_WAITING, most_in_all=8 * MAX_REVIEWS_WAITING)

    async def for_room(self, address: str, code: str, work: Callable[[], Result]) -> Result:
        async with self._thread_turns.turn(address, code):
            return await asyncio.get_running_loop().run_in_executor(self._thread, work)

    async def for_review(self, address: str, game: Hashable, work: Callable[[], bytes]) -> bytes:
        """A whole table opens the same review at once, so it is made once for each `game`."""
        if game not in self._reviews:
            self._reviews[game] = asyncio.create_task(self._in_process(address, work))
        review = self._reviews[game]
        if len(self._reviews) > _REVIEWS_KEPT:
            del self._reviews[next(iter(self._reviews))]
        try:
            return await asyncio.shield(review)
        except Exception:
            self._reviews.pop(game, None)
            raise

    async def for_upload(self, address: str, work: Callable[[], bytes]) -> bytes:
        """Uploads queue for the process one at a time, so a played game waits for one at most."""
        async with self._upload_turns.turn(address):
            return await self._in_process("uploads", work)

    async def for_background(self, work: Callable[[], bytes]) -> bytes:
        """For work that nobody is waiting on. The caller sends one short piece at a time."""
        return await self._in_process("background", work)

    def stop(self) -> None:
        for executor in (self._thread, self._process):
            if executor:
                executor.shutdown(wait=False, cancel_futures=True)

    async def _in_process(self, address: str, work: Callable[[], bytes]) -> bytes:
        """`work` must be picklable."""
        async with self._process_turns.turn(address):
            self._process = self._process or ProcessPoolExecutor(
                1, multiprocessing.get_context("spawn"), initializer=_set_up_process
            )
            try:
                return await asyncio.wrap_future(self._process.submit(_run_in_process, work))
            except BrokenProcessPool:
                logs.warning("reviewer_lost")
                self._process = None
                raise RefusedError("try_again") from None


def _set_up_process() -> None:
    # Ctrl-C reaches this process too, but it is for the server to act on.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if sys.platform != "win32":
        os.nice(_NICENESS)
    Thread(target=_end_with_server, daemon=True).start()


def _end_with_server() -> None:
    """A server that is killed has no chance to stop this process."""
    server = multiprocessing.parent_process()
    assert server
    server.join()
    os._exit(0)


def _run_in_process(work: Callable[[], bytes]) -> bytes:
    try:
        return work()
    except AvalonError as error:
        # Its subclasses take other arguments, so the server could not unpickle them.
        raise AvalonError(error.code, error.message, **error.details) from None
