"""Measure the bots' talk. Percentages come with 95% intervals, which only a long run narrows."""

import argparse
import json
from collections.abc import Sequence
from random import Random
from statistics import fmean

from avalon import Game, Side
from avalon.bots import BOTS
from benchmarks.talk import probes
from benchmarks.talk.merlin_finder import merlin_found
from benchmarks.talk.scripts import SCRIPTS
from benchmarks.talk.tables import Figure, deal, gain, play, share

# The probes need fewer games than the win rates do.
_MOST_PROBED = 50


def won(games: Sequence[Game], side: Side) -> list[bool]:
    return [game.view().winner is side for game in games]


def dagger_hits(games: Sequence[Game]) -> Figure | None:
    views = (game.view() for game in games)
    fell = (view for view in views if view.quests.count("success") == 3)
    return share([view.winner is Side.EVIL for view in fell])


def phrases(games: Sequence[Game]) -> dict[str, object]:
    counts = [sum(event.type == "said" for event in game.view().history) for game in games]
    return {
        "mean": round(fmean(counts), 1),
        "fewest": min(counts),
        "most": max(counts),
        "from_25_to_80": share([25 <= count <= 80 for count in counts]),
    }


def script_gains(seeds: Sequence[str], baseline: Sequence[Game]) -> dict[str, object]:
    players, figures = len(baseline[0].roles), {}
    for name, scripted in SCRIPTS.items():
        games = []
        for seed in seeds:
            game = deal(players, seed)
            bots = [scripted if role is scripted.role else BOTS["expert"] for role in game.roles]
            games.append(play(game, seed, bots=bots))
        side = scripted.role.side
        wins = gain(won(games, side), won(baseline[: len(games)], side))
        figures[name] = {"gain": wins, "dagger_hits": dagger_hits(games)}
    return figures


def measure(players: int, games: int, script_games: int, seed: int) -> dict[str, object]:
    seeds, rng = [f"{seed} {players} {number}" for number in range(games)], Random(seed)
    talking = [play(deal(players, each), each) for each in seeds]
    silent = [play(deal(players, each), each, "off") for each in seeds]
    with_lady = [play(deal(players, each, lady=True), each, "off") for each in seeds[:_MOST_PROBED]]
    return {
        "phrases": phrases(talking),
        "questions": probes.answers(talking[:_MOST_PROBED], rng),
        "servant_approves": probes.approvals(with_lady, rng),
        "merlin_claims_percival": probes.percival_claim(silent, rng),
        "good_wins": {
            "talking": share(won(talking, Side.GOOD)),
            "silent": share(won(silent, Side.GOOD)),
            "gain": gain(won(talking, Side.GOOD), won(silent, Side.GOOD)),
            "dagger_hits_talking": dagger_hits(talking),
        },
        "merlin_found": merlin_found(talking),
        "scripts": script_gains(seeds[:script_games], talking),
    }


def main(arguments: list[str] | None = None) -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.talk", description=__doc__)
    parser.add_argument("--players", type=int, nargs="+", default=[5, 7], choices=range(5, 11))
    parser.add_argument("--games", type=int, default=40, help="talking, and again silent")
    parser.add_argument("--script-games", type=int, default=10, help="for each script")
    parser.add_argument("--seed", type=int, default=2030)
    parser.add_argument("--json", action="store_true")
    options = parser.parse_args(arguments)
    if options.games < 5:
        parser.error("--games must be at least 5")
    figures = {
        f"players_{players}": measure(players, options.games, options.script_games, options.seed)
        for players in options.players
    }
    print(json.dumps(figures, indent=None if options.json else 1))


if __name__ == "__main__":
    main()
