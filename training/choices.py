"""The three kinds of choice, `vote`, `card` and `team`, as training sees them."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

import torch
from torch import Tensor
from torch.nn.functional import pad

from avalon.inference.arrays import Floats, Ints
from avalon.inference.policy import team_odds, yes_or_no
from training.learning import Tensors, new_hidden, new_layer


class Choices(NamedTuple):
    name: str
    # For teams: the number of players, and the team's size.
    shape: tuple[int, ...]
    inputs: tuple[Floats, ...]
    chosen: Ints


def log_odds(weights: Tensors, name: str, inputs: Sequence[Tensor]) -> Tensor:
    """By choice and option. A team's last input is its table of members."""
    if name == "team":
        return team_odds(weights, *inputs)
    return pad(yes_or_no(weights, name, *inputs)[:, None], (1, 0))


def new_policy(inputs: Mapping[str, Sequence[Any]]) -> Tensors:
    """From a sample of each kind's inputs."""
    vote, card = inputs["vote"][0].shape[-1], inputs["card"][0].shape[-1]
    seats, teams = (each.shape[-1] for each in inputs["team"][:2])
    return {
        **new_hidden("vote", vote, 128, 64),
        **new_layer("vote.out", 64, 1),
        **new_hidden("card", card, 48, 24),
        **new_layer("card.out", 24, 1),
        **new_hidden("seats", seats, 96, 48),
        **new_layer("seats.brings", 48, 1 + 16),
        **new_layer("teams.first", teams, 16),
        **new_layer("teams.table", 48, 16),
        **new_layer("teams.wanted", 48, teams),
        **new_layer("teams.out", 16, 1),
    }


def widened(weights: Tensors, inputs: Mapping[str, Sequence[Any]]) -> Tensors:
    """The same policy, for inputs with further columns that it ignores as yet."""
    wide = {name: torch.zeros_like(value) for name, value in new_policy(inputs).items()}
    for name, value in weights.items():
        wide[name][tuple(map(slice, value.shape))] = value.detach()
    return wide
