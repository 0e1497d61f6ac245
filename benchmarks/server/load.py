"""Start server processes, put tables on them, and read what that cost."""

import asyncio
import re
import statistics
import subprocess
import sys
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from random import Random
from typing import NamedTuple

import aiohttp
import psutil

from benchmarks.server.table import Click, Table

_SITTING_DOWN_AT_ONCE = 50


class Node(NamedTuple):
    process: psutil.Process
    port: int


@contextmanager
def node(database: str, has_rules: bool = True) -> Iterator[Node]:
    flags = ["--host", "127.0.0.1", "--port", "0", "--no-rate-limits", "--database", database]
    module = ["avalon", "serve", *flags] if has_rules else ["benchmarks.server.relay", database]
    with subprocess.Popen([sys.executable, "-m", *module], stdout=subprocess.PIPE) as process:
        try:
            assert process.stdout
            port = re.search(rb"127\.0\.0\.1:(\d+)", process.stdout.readline())
            assert port, "the server did not start"
            yield Node(psutil.Process(process.pid), int(port[1]))
        finally:
            process.kill()


class Load(NamedTuple):
    tables: int
    interval: float
    moves: int


async def measure(
    nodes: Sequence[Node],
    load: Load,
    has_rules: bool = True,
    database: psutil.Process | None = None,
) -> dict[str, float]:
    processes = [each.process for each in nodes]
    idle_memory = _memory(processes)
    tables = [
        Table(number, [each.port for each in nodes], has_rules) for number in range(load.tables)
    ]
    games = await _seat_all(tables)

    chance = Random(0)
    watched = {"server": processes, "load": [psutil.Process()]}
    if database:
        watched["database"] = [database, *database.children()]
    cpu = {name: _cpu_seconds(group) for name, group in watched.items()}
    began = time.perf_counter()
    async with asyncio.TaskGroup() as group:
        for table, clicks in zip(tables, games, strict=True):
            first_at = began + chance.random() * load.interval
            group.create_task(table.play(clicks[: load.moves], first_at, load.interval))
    seconds = time.perf_counter() - began
    cpu = {name: 1000 * (_cpu_seconds(group) - cpu[name]) for name, group in watched.items()}

    latencies = [1000 * latency for table in tables for latency in table.latencies]
    wires = [wire for table in tables for wire in table.wires]
    figures = {
        "cpu_ms_per_move": cpu.pop("server") / len(latencies),
        **{f"{name}_cpu_ms_per_move": used / len(latencies) for name, used in cpu.items()},
        "moves_per_s": len(latencies) / seconds,
        "p50_ms": statistics.median(latencies),
        "p99_ms": statistics.quantiles(latencies, n=100)[-1],
        "bytes_per_game": sum(wire.bytes_received for wire in wires) / len(tables),
        "kib_per_socket": (_memory(processes) - idle_memory) / 1024 / len(wires),
    }
    for wire in wires:
        wire.transport.abort()
    return figures


async def _seat_all(tables: list[Table]) -> list[list[Click]]:
    door = asyncio.Semaphore(_SITTING_DOWN_AT_ONCE)

    async def seat(table: Table) -> list[Click]:
        async with door:
            await table.sit_down(session)
            return await table.deal()

    async with aiohttp.ClientSession() as session:
        return await asyncio.gather(*map(seat, tables))


def _cpu_seconds(processes: Sequence[psutil.Process]) -> float:
    # User and system time, with that of children that have ended.
    return float(sum(sum(each.cpu_times()[:4]) for each in processes if each.is_running()))


def _memory(processes: Sequence[psutil.Process]) -> int:
    return int(sum(process.memory_info().rss for process in processes))
