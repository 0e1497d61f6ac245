"""Networks as named arrays. These functions work on PyTorch's tensors too, as training needs."""

from collections.abc import Mapping
from functools import cache
from importlib.resources import files
from typing import Any

import numpy as np

Weights = Mapping[str, Any]


@cache
def shipped(package: str, network: str) -> Weights:
    """One of the networks in a package's file of weights, where its arrays are `network/name`."""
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
    """Two layers, `first` and `second`."""
    first = relu(layer(weights, f"{name}.first", inputs))
    return relu(layer(weights, f"{name}.second", first))
