"""Measuring how long one piece of work keeps the event loop from all the others."""

import time
import types
from collections.abc import Awaitable, Callable, Generator
from typing import Any, TypeVar

Result = TypeVar("Result")


@types.coroutine
def timing_steps(
    work: Awaitable[Result], after_step: Callable[[float], None]
) -> Generator[Any, None, Result]:
    """Await the work, and report the CPU seconds of each stretch that it runs without waiting.

    A clock around the whole `await` would also count the other tasks that ran meanwhile. So this
    resumes the work itself, as a task does, and passes on whatever the work waits for.
    """
    steps = work.__await__()
    interruption: BaseException | None = None
    while True:
        began = time.thread_time()
        try:
            awaited = steps.throw(interruption) if interruption else steps.send(None)
        except StopIteration as finished:
            result: Result = finished.value
            return result
        finally:
            interruption = None
            after_step(time.thread_time() - began)
        try:
            yield awaited
        except BaseException as error:
            # Such as a cancellation, which is meant for the work.
            interruption = error
