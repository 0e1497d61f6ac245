"""Reviews, the coach and records are worked out here, off the event loop."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import Any, TypeVar

from avalon.rooms.refusal import RefusedError

_MAX_WAITING = 32

Result = TypeVar("Result")

# One thread, and not the bots': no amount of reviewing can hold up a game.
_analyst = ThreadPoolExecutor(max_workers=1, thread_name_prefix="analysis")
_waiting: set[asyncio.Future[Any]] = set()


async def run_queued(work: Callable[..., Result], *arguments: Any) -> Result:
    if len(_waiting) >= _MAX_WAITING:
        raise RefusedError("server_full")
    job = asyncio.get_running_loop().run_in_executor(_analyst, work, *arguments)
    _waiting.add(job)
    job.add_done_callback(_waiting.discard)
    return await job
