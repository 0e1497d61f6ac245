from functools import cache
from itertools import combinations
from typing import Any

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.floating[Any]]
Ints = NDArray[np.integer[Any]]
Bools = NDArray[np.bool_]


def columns(*values: Any) -> Floats:
    """Broadcast the values together, and stack them along a new last axis."""
    stacked = np.empty((len(values), *np.broadcast_shapes(*map(np.shape, values))), np.float32)
    for index, value in enumerate(values):
        stacked[index] = value
    return np.moveaxis(stacked, 0, -1)


def sums_before(values: NDArray[Any]) -> Floats:
    """For each row, the sum of the rows before it."""
    totals: Floats = np.cumsum(values, axis=0, dtype=np.float32) - values
    return totals


def rates_before(hits: NDArray[Any], chances: NDArray[Any]) -> Floats:
    """For each row, how often a chance has been a hit so far: from -1 to 1, and 0 at first."""
    return sums_before(chances * (2.0 * hits - 1)) / (sums_before(chances) + 1.5)


@cache
def every_team(players: int, size: int) -> Floats:
    """By team and seat."""
    teams = combinations(range(players), size)
    return np.array([[seat in team for seat in range(players)] for team in teams], np.float32)


def softmax(logits: Floats) -> Floats:
    """Along the last axis."""
    chances: Floats = np.exp(logits - logits.max(axis=-1, keepdims=True))
    chances /= chances.sum(axis=-1, keepdims=True)
    return chances
