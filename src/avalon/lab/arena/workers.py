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
from avalon.lab.arena.plan import Finished, Plan, invalid_argument

Deals = Generator[list[Finished] | BotError, None, None]

_MOST_DEALS_A_TASK = 20
_TASKS_A_WORKER = 8
_THREAD_LIMITS = (
    "OPENBLAS_NUM_THREADS",
    "MKL_NUM_THREADS",
    "OMP_NUM_THREADS",
    "VECLIB_MAXIMUM_THREADS",
)

# In a worker: the plan, which is sent once because a bot may carry a large model.
_plan: Plan


def usable_cores() -> int:
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


def check_workers(plan: Plan, workers: int) -> None:
    if min(workers, plan.deals) == 1:
        return
    try:
        pickle.dumps(plan)
    except (pickle.PicklingError, AttributeError, TypeError) as error:
        message = f"A bot cannot be sent to other processes ({error}). Name it as `module:name`."
        raise invalid_argument(message) from None


def play_deals(plan: Plan, numbers: range, workers: int) -> Deals:
    workers = min(workers, len(numbers))
    return plan.play(numbers) if workers <= 1 else _play_in_workers(plan, numbers, workers)


def _play_in_workers(plan: Plan, numbers: range, workers: int) -> Deals:
    window = workers * _TASKS_A_WORKER
    size = max(1, min(_MOST_DEALS_A_TASK, len(numbers) // window))
    # Spawned, not forked: a fork would keep this process's BLAS threads.
    context = multiprocessing.get_context("spawn")
    pool = ProcessPoolExecutor(workers, context, _start_worker, (plan,))
    tasks: deque[Future[list[list[Finished] | BotError]]] = deque()
    try:
        for first in range(0, len(numbers), size):
            # The pool starts its workers as tasks come in.
            with _one_thread_each():
                tasks.append(pool.submit(_play, numbers[first : first + size]))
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


def _start_worker(plan: Plan) -> None:
    global _plan
    _plan = plan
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


def _play(numbers: range) -> list[list[Finished] | BotError]:
    return list(_plan.play(numbers))
