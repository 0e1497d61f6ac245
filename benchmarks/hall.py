"""How much a busy hall slows moves, as a ratio to a server that has none.

Two servers take turns of a few moves, so that both meet the same bad moments on the machine. Each
has the same rooms. Some play, with timers, and the rest wait with a host connected and keep
changing. On one server they are all listed, and a crowd watches the hall as its page does.
"""

import argparse
import asyncio
import itertools
import json
import tempfile
from functools import partial
from typing import Any

import aiohttp
import msgspec

from avalon.rooms.listing import TIMERS
from avalon.server.hall.service import REFRESH_SECONDS
from avalon.server.run import run_loop
from avalon.text import LANGUAGES
from benchmarks.server.load import Load, Node, Trial, node, take_turns
from benchmarks.server.table import MOVES_IN_A_GAME, Click
from benchmarks.server.wire import Wire

# Each waiting table changes this often, as if someone had come or gone.
_SECONDS_BETWEEN_CHANGES = 30
_AT_ONCE = 20
_ids = itertools.count()


class PrivateTrial(Trial):
    """Its rooms have the timers of listed tables, and are not listed."""

    def __init__(
        self, server: Node, load: Load, session: aiohttp.ClientSession, waiting: int
    ) -> None:
        super().__init__([server], load)
        self._server = server
        self._session = session
        self._waiting = waiting
        self._door = asyncio.Semaphore(_AT_ONCE)
        self._cpu_in_turns = 0.0

    async def seat(self) -> None:
        self._hosts = await asyncio.gather(*map(self._open_waiting, range(self._waiting)))
        self._games = await asyncio.gather(*map(self._open_playing, range(len(self.tables))))

    def start_clock(self) -> None:
        super().start_clock()
        self._changing = asyncio.create_task(self._keep_changing())

    async def play(self, first: int, last: int) -> None:
        before = sum(self._server.process.cpu_times()[:2])
        await super().play(first, last)
        self._cpu_in_turns += sum(self._server.process.cpu_times()[:2]) - before

    def figures(self) -> dict[str, float]:
        self._changing.cancel()
        # The waiting tables go on during the other server's turns, and that is not counted.
        moves = sum(len(table.latencies) for table in self.tables)
        return super().figures() | {"cpu_ms_per_move": 1000 * self._cpu_in_turns / moves}

    async def _open_waiting(self, number: int) -> Wire:
        async with self._door:
            made = await self._call("/api/rooms", {"name": f"Host {number}"})
            await self._set_up(number, made["code"], made["token"])
            wire = Wire(made["code"], made["token"], lambda _: None)
            await self._connect(wire)
            return wire

    async def _open_playing(self, number: int) -> list[Click]:
        async with self._door:
            table = self.tables[number]
            await table.sit_down(self._session)
            await self._set_up(number, table.code, table.tokens[0])
            return await table.deal()

    async def _set_up(self, number: int, code: str, token: str) -> None:
        key = (await self._call("/api/players", {"name": "Host"}))["key"]
        await self._call(f"/api/rooms/{code}/members", {}, token, key)
        command = {"id": "set up", **self._first_command(number)}
        await self._call(f"/api/rooms/{code}/commands", command, token)

    def _first_command(self, number: int) -> dict[str, Any]:
        return {"type": "configure", "timers": msgspec.to_builtins(TIMERS["slow"])}

    async def _keep_changing(self) -> None:
        """On a fixed schedule, so that a slow machine does not lighten the load."""
        loop = asyncio.get_running_loop()
        due = loop.time()
        for seated, host in itertools.cycle(itertools.product((False, True), self._hosts)):
            due += _SECONDS_BETWEEN_CHANGES / len(self._hosts)
            await asyncio.sleep(due - loop.time())
            command = {"id": f"change {next(_ids)}", "type": "sit", "seated": seated}
            host.send(json.dumps(command).encode())

    async def _connect(self, wire: Wire) -> None:
        loop = asyncio.get_running_loop()
        await loop.create_connection(lambda: wire, "127.0.0.1", self._server.port)

    async def _call(self, path: str, body: Any = None, token: str = "", key: str = "") -> Any:
        url = f"http://127.0.0.1:{self._server.port}{path}"
        headers = {"Authorization": f"Bearer {token}", "Avalon-Player": key}
        method = "GET" if body is None else "POST"
        async with self._session.request(method, url, json=body, headers=headers) as response:
            assert response.status == 200, await response.text()
            return await response.json()


class HallTrial(PrivateTrial):
    looking = 0

    async def seat(self) -> None:
        await super().seat()
        self._frames = [0] * self.looking
        for number in range(self.looking):
            path = f"/api/hall/socket?language={LANGUAGES[number % len(LANGUAGES)]}"
            await self._connect(Wire.without_token(path, partial(self._count_frame, number)))
        await asyncio.sleep(2 * REFRESH_SECONDS)
        hall = await self._call("/api/hall/tables")
        self._listed = hall["open"] + hall["running"]

    def figures(self) -> dict[str, float]:
        return super().figures() | {"listed": self._listed, "fewest_frames": min(self._frames)}

    def _first_command(self, number: int) -> dict[str, Any]:
        return {"type": "list", "language": LANGUAGES[number % len(LANGUAGES)], "pace": "slow"}

    def _count_frame(self, number: int, _: bytes) -> None:
        self._frames[number] += 1


async def measure(options: argparse.Namespace, folder: str) -> None:
    load, waiting = Load(options.playing, options.interval, options.moves), options.waiting
    with node(f"{folder}/private.db") as one, node(f"{folder}/hall.db", hall=True) as other:
        async with aiohttp.ClientSession() as session:
            private = PrivateTrial(one, load, session, 0 if options.bare else waiting)
            hall = HallTrial(other, load, session, waiting)
            hall.looking = options.looking
            without, within = await take_turns([private, hall], load.moves)
    print(f"{within['listed']:.0f} tables were listed, and {options.looking} people watched.")
    print(f"Each of them was sent at least {within['fewest_frames']:.0f} frames.")
    print(f"{'':18}{'No hall':>9}{'Hall':>9}{'Ratio':>9}")
    for name in ("p50_ms", "p99_ms", "cpu_ms_per_move", "moves_per_s"):
        ratio = within[name] / without[name]
        print(f"{name:18}{without[name]:9.2f}{within[name]:9.2f}{ratio:9.2f}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--playing", type=int, default=300, help="tables")
    parser.add_argument("--waiting", type=int, default=700, help="tables")
    parser.add_argument("--looking", type=int, default=1000, help="people")
    parser.add_argument("--interval", type=float, default=0.5, help="seconds between moves")
    parser.add_argument("--moves", type=int, default=MOVES_IN_A_GAME)
    parser.add_argument("--bare", action="store_true", help="no waiting tables without the hall")
    parser.add_argument("--folder", help="for the databases (default: the temporary folder)")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory(dir=options.folder) as folder:
        run_loop(measure(options, folder))


if __name__ == "__main__":
    main()
