"""A rating from games alone with the lobby's bots.

The yardstick is `humanlike`. levels.json says how often it wins on each side, at each size of
table, among each level. A person's skill is how many log odds better they do in such a seat. It is
kept as a normal distribution and updated after each game, as Glicko does.
"""

import json
from collections.abc import Iterable, Mapping, Sequence
from functools import cache
from importlib.resources import files
from math import exp, log, sqrt
from statistics import fmean
from typing import Any, NamedTuple

from msgspec import Struct

from avalon.analysis.ratings import FIRST_RATING, CurvePoint
from avalon.analysis.results import GameResult
from avalon.engine.roles import BASE_ROLES

# Skill, in log odds: its standard deviation at first, and how far it may drift in one game.
_FIRST_SPREAD = 0.5
_DRIFT = 0.03
_POINTS_PER_LOG_ODDS = 400
_POINTS_SHOWN = 200


class SoloRating(Struct):
    """`curve` ends with today's rating, and `levels` has the bots' own on the same scale."""

    curve: list[CurvePoint]
    levels: dict[str, int]


class SoloGame(NamedTuple):
    at: int | None
    won: bool
    # The log odds that `humanlike` would have won in that seat.
    par: float


@cache
def _measured() -> Mapping[str, Any]:
    """`python -m benchmarks.levels --out` writes the file."""
    measured: Mapping[str, Any] = json.loads((files(__package__) / "levels.json").read_bytes())
    return measured


def solo_game(result: GameResult, seat: int, bots: Sequence[str | None]) -> SoloGame | None:
    """None unless it is rated. `bots` is by seat: the one that made all its moves, if one did."""
    by_level = _measured()["humanlike_wins"]
    others = [bot for other, bot in enumerate(bots) if other != seat]
    if not all(bot in by_level for bot in others) or not set(result.roles) <= set(BASE_ROLES):
        return None
    chances = (by_level[bot][str(len(bots))][result.sides[seat]] for bot in others)
    return SoloGame(result.ended_at, result.won(seat), fmean(log(p / (1 - p)) for p in chances))


def solo_rating(games: Iterable[SoloGame]) -> SoloRating:
    skill, variance, curve = 0.0, _FIRST_SPREAD**2, []
    for number, game in enumerate(sorted(games, key=lambda game: game.at or 0), 1):
        expected = 1 / (1 + exp(-game.par - skill))
        variance = 1 / (1 / (variance + _DRIFT**2) + expected * (1 - expected))
        skill += variance * (game.won - expected)
        uncertainty = round(_POINTS_PER_LOG_ODDS * sqrt(variance))
        curve.append(CurvePoint(number, game.at, _rating(skill), uncertainty))
    levels = {level: _rating(skill) for level, skill in _measured()["skills"].items()}
    return SoloRating(curve[-_POINTS_SHOWN:], levels)


def _rating(skill: float) -> int:
    return round(FIRST_RATING + _POINTS_PER_LOG_ODDS * skill)
