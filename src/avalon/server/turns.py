"""Round-robin scheduling among those who wait for the same thing."""

import asyncio
from collections import Counter
from collections.abc import AsyncIterator, Hashable
from contextlib import AsyncExitStack, asynccontextmanager

from avalon.rooms.refusal import RefusedError

# Who is waiting, from the widest group to the narrowest, such as (address, room).
Path = tuple[Hashable, ...]


class Turns:
    """Lets one caller go at a time, so that nobody gains by sending many requests at once.

    Every group has a lock, and a caller takes those on its path from the narrowest to the widest.
    So a room has only one caller in its address's queue, and an address only one in the whole
    queue. Each lock is first come, first served, which makes rooms and addresses take turns.
    """

    def __init__(self, most_in_a_group: int, most_in_all: int) -> None:
        self._most_in_a_group = most_in_a_group
        self._most_in_all = most_in_all
        self._locks: dict[Path, asyncio.Lock] = {}
        self._callers: Counter[Path] = Counter()

    @asynccontextmanager
    async def turn(self, *path: Hashable) -> AsyncIterator[None]:
        if self._callers[path] >= self._most_in_a_group:
            raise RefusedError("too_fast")
        if self._callers[()] >= self._most_in_all:
            raise RefusedError("server_full")
        groups = [path[:length] for length in range(len(path), -1, -1)]
        self._callers.update(groups)
        try:
            async with AsyncExitStack() as held:
                for group in groups:
                    await held.enter_async_context(self._locks.setdefault(group, asyncio.Lock()))
                yield
        finally:
            self._callers.subtract(groups)
            for group in groups:
                if not self._callers[group]:
                    del self._callers[group]
                    self._locks.pop(group, None)
