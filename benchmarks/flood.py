"""How much one visitor's flood slows the moves in other rooms, as a ratio to a calm server.

The server has its limits on. The flood comes from a process of its own, and from the same address
as the players, which is the harder case. Each flood has a new server, and its own calm time. The
visitor's rooms are made beforehand with the limits off, as if they had taken their time over it.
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
from typing import Any, NamedTuple

import aiohttp
import psutil

from avalon.engine.talk import MAX_TYPED_LINES
from avalon.rooms.commands.talk import MAX_PHRASES
from avalon.server.run import run_loop
from benchmarks.server.load import node
from benchmarks.server.table import SEATS, Click, Table
from benchmarks.server.wire import CONTINUATION, HANDSHAKE, PING, frame
from harness.slow_game import slow_game

_TABLES = 10
_SECONDS_BETWEEN_MOVES = 0.25
_ids = itertools.count()


class OwnRoom(NamedTuple):
    code: str
    tokens: list[str]


async def _make_rooms(name: str, port: int) -> list[OwnRoom]:
    rooms = []
    async with aiohttp.ClientSession() as session:
        for number in range(20 if name.endswith("_in_20_rooms") else 1):
            table = Table(number, [port], has_rules=True)
            await table.sit_down(session)
            for _ in range(30 if name == "records" else 0):
                await table.play(await table.deal(), first_at=0, interval=0)
            if name == "typing_in_20_rooms":
                await table.deal()
            if name.endswith("_in_a_long_game"):
                await _talk_to_the_limit(table)
            rooms.append(OwnRoom(table.code, table.tokens))
    return rooms


async def _talk_to_the_limit(table: Table) -> None:
    """Stop at the first vote, with every seat having said all that a game's history takes."""
    proposal = (await table.deal())[0]
    typed = [{"type": "chat", "text": "I do not trust Player 3, nor this team. " * 2}]
    said = [{"type": "say", "phrase": "unsure"}]
    lines = typed * MAX_TYPED_LINES + said * MAX_PHRASES
    talk = [Click(seat, line) for line in lines for seat in SEATS]
    await table.play([proposal, *talk], first_at=0, interval=0)


class Flooder:
    """A visitor with rooms of their own, who keeps some connections as busy as they can."""

    def __init__(self, port: int, session: aiohttp.ClientSession, rooms: list[OwnRoom]) -> None:
        self.port = port
        self.session = session
        self.rooms = rooms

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
        room = self.rooms[number % len(self.rooms)]
        handshake = HANDSHAKE.format(path=f"/api/rooms/{room.code}/socket").encode()
        greeting = [frame(json.dumps({"token": room.tokens[0]}).encode())] if greet else []
        await self.send(handshake, lambda: greeting.pop() if greeting else data())

    async def request(self, method: str, path: str, token: str = "", body: bytes = b"") -> None:
        url, headers = f"http://127.0.0.1:{self.port}{path}", {"Authorization": f"Bearer {token}"}
        async with self.session.request(method, url, headers=headers, data=body) as response:
            await response.read()

    async def as_member(self, number: int, path: str, command: Any = None) -> None:
        room = self.rooms[number % len(self.rooms)]
        method, body = "GET", b""
        if command:
            method, body = "POST", json.dumps({"id": str(next(_ids)), **command}).encode()
        token = room.tokens[number % len(SEATS)]
        await self.request(method, f"/api/rooms/{room.code}{path}", token, body)


def _commands() -> bytes:
    """Valid commands, each of which is stored and told to the room."""
    shuffles = ({"id": str(next(_ids)), "type": "shuffle"} for _ in range(20))
    return b"".join(frame(json.dumps(each).encode()) for each in shuffles)


async def _change_vote(flooder: Flooder, seat: int) -> None:
    await flooder.as_member(seat, "/commands", {"type": "vote", "prompt": 2, "approve": True})
    await flooder.as_member(seat, "/commands", {"type": "retract", "prompt": 2})


_BYTES = frame(b"x") * 100_000
_PINGS = frame(b"", PING) * 100_000
# Pieces, of no length, of a message that never ends.
_FRAGMENTS = bytes([CONTINUATION, 0x80, 0, 0, 0, 0]) * 100_000
_GET = b"GET /api/site HTTP/1.1\r\nHost: a\r\n\r\n"
_CHUNKED = b"POST /api/reviews HTTP/1.1\r\nHost: a\r\nTransfer-Encoding: chunked\r\n\r\n"
# Each line that a player types is read for the phrases in it.
_LONG_LINE = {"type": "chat", "text": "Player 1 is evil, Player 2 is good. " * 13}
_SLOW = json.dumps(slow_game()).encode()

# For each flood: how many connections it has, and what each does over and over.
FLOODS: dict[str, tuple[int, Callable[[Flooder, int], Awaitable[None]]]] = {
    "one_byte_frames": (1, lambda flooder, n: flooder.on_socket(n, lambda: _BYTES)),
    "pings": (1, lambda flooder, n: flooder.on_socket(n, lambda: _PINGS)),
    "pings_without_token": (20, lambda flooder, n: flooder.on_socket(n, lambda: _PINGS, False)),
    "empty_fragments": (8, lambda flooder, n: flooder.on_socket(n, lambda: _FRAGMENTS)),
    "commands_in_20_rooms": (60, lambda flooder, n: flooder.on_socket(n, _commands)),
    "typing_in_20_rooms": (60, lambda flooder, n: flooder.as_member(n, "/commands", _LONG_LINE)),
    "requests": (100, lambda flooder, _: flooder.send(b"", lambda: _GET * 100)),
    "one_byte_chunks": (8, lambda flooder, _: flooder.send(_CHUNKED, lambda: b"1\r\nx\r\n" * 9999)),
    "slow_uploads": (
        34,
        lambda flooder, _: flooder.request("POST", "/api/reviews", "", _SLOW),
    ),
    "records": (34, lambda flooder, n: flooder.as_member(n, "/history")),
    # One seat never votes, so that the vote stays open.
    "retractions_in_a_long_game": (6, _change_vote),
    "reasons_in_a_long_game": (14, lambda flooder, n: flooder.as_member(n, "/reasons")),
}


def _flood(
    name: str, port: int, rooms: list[OwnRoom], ready: Event, go: Event, seconds: float
) -> None:
    connections, once = FLOODS[name]

    async def again_and_again(flooder: Flooder, number: int) -> None:
        while True:
            await once(flooder, number)

    async def main() -> None:
        async with aiohttp.ClientSession() as session:
            flooder = Flooder(port, session, rooms)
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
    with node(database) as server:
        rooms = await _make_rooms(name, server.port)
    with node(database, limits=True) as server:
        plan = (name, server.port, rooms, ready, go, seconds + 60)
        flooder = spawn.Process(target=_flood, args=plan)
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
                print(f"{name:27}", *(f"{key} {value:<7}" for key, value in results[name].items()))
    if options.json:
        print(json.dumps(results))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--json", action="store_true")
    parser.add_argument("--flood", choices=FLOODS, action="append", help="only this one")
    parser.add_argument("--seconds", type=float, default=4, help="of each flood; 12 at most")
    parser.add_argument("--folder", help="for the databases; on a real disk, not a tmpfs")
    run_loop(main(parser.parse_args()))
