"""How much one visitor's flood slows the moves in other rooms, as a ratio to a calm server.

The server has its limits on. The flood comes from a process of its own, and from the same address
as the players, which is the harder case. Each flood has a new server, and its own calm time.
"""

import argparse
import asyncio
import itertools
import json
import multiprocessing
import statistics
import tempfile
import time
from collections.abc import Awaitable, Callable
from contextlib import suppress
from multiprocessing.synchronize import Event

import aiohttp
import psutil

from avalon.server.run import run_loop
from benchmarks.server.load import node
from benchmarks.server.table import Click, Table
from benchmarks.server.wire import CONTINUATION, HANDSHAKE, PING, frame
from harness.slow_game import slow_game

_TABLES = 10
_SECONDS_BETWEEN_MOVES = 0.25
_ids = itertools.count()


class Flooder:
    """A visitor with a room of their own, who keeps some connections as busy as they can."""

    def __init__(self, port: int, session: aiohttp.ClientSession) -> None:
        self.port = port
        self.session = session
        self.tables: list[Table] = []

    async def make_rooms(self, count: int, games: int = 0) -> None:
        for number in range(count):
            table = Table(number, [self.port], has_rules=True)
            await table.sit_down(self.session)
            for _ in range(games):
                await table.play(await table.deal(), first_at=0, interval=0)
            self.tables.append(table)

    async def send(self, opening: bytes, data: Callable[[], bytes]) -> None:
        """Send without waiting for answers, until the server closes the connection."""
        reader, writer = await asyncio.open_connection("127.0.0.1", self.port)

        async def write() -> None:
            with suppress(OSError, RuntimeError):
                while not writer.is_closing():
                    writer.write(data())
                    await writer.drain()
                    await asyncio.sleep(0)

        writer.write(opening)
        if b"Upgrade" in opening:
            await reader.readline()
        writing = asyncio.create_task(write())
        with suppress(OSError):
            while await reader.read(65536):
                pass
        writing.cancel()
        writer.transport.abort()

    async def on_socket(self, number: int, data: Callable[[], bytes], greet: bool = True) -> None:
        table = self.tables[number % len(self.tables)]
        handshake = HANDSHAKE.format(path=f"/api/rooms/{table.code}/socket").encode()
        greeting = [frame(json.dumps({"token": table.tokens[0]}).encode())] if greet else []
        await self.send(handshake, lambda: greeting.pop() if greeting else data())

    async def request(self, method: str, path: str, token: str = "", body: bytes = b"") -> None:
        url, headers = f"http://127.0.0.1:{self.port}{path}", {"Authorization": f"Bearer {token}"}
        async with self.session.request(method, url, headers=headers, data=body) as response:
            await response.read()


def _commands() -> bytes:
    """Valid commands, each of which is stored and told to the room."""
    shuffles = ({"id": str(next(_ids)), "type": "shuffle"} for _ in range(20))
    return b"".join(frame(json.dumps(each).encode()) for each in shuffles)


def _record(flooder: Flooder, number: int) -> Awaitable[None]:
    table = flooder.tables[0]
    return flooder.request("GET", f"/api/rooms/{table.code}/history", table.tokens[number % 7])


_BYTES = frame(b"x") * 100_000
_PINGS = frame(b"", PING) * 100_000
# Pieces, of no length, of a message that never ends.
_FRAGMENTS = bytes([CONTINUATION, 0x80, 0, 0, 0, 0]) * 100_000
_GET = b"GET /api/site HTTP/1.1\r\nHost: a\r\n\r\n"
_CHUNKED = b"POST /api/reviews HTTP/1.1\r\nHost: a\r\nTransfer-Encoding: chunked\r\n\r\n"
_SLOW = json.dumps(slow_game()).encode()

