"""How long a room takes to open from disk, with one past game and with very many."""

import statistics
import time

import aiohttp

from avalon.live.registry import RoomRegistry
from avalon.store import open_store
from benchmarks.server.load import node
from benchmarks.server.table import Table

_OPENINGS = 200


async def measure_opening(database: str, games: int) -> dict[str, float]:
    codes = {}
    with node(database) as server:
        async with aiohttp.ClientSession() as session:
            for name, count in (("new_room", 1), ("old_room", games)):
                table = Table(0, [server.port], has_rules=True)
                await table.sit_down(session)
                for _ in range(count):
                    await table.play(await table.deal(), first_at=0, interval=0)
                codes[name] = table.code

    store = await open_store(database)
    times: dict[str, list[float]] = {name: [] for name in codes}
    for _ in range(_OPENINGS):
        for name, code in codes.items():
            began = time.perf_counter()
            await RoomRegistry(store, pace=1).open(code)
            times[name].append(1000 * (time.perf_counter() - began))
    await store.close()
    return {f"{name}_open_ms": statistics.median(taken) for name, taken in times.items()}
