"""How much a busy hall slows moves, as a ratio to a server that has none.

Two servers take turns of a few moves, so that both meet the same bad moments on the machine. The
same tables play on each, with the same timers. On one of them those tables are listed, among
others that wait with a host connected and keep changing, and a crowd looks at the hall as its page
does. The crowd and the changes stop during the other server's turns, so as not to slow it too.
"""

import argparse
import asyncio
import itertools
import json
import tempfile
from collections.abc import Callable
from typing import Any, cast

import aiohttp
import msgspec

from avalon.rooms.listing import TIMERS
from avalon.server.hall.service import REFRESH_SECONDS
from avalon.server.run import run_loop
from avalon.text import LANGUAGES
from benchmarks.server.load import Load, Node, Trial, node, take_turns
from benchmarks.server.table import MOVES_IN_A_GAME
from benchmarks.server.wire import Wire

# As in web/src/hall/HallPage.tsx.
_SECONDS_BETWEEN_LOOKS = 5
# Each waiting table changes this often, as if someone had come or gone.
_SECONDS_BETWEEN_CHANGES = 30
_AT_ONCE = 20
_LOOK = "GET /api/hall/tables?language={} HTTP/1.1\r\nHost: a\r\nAccept-Encoding: gzip\r\n\r\n"
_ids = itertools.count()


class Visitor(asyncio.Protocol):
    """One open page of the hall. It only counts its answers, to leave the CPU to the servers."""

    def __init__(self, language: str) -> None:
        self.answers = 0
        self._request = _LOOK.format(language).encode()

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self._transport = cast(asyncio.Transport, transport)

    def look(self) -> None:
        self._transport.write(self._request)

    def data_received(self, data: bytes) -> None:
        self.answers += data.count(b"HTTP/1.1 200")


class TimedTrial(Trial):
    """Its tables have the timers of a listed table."""

    def __init__(self, server: Node, load: Load, session: aiohttp.ClientSession) -> None:
        super().__init__([server], load)
        self.port = server.port
        self._session = session

    async def seat(self) -> None:
        door = asyncio.Semaphore(_AT_ONCE)

        async def prepare(number: int) -> Any:
            async with door:
                table = self.tables[number]
                await table.sit_down(self._session)
                await self.set_up(number, table.code, table.tokens[0])
                return await table.deal()

        self._games = await asyncio.gather(*map(prepare, range(len(self.tables))))

    async def set_up(self, number: int, code: str, token: str) -> None:
        timers = msgspec.to_builtins(TIMERS["slow"])
        await self.command(code, token, {"type": "configure", "timers": timers})

    async def command(self, code: str, token: str, command: dict[str, Any]) -> None:
        await self.call(f"/api/rooms/{code}/commands", {"id": f"h{next(_ids)}", **command}, token)

    async def call(self, path: str, body: Any = None, token: str = "", key: str = "") -> Any:
        url = f"http://127.0.0.1:{self.port}{path}"
        headers = {"Authorization": f"Bearer {token}", "Avalon-Player": key}
        method = "GET" if body is None else "POST"
        async with self._session.request(method, url, json=body, headers=headers) as response:
            assert response.status == 200, await response.text()
            return await response.json()


class HallTrial(TimedTrial):
    async def set_up(self, number: int, code: str, token: str) -> None:
        key = (await self.call("/api/players", {"name": "Host"}))["key"]
        await self.call(f"/api/rooms/{code}/members", {}, token, key)
        language = LANGUAGES[number % len(LANGUAGES)]
        await self.command(code, token, {"type": "list", "language": language, "pace": "slow"})

    async def fill(self, waiting: int, looking: int) -> None:
        loop, door = asyncio.get_running_loop(), asyncio.Semaphore(_AT_ONCE)

        async def open_table(number: int) -> Wire:
            async with door:
                made = await self.call("/api/rooms", {"name": f"Host {number}"})
                await self.set_up(number, made["code"], made["token"])
                wire = Wire(made["code"], made["token"], lambda _: None)
                await loop.create_connection(lambda: wire, "127.0.0.1", self.port)
                return wire

        self._hosts = await asyncio.gather(*map(open_table, range(waiting)))
        self._changes = itertools.cycle([(each, seated) for seated in (False, True) for each in self._hosts])
        self._looking = looking

    async def seat(self) -> None:
        await super().seat()
        await asyncio.sleep(2 * REFRESH_SECONDS)
        hall = await self.call("/api/hall/tables")
        self.listed = hall["open"] + hall["running"]
        self.crowd = [Visitor(LANGUAGES[n % len(LANGUAGES)]) for n in range(self._looking)]
        for each in self.crowd:
            await asyncio.get_running_loop().create_connection(lambda e=each: e, "127.0.0.1", self.port)
        self._looks = itertools.cycle(self.crowd)

    async def play(self, first: int, last: int) -> None:
        def change() -> None:
            host, seated = next(self._changes)
            command = {"id": f"h{next(_ids)}", "type": "sit", "seated": seated}
            host.send(json.dumps(command).encode())

        busy = [
            _steadily(lambda: next(self._looks).look(), _SECONDS_BETWEEN_LOOKS / len(self.crowd)),
            _steadily(change, _SECONDS_BETWEEN_CHANGES / len(self._hosts)),
        ]
        tasks = list(map(asyncio.create_task, busy))
        await super().play(first, last)
        for task in tasks:
            task.cancel()

    def figures(self) -> dict[str, float]:
        looks = sum(each.answers for each in self.crowd)
        return super().figures() | {"listed": self.listed, "looks_per_s": looks / self._seconds}


async def _steadily(act: Callable[[], None], interval: float) -> None:
    """On a fixed schedule, so that a slow machine does not lighten the load."""
    loop = asyncio.get_running_loop()
    began = loop.time()
    for number in itertools.count():
        await asyncio.sleep(began + number * interval - loop.time())
        act()


async def measure(options: argparse.Namespace, folder: str) -> None:
    load = Load(options.playing, options.interval, options.moves)
    with node(f"{folder}/calm.db") as calm, node(f"{folder}/hall.db", hall=True) as busy:
        async with aiohttp.ClientSession() as session:
            hall = HallTrial(busy, load, session)
            await hall.fill(options.tables - options.playing, options.looking)
            without, within = await take_turns([TimedTrial(calm, load, session), hall], load.moves)
    print(f"{within['listed']:.0f} tables listed, {within['looks_per_s']:.0f} looks a second")
    print(f"{'':18}{'No hall':>9}{'Hall':>9}{'Ratio':>9}")
    for name in ("p50_ms", "p99_ms", "cpu_ms_per_move", "moves_per_s"):
        print(f"{name:18}{without[name]:9.2f}{within[name]:9.2f}{within[name] / without[name]:9.2f}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--tables", type=int, default=1000, help="listed, playing or waiting")
    parser.add_argument("--playing", type=int, default=300)
    parser.add_argument("--looking", type=int, default=1000)
    parser.add_argument("--interval", type=float, default=0.5, help="seconds between moves")
    parser.add_argument("--moves", type=int, default=MOVES_IN_A_GAME)
    parser.add_argument("--folder", help="for the databases (default: the temporary folder)")
    options = parser.parse_args()
    if not 0 < options.playing < options.tables or options.looking < 1:
        parser.error("some tables must play and some must wait, and someone must look")
    with tempfile.TemporaryDirectory(dir=options.folder) as folder:
        run_loop(measure(options, folder))


if __name__ == "__main__":
    main()
