"""Confidence intervals, all at 95%."""

from collections import Counter
from math import sqrt
from statistics import NormalDist

Interval = tuple[float, float]

_Z = NormalDist().inv_cdf(0.975)


def share_interval(wins: int, games: int) -> Interval:
    """Wilson's score interval, which holds up with few games and near 0 or 1."""
    centre = (wins + _Z**2 / 2) / (games + _Z**2)
    reach = _Z * sqrt(wins * (games - wins) / games + _Z**2 / 4) / (games + _Z**2)
    return (0.0 if wins == 0 else centre - reach, 1.0 if wins == games else centre + reach)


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
    reach = _Z * sqrt(variance / deals)
    return (max(low, mean - reach), min(high, mean + reach))
