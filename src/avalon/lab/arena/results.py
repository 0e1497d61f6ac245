"""Count the arena's games. The dataclasses are also the JSON that the command prints."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from math import sqrt
from statistics import NormalDist

from avalon.engine import Role, Side
from avalon.lab.arena.contest import Played, PlayedDeal
from avalon.lab.arena.measures import BeliefScores, Usage

# A confidence interval. All are at 95%.
Interval = tuple[float, float]
_Z = NormalDist().inv_cdf(0.975)


@dataclass(frozen=True, kw_only=True)
class Rate:
    games: int
    win_rate: float
    interval: Interval


@dataclass(frozen=True, kw_only=True)
class Standing(Rate):
    """How one bot fared: in all, and by the side and the role that it was dealt."""

    sides: Mapping[Side, Rate]
    roles: Mapping[Role, Rate]
    good_win_rate: float
    good_interval: Interval
    endings: Mapping[str, int]


@dataclass(frozen=True, kw_only=True)
class Result(Standing):
    seed: int
    baseline: Standing | None = None
    # The bot's win rate less the baseline's, on the same deals.
    difference: float | None = None
    difference_interval: Interval | None = None
    # With a language model.
    usage: Usage | None = None
    # With probes: by `bot`, `others` and `baseline`, for those that have beliefs to give.
    beliefs: Mapping[str, BeliefScores] | None = None


class Tally:
    def __init__(self) -> None:
        self._bot = _BotTally()
        self._baseline = _BotTally()
        self._differences: Counter[float] = Counter()

    def add(self, deal: PlayedDeal) -> None:
        self._bot.add(deal.games)
        if deal.baseline:
            self._baseline.add(deal.baseline)
            self._differences[_share_won(deal.games) - _share_won(deal.baseline)] += 1

    def result(self, seed: int) -> Result:
        standing = vars(self._bot.standing())
        if not self._differences:
            return Result(**standing, seed=seed)
        return Result(
            **standing,
            seed=seed,
            baseline=self._baseline.standing(),
            difference=_mean(self._differences),
            difference_interval=paired_interval(self._differences, -1.0, 1.0),
        )


class _BotTally:
    def __init__(self) -> None:
        # By deal, as the share of its games won: the games of one deal are not independent.
        self._won: Counter[float] = Counter()
        self._good_won: Counter[float] = Counter()
        self._games: Counter[str] = Counter()
        self._wins: Counter[str] = Counter()
        self._endings: Counter[str] = Counter()

    def add(self, games: Sequence[Played]) -> None:
        self._won[_share_won(games)] += 1
        self._good_won[sum(game.winner is Side.GOOD for game in games) / len(games)] += 1
        for game in games:
            self._endings[f"{game.winner}.{game.reason}"] += 1
            for part, won in [(game.side, game.won), *game.won_as.items()]:
                self._games[part] += 1
                self._wins[part] += won

    def standing(self) -> Standing:
        return Standing(
            games=self._endings.total(),
            win_rate=_mean(self._won),
            interval=self._interval(self._won),
            sides={side: self._rate(side) for side in Side if side in self._games},
            roles={role: self._rate(role) for role in Role if role in self._games},
            good_win_rate=_mean(self._good_won),
            good_interval=self._interval(self._good_won),
            endings=dict(sorted(self._endings.items())),
        )

    def _interval(self, shares: Counter[float]) -> Interval:
        one_game_a_deal = shares.total() == self._endings.total()
        if one_game_a_deal:
            return share_interval(shares[1], shares.total())
        return paired_interval(shares, 0.0, 1.0)

    def _rate(self, part: Side | Role) -> Rate:
        wins, games = self._wins[part], self._games[part]
        return Rate(games=games, win_rate=wins / games, interval=share_interval(wins, games))


def _share_won(games: Sequence[Played]) -> float:
    return sum(game.won for game in games) / len(games)


def _mean(values: Counter[float]) -> float:
    return sum(value * count for value, count in values.items()) / values.total()


def share_interval(wins: int, games: int) -> Interval:
    """Wilson's score interval, which holds up with few games and near 0 or 1."""
    centre = (wins + _Z**2 / 2) / (games + _Z**2)
    margin = _Z * sqrt(wins * (games - wins) / games + _Z**2 / 4) / (games + _Z**2)
    return (
        0.0 if wins == 0 else centre - margin,
        1.0 if wins == games else centre + margin,
    )


def paired_interval(values: Counter[float], low: float, high: float) -> Interval:
    """For the mean of one value a deal, each between `low` and `high`.

    This is Agresti and Min's interval for matched pairs. It adds two made-up deals, so that a few
    deals that happen to agree do not pass for certainty.
    """
    weights: list[tuple[float, float]] = [(low, 0.5), ((low + high) / 2, 1), (high, 0.5)]
    weights += values.items()
    deals = sum(weight for _, weight in weights)
    mean = sum(value * weight for value, weight in weights) / deals
    variance = sum((value - mean) ** 2 * weight for value, weight in weights) / deals
    margin = _Z * sqrt(variance / deals)
    return (max(low, mean - margin), min(high, mean + margin))
