"""Spread the deals over worker processes, and collect the results in order."""

import multiprocessing
import os
import pickle
import signal
import sys
import threading
from collections import deque
from collections.abc import Generator, Iterator
from concurrent.futures import Future, ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from contextlib import contextmanager

from avalon.bots.running import BotError
from avalon.engine import AvalonError
from avalon.lab.arena.contest import Contest, PlayedDeal, check_count, invalid_argument

Deals = Generator[PlayedDeal | BotError, None, None]

_MOST_DEALS_A_TASK = 20
_TASKS_A_WORKER = 8
_THREAD_LIMITS = (
    "OPENBLAS_NUM_THREADS",
    "MKL_NUM_THREADS",
    "OMP_NUM_THREADS",
    "VECLIB_MAXIMUM_THREADS",
)

# In a worker: the contest, which is sent once because a bot may carry a large model.
_contest: Contest


def usable_cores() -> int:
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


def play_deals(contest: Contest, workers: int) -> Deals:
    """Check the arguments at once, and return a generator that plays the deals."""
    check_count("workers", workers)
    workers = min(workers, contest.deals)
    if workers == 1:
        return contest.play(range(contest.deals))
    try:
        pickle.dumps(contest)
    except (pickle.PicklingError, AttributeError, TypeError) as error:
        message = f"A bot cannot be sent to other processes ({error}). Name it as `module:name`."
        raise invalid_argument(message) from None
    return _play_in_workers(contest, workers)


def _play_in_workers(contest: Contest, workers: int) -> Deals:
    window = workers * _TASKS_A_WORKER
    size = max(1, min(_MOST_DEALS_A_TASK, contest.deals // window))
    # Spawned, not forked: a fork would keep this process's BLAS threads.
    context = multiprocessing.get_context("spawn")
    pool = ProcessPoolExecutor(workers, context, _start_worker, (contest,))
    tasks: deque[Future[list[PlayedDeal | BotError]]] = deque()
    try:
        for first in range(0, contest.deals, size):
            # The pool starts its workers as tasks come in.
            with _one_thread_each():
                tasks.append(pool.submit(_play, range(first, min(first + size, contest.deals))))
            if len(tasks) == window:
                yield from tasks.popleft().result()
        while tasks:
            yield from tasks.popleft().result()
    except BrokenProcessPool:
        message = (
            "A worker process died. Try one worker, to see why. "
            'A script must call `arena` under `if __name__ == "__main__":`.'
        )
        raise AvalonError("worker_died", message) from None
    finally:
        pool.shutdown(cancel_futures=True)


@contextmanager
def _one_thread_each() -> Iterator[None]:
    """Numerical libraries read these as they load, which is before a worker runs our code."""
    before = {name: os.environ[name] for name in _THREAD_LIMITS if name in os.environ}
    os.environ.update(dict.fromkeys(_THREAD_LIMITS, "1"))
    try:
        yield
    finally:
        for name in _THREAD_LIMITS:
            del os.environ[name]
        os.environ.update(before)


def _start_worker(contest: Contest) -> None:
    global _contest
    _contest = contest
    # What a bot prints must not end up inside a result that is being piped.
    sys.stdout = sys.stderr
    # Ctrl-C ends a worker at once and without a traceback, even one whose bot hangs.
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    threading.Thread(target=_end_with_parent, daemon=True).start()


def _end_with_parent() -> None:
    parent = multiprocessing.parent_process()
    assert parent is not None
    parent.join()
    os._exit(1)


def _play(numbers: range) -> list[PlayedDeal | BotError]:
    return list(_contest.play(numbers))
