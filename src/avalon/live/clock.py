import asyncio
import time


def now() -> int:
    """Milliseconds since 1970. Wall time, because deadlines outlive the process."""
    return time.time_ns() // 1_000_000


async def sleep_until(moment: int) -> None:
    # A loop, because an event loop's timer may fire a little early.
    while (left := moment - now()) > 0:  # noqa: ASYNC110
        await asyncio.sleep(left / 1000)
