"""The networks' layers, as plain functions of named arrays.

They work on NumPy arrays and on PyTorch tensors alike, so that play and training share them.
"""

from collections.abc import Mapping
from functools import cache
from importlib.resources import files
from typing import Any

import numpy as np

Weights = Mapping[str, Any]


@cache
def shipped(package: str, network: str) -> Weights:
    """Load one network from a package's weights.npz, where its arrays are named `network/name`."""
    with (files(package) / "weights.npz").open("rb") as file:
        arrays = np.load(file, allow_pickle=False)
        names = (name.partition("/") for name in arrays)
        return {name: arrays[f"{network}/{name}"] for owner, _, name in names if owner == network}


def layer(weights: Weights, name: str, inputs: Any) -> Any:
    matrix = weights[f"{name}.weight"]
    flat = inputs.reshape(-1, inputs.shape[-1]) @ matrix.T
    flat += weights[f"{name}.bias"]
    return flat.reshape(*inputs.shape[:-1], len(matrix))


def relu(values: Any) -> Any:
    return np.maximum(values, 0) if isinstance(values, np.ndarray) else values.relu()


def hidden(weights: Weights, name: str, inputs: Any) -> Any:
    """Two ReLU layers, named `first` and `second`."""
    first = relu(layer(weights, f"{name}.first", inputs))
    return relu(layer(weights, f"{name}.second", first))


def yes_or_no(weights: Weights, name: str, inputs: Any) -> Any:
    """The policy's log odds of approving, for `vote`, or of failing, for `card`."""
    return layer(weights, f"{name}.out", hidden(weights, name, inputs))[..., 0]


def team_odds(weights: Weights, seats: Any, teams: Any, members: Any) -> Any:
    """The policy's log odds, by decision and team. `members` is by team and seat."""
    summary = hidden(weights, "seats", seats)
    whole_table = summary.mean(1)
    brought = members @ layer(weights, "seats.brings", summary)
    # These terms add what a sum over seats cannot, such as evil wanting exactly one of its own.
    together = layer(weights, "teams.first", teams) + brought[..., 1:]
    together = relu(together + layer(weights, "teams.table", whole_table)[:, None])
    wanted = teams @ layer(weights, "teams.wanted", whole_table)[..., None]
    return brought[..., 0] + (wanted + layer(weights, "teams.out", together))[..., 0]
