"""What the expert costs: the time for a decision, and the delay to people at other tables."""

import argparse
import asyncio
import json
import statistics
import tempfile
import time
import uuid
from random import Random

import aiohttp

from avalon import Game, Options
from avalon.bots import BOTS
from avalon.bots.learned.bot import EXPERT
from avalon.bots.running import ask_move, ask_phrase
from avalon.engine.advice import RECOMMENDED_ROLES
from avalon.server.run import run_loop
from benchmarks.server.load import Load, Trial, node, take_turns

_PEOPLE = Load(tables=30, interval=0.25, moves=96)


def decision_times(games: int) -> dict[str, float]:
    """At ten players, talk included. Cold is as after a restart, with the whole game to read."""
    bot, rng = BOTS["expert"], Random(0)
    times: dict[str, list[float]] = {"warm": [], "cold": []}
    for seed in range(games):
        game = Game(10, roles=RECOMMENDED_ROLES[10], options=Options(lady=True), seed=seed)
        while game.waiting:
            view, is_cold = game.view(game.waiting[0]), rng.random() < 0.2
            if is_cold:
                EXPERT.network.after.cache_clear()
            began = time.perf_counter()
            ask_phrase(bot, view, rng)
            move = ask_move(bot, view, rng)
            times["cold" if is_cold else "warm"].append(1000 * (time.perf_counter() - began))
            game.play(game.waiting[0], move)
    figures = {}
    for name, each in times.items():
        figures[f"{name}_p50_ms"] = statistics.median(each)
        figures[f"{name}_p99_ms"] = statistics.quantiles(each, n=100)[-1]
    return figures


async def table_of_bots(session: aiohttp.ClientSession, moves: list[int]) -> None:
    """Ten experts, game after game, with a host who only watches."""
    async with session.post("/api/rooms", json={"name": "Host"}) as response:
        seat = await response.json()
    room, headers = f"/api/rooms/{seat['code']}", {"Authorization": f"Bearer {seat['token']}"}

    async def send(kind: str, **fields: object) -> None:
        command = {"id": uuid.uuid4().hex, "type": kind, **fields}
        async with session.post(f"{room}/commands", json=command, headers=headers) as answer:
            answer.raise_for_status()

    await send("sit", seated=False)
    for _ in range(10):
        await send("add_bot")
    turn = 0
    while True:
        async with session.get(room, headers=headers) as response:
            game = (await response.json())["game"]
        if not game or game["winner"]:
            await send("start")
        elif game["turn"] > turn:
            moves.append(game["turn"] - turn)
            turn = game["turn"]
        await asyncio.sleep(3)


async def beside_bots(tables: int, folder: str) -> dict[str, float]:
    """People play the reference game on two servers in turn, and only one of them has bots."""
    turns: list[int] = []
    with node(f"{folder}/busy.db") as busy, node(f"{folder}/quiet.db") as quiet:
        async with aiohttp.ClientSession(f"http://127.0.0.1:{busy.port}") as session:
            bots = []
            for _ in range(tables):
                bots.append(asyncio.create_task(table_of_bots(session, turns)))
                await asyncio.sleep(0.15)
            trials = [Trial([busy], _PEOPLE), Trial([quiet], _PEOPLE)]
            with_bots, without = await take_turns(trials, _PEOPLE.moves)
            for task in bots:
                if not task.cancel():
                    task.result()
    figures = {"bot_tables": tables, "bot_turns": sum(turns)}
    for name in ("p50_ms", "p99_ms"):
        figures |= {f"people_{name}": with_bots[name], f"people_alone_{name}": without[name]}
    return figures


async def main(options: argparse.Namespace) -> None:
    figures = decision_times(options.games)
    with tempfile.TemporaryDirectory(dir=options.folder) as folder:
        figures |= await beside_bots(options.tables, folder)
    figures = {name: round(value, 2) for name, value in figures.items()}
    print(json.dumps(figures, indent=None if options.json else 2))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=20, help="for the decisions")
    parser.add_argument("--tables", type=int, default=50, help="of ten bots each")
    parser.add_argument("--folder", help="for the databases")
    parser.add_argument("--json", action="store_true")
    run_loop(main(parser.parse_args()))
