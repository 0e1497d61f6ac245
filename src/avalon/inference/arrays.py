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
    stacked = np.empty((len(values), *np.broadcast(*values).shape), np.float32)
    for index, value in enumerate(values):
        stacked[index] = value
    return stacked.transpose(*range(1, stacked.ndim), 0)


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