# For each flood: how many connections it has, and what each does over and over.
FLOODS: dict[str, tuple[int, Callable[[Flooder, int], Awaitable[None]]]] = {
    "one_byte_frames": (1, lambda flooder, n: flooder.on_socket(n, lambda: _BYTES)),
    "pings": (1, lambda flooder, n: flooder.on_socket(n, lambda: _PINGS)),
    "pings_without_token": (20, lambda flooder, n: flooder.on_socket(n, lambda: _PINGS, False)),
    "empty_fragments": (8, lambda flooder, n: flooder.on_socket(n, lambda: _FRAGMENTS)),
    "commands_in_20_rooms": (60, lambda flooder, n: flooder.on_socket(n, _commands)),
    "requests": (100, lambda flooder, _: flooder.send(b"", lambda: _GET * 100)),
    "one_byte_chunks": (8, lambda flooder, _: flooder.send(_CHUNKED, lambda: b"1\r\nx\r\n" * 9999)),
    "slow_uploads": (
        34,
        lambda flooder, _: flooder.request("POST", "/api/reviews", "", _SLOW),
    ),
    "records": (34, _record),
}


def _flood(name: str, port: int, ready: Event, go: Event, seconds: float) -> None:
    connections, once = FLOODS[name]

    async def again_and_again(flooder: Flooder, number: int) -> None:
        while True:
            await once(flooder, number)

    async def main() -> None:
        async with aiohttp.ClientSession() as session:
            flooder = Flooder(port, session)
            rooms = 20 if name == "commands_in_20_rooms" else 1
            await flooder.make_rooms(rooms, games=30 if name == "records" else 0)
            # A real visitor has their own machine, and takes no CPU from the server or the players.
            psutil.Process().nice(19)
            ready.set()
            await asyncio.to_thread(go.wait, 60)
            with suppress(TimeoutError):
                async with asyncio.timeout(seconds):
                    await asyncio.gather(*(again_and_again(flooder, n) for n in range(connections)))

    run_loop(main())


async def measure(name: str, database: str, seconds: float) -> dict[str, float]:
    moves = round(seconds / _SECONDS_BETWEEN_MOVES)
    spawn = multiprocessing.get_context("spawn")
    ready, go = spawn.Event(), spawn.Event()
    with node(database, limits=True) as server:
        flooder = spawn.Process(target=_flood, args=(name, server.port, ready, go, seconds + 60))
        flooder.start()
        try:
            tables = [Table(number, [server.port], has_rules=True) for number in range(_TABLES)]
            async with aiohttp.ClientSession() as session:
                for table in tables:
                    await table.sit_down(session)
            games = [await table.deal() for table in tables]
            assert await asyncio.to_thread(ready.wait, 120), "the flooder did not start"

            calm = await _move_times(tables, [game[:moves] for game in games])
            go.set()
            server.process.cpu_percent()
            flooded = await _move_times(tables, [game[moves : 2 * moves] for game in games])
            busy = server.process.cpu_percent()
            assert flooder.is_alive(), "the flood ended early"
        finally:
            flooder.kill()
    return {
        "calm_ms": statistics.median(calm),
        "median_ratio": statistics.median(flooded) / statistics.median(calm),
        "p95_ratio": _p95(flooded) / _p95(calm),
        "worst_ms": max(flooded),
        "server_cpu_percent": busy,
    }


async def _move_times(tables: list[Table], games: list[list[Click]]) -> list[float]:
    began, stagger = time.perf_counter(), _SECONDS_BETWEEN_MOVES / len(tables)
    async with asyncio.TaskGroup() as playing:
        for number, (table, clicks) in enumerate(zip(tables, games, strict=True)):
            table.latencies.clear()
            playing.create_task(
                table.play(clicks, began + number * stagger, _SECONDS_BETWEEN_MOVES)
            )
    return [1000 * latency for table in tables for latency in table.latencies]


def _p95(times: list[float]) -> float:
    return statistics.quantiles(times, n=20)[-1]


async def main(options: argparse.Namespace) -> None:
    results = {}
    with tempfile.TemporaryDirectory(dir=options.folder) as folder:
        for name in options.flood or FLOODS:
            figures = await measure(name, f"{folder}/{name}.db", options.seconds)
            results[name] = {key: round(value, 2) for key, value in figures.items()}
            if not options.json:
                print(f"{name:22}", *(f"{key} {value:<7}" for key, value in results[name].items()))
    if options.json:
        print(json.dumps(results))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--json", action="store_true")
    parser.add_argument("--flood", choices=FLOODS, action="append", help="only this one")
    parser.add_argument("--seconds", type=float, default=4, help="of each flood; 12 at most")
    parser.add_argument("--folder", help="for the databases; on a real disk, not a tmpfs")
    run_loop(main(parser.parse_args()))
