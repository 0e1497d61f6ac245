"""How the lobby's levels rank: each takes one seat among each, with the recommended deck.

With --out it writes the table that the solo rating goes by.
"""

import argparse
import json
from math import log
from pathlib import Path
from statistics import fmean

from avalon.bots import LOBBY_BOTS
from benchmarks.simulated import Figure, add_arguments, league_of, play
from training.bots.tables import Player

# The levels are compared at these sizes. The yardstick is measured at all.
_COMPARED_AT = (5, 7, 10)
_YARDSTICK = "humanlike"

# By the one seat's level, the others' level, the number of players, and side.
Wins = dict[str, dict[str, dict[int, dict[str, Figure]]]]


def measure(options: argparse.Namespace) -> Wins:
    league = league_of(options.weights)

    def wins(one: str, others: str, players: int) -> dict[str, Figure]:
        kinds = Player[one.upper()], Player[others.upper()]
        return play(league, players, *kinds, options.games, options.seed, True).wins()

    return {
        one: {
            others: {
                players: wins(one, others, players)
                for players in (range(5, 11) if one == _YARDSTICK else _COMPARED_AT)
            }
            for others in LOBBY_BOTS
        }
        for one in LOBBY_BOTS
    }


def solo_table(wins: Wins) -> dict[str, object]:
    def log_odds(one: str) -> float:
        tables = (wins[one][others][players] for others in LOBBY_BOTS for players in _COMPARED_AT)
        percents = (table[side][0] for table in tables for side in ("good", "evil"))
        return fmean(log(percent / (100 - percent)) for percent in percents)

    def shares(table: dict[str, Figure]) -> dict[str, float]:
        return {side: round(table[side][0] / 100, 2) for side in ("good", "evil")}

    return {
        "skills": {one: round(log_odds(one) - log_odds(_YARDSTICK), 2) for one in LOBBY_BOTS},
        "humanlike_wins": {
            others: {players: shares(table) for players, table in by_size.items()}
            for others, by_size in wins[_YARDSTICK].items()
        },
    }


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    add_arguments(parser, games=1000)
    parser.add_argument("--out", type=Path, help="to replace src/avalon/analysis/levels.json")
    given = parser.parse_args()
    measured = measure(given)
    print(json.dumps(measured, indent=None if given.json else 1))
    if given.out:
        given.out.write_text(json.dumps(solo_table(measured), indent=2) + "\n", encoding="utf-8")
