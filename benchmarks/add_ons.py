"""What the experts' rules of thumb give away, at tables of talking experts with options on."""

import argparse
import json
from collections import defaultdict
from collections.abc import Sequence
from random import Random
from typing import Any, NamedTuple

from avalon import Game, Move, Options, Side, View
from avalon.bots.trained import Expert
from avalon.engine.talk import phrases_in
from benchmarks.talk.tables import ROLES, mean_by_game, play, share

# No option here changes a seat's side, so the deal says which reports are false.
_OPTIONS = ("lady", "ref_of_the_rain", "sire_of_the_sea", "excalibur", "trapper", "plot")


class Pick(NamedTuple):
    """An evil seat's choice of another seat, where both a partner and a good seat could be had."""

    prompt: str
    is_partner: bool
    # How often a blind choice would have been a partner.
    by_chance: float


class _WatchedExpert(Expert):
    def __init__(self, evil: set[int]) -> None:
        self._evil = evil
        self.picks: list[Pick] = []

    def __call__(self, view: View, chance: Random) -> Move:
        move = super().__call__(view, chance)
        target = getattr(move, "target", None)
        if view.seat in self._evil and target is not None and view.phase != "assassinate":
            prompt: Any = view.prompt
            others = set(prompt.targets) - {view.seat}
            if others & self._evil and others - self._evil:
                name = view.badges[0].kind if view.phase == "examine" and view.badges else None
                by_chance = len(others & self._evil) / len(others)
                self.picks.append(Pick(name or prompt.type, target in self._evil, by_chance))
        return move


def measure(players: int, options: Sequence[str], games: int, seed: int) -> dict[str, object]:
    switches: dict[str, Any] = dict.fromkeys(options, True)
    false_reports, good_wins = [], []
    picks: dict[str, dict[int, list[Pick]]] = defaultdict(lambda: defaultdict(list))
    for number in range(games):
        name = f"{seed} {players} {number}"
        deal = Random(name).getrandbits(32)
        game = Game(players, roles=ROLES, options=Options(**switches), seed=deal)
        evil = {seat for seat, role in enumerate(game.roles) if role.side is Side.EVIL}
        expert = _WatchedExpert(evil)
        view = play(game, name, bots=[expert] * players).view()

        reports = (said for _, said in phrases_in(view.history) if said.phrase == "saw_good")
        false_reports.append([said.seats[0] in evil for said in reports])
        good_wins.append(view.winner is Side.GOOD)
        for pick in expert.picks:
            picks[pick.prompt][number].append(pick)
    return {
        "false_reports_of_good": mean_by_game(false_reports),
        "good_wins": share(good_wins),
        "evil_picks_a_partner": {
            prompt: _partner_figures(list(by_game.values())) for prompt, by_game in picks.items()
        },
    }


def _partner_figures(games: Sequence[Sequence[Pick]]) -> dict[str, object]:
    picks = [pick for game in games for pick in game]
    figure = mean_by_game([[pick.is_partner for pick in game] for game in games])
    by_chance = sum(pick.by_chance for pick in picks) / len(picks)
    return (figure or {"count": len(picks)}) | {"by_chance": round(100 * by_chance, 1)}


if __name__ == "__main__":
    parser = argparse.ArgumentParser(prog="python -m benchmarks.add_ons", description=__doc__)
    parser.add_argument("--players", type=int, default=7, choices=range(5, 11))
    parser.add_argument("--options", nargs="+", default=["lady"], choices=_OPTIONS)
    parser.add_argument("--games", type=int, default=200)
    parser.add_argument("--seed", type=int, default=2031)
    parser.add_argument("--json", action="store_true")
    given = parser.parse_args()
    figures = measure(given.players, given.options, given.games, given.seed)
    print(json.dumps(figures, indent=None if given.json else 1))
