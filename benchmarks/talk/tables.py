"""Play the games that are measured, and put intervals on what is counted in them."""

from collections import Counter
from collections.abc import Sequence
from math import sqrt
from random import Random
from statistics import fmean, stdev
from typing import Any

from avalon import Game, Options
from avalon.bots import BOTS, Bot
from avalon.bots.talk import Level
from avalon.bots.talk.floor import scene_start
from avalon.lab.arena.results import paired_interval, share_interval
from avalon.lab.arena.table import play_out

ROLES = ("merlin", "percival", "morgana", "assassin")
Figure = dict[str, Any]


class _LuckByMoment:
    """By seat, a generator that depends on the point in the game and not on earlier draws.

    So two games of one deal have the same luck for as long as they can, and differ by less.
    """

    def __init__(self, game: Game, name: str) -> None:
        self._game, self._name = game, name

    def __getitem__(self, seat: int) -> Random:
        view = self._game.view()
        scene = view.history[scene_start(view.history) :]
        lines = sum(event.type == "said" and event.seat == seat for event in scene)
        moment = view.round, view.rejections, view.phase, lines if "talk" in self._name else 0
        return Random(f"{self._name} {seat} {moment}")


def deal(players: int, seed: str, lady: bool = False) -> Game:
    options = Options(lady=lady)
    return Game(players, roles=ROLES, options=options, seed=Random(seed).getrandbits(32))


def play(game: Game, seed: str, talk: Level = "full", bots: Sequence[Bot] = ()) -> Game:
    luck: Any = _LuckByMoment(game, f"{seed} moves"), _LuckByMoment(game, f"{seed} talk")
    play_out(game, bots or [BOTS["expert"]] * len(game.roles), *luck, talk)
    return game


def _figure(value: float, interval: tuple[float, float], count: int) -> Figure:
    low, high = (round(100 * each, 1) for each in interval)
    return {"percent": round(100 * value, 1), "interval": [low, high], "count": count}


def share(outcomes: Sequence[bool]) -> Figure | None:
    if not outcomes:
        return None
    return _figure(fmean(outcomes), share_interval(sum(outcomes), len(outcomes)), len(outcomes))


def gain(outcomes: Sequence[bool], baseline: Sequence[bool]) -> Figure | None:
    """The difference between two shares, counted on the same deals."""
    differences = [float(one) - other for one, other in zip(outcomes, baseline, strict=True)]
    if not differences:
        return None
    interval = paired_interval(Counter(differences), -1, 1)
    return _figure(fmean(differences), interval, len(differences))


def mean_by_game(games: Sequence[Sequence[float]]) -> Figure | None:
    """The mean of all the values. Its interval allows for those of one game being alike."""
    games = [values for values in games if values]
    if len(games) < 2:
        return None
    count = sum(map(len, games))
    mean = sum(map(sum, games)) / count
    residuals = [sum(values) - mean * len(values) for values in games]
    margin = 1.96 * stdev(residuals) * sqrt(len(games)) / count
    return _figure(mean, (mean - margin, mean + margin), count)
