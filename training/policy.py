"""The policy networks' shapes, and behavioural cloning: fitting them to what people chose.

There are three kinds of decision, each with its own network: `vote`, `card` and `team`.
"""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from functools import partial
from random import Random
from typing import Any, NamedTuple

import numpy as np
import torch
from torch import Tensor
from torch.nn.functional import cross_entropy, pad

from avalon.inference.arrays import Floats, Ints, every_team
from avalon.inference.learned.networks import team_odds, yes_or_no
from avalon.inference.learned.policy_features import PolicyFeatures
from training.games import GameArrays, NightKnowledge, decisions_in
from training.optimization import Tensors, fit, new_hidden, new_layer, optimiser_for, tensor

_EPOCHS = 10
_BATCH = {"vote": 1024, "card": 256, "team": 128}

Example = tuple[str, tuple[Tensor, ...], Tensor]


class Choices(NamedTuple):
    name: str
    # For teams: the number of players, and the team's size.
    shape: tuple[int, ...]
    inputs: tuple[Floats, ...]
    chosen: Ints


def log_odds(weights: Tensors, name: str, inputs: Sequence[Tensor]) -> Tensor:
    """By decision and option. A team's last input is its table of members."""
    if name == "team":
        return team_odds(weights, *inputs)
    return pad(yes_or_no(weights, name, *inputs)[:, None], (1, 0))


def new_policy(inputs: Mapping[str, Sequence[Any]]) -> Tensors:
    """Random weights, sized from a sample of each kind's inputs."""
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
    """The same policy for wider inputs, with zero weights on the new columns."""
    wide = {name: torch.zeros_like(value) for name, value in new_policy(inputs).items()}
    for name, value in weights.items():
        wide[name][tuple(map(slice, value.shape))] = value.detach()
    return wide


def clone(sizes: list[GameArrays]) -> Tensors:
    examples = examples_of(sizes)
    weights = new_policy({name: inputs for name, inputs, _ in examples})
    optimiser = optimiser_for(weights, 4e-3, 0.1)
    fit("clone", optimiser, partial(_loss, weights), examples, _EPOCHS, Random(0))
    return weights


def agreement(weights: Tensors, sizes: list[GameArrays]) -> dict[str, dict[str, float]]:
    """By kind of decision: how often the clone's top choice was the person's, and its log loss."""
    right, losses = defaultdict(list), defaultdict(list)
    for name, inputs, chosen in examples_of(sizes):
        odds = log_odds(weights, name, inputs).detach()
        right[name] += (odds.argmax(dim=1) == chosen).tolist()
        losses[name] += cross_entropy(odds, chosen, reduction="none").tolist()
    return {
        name: {"same": round(np.mean(right[name]), 3), "log_loss": round(np.mean(losses[name]), 3)}
        for name in right
    }


def examples_of(sizes: list[GameArrays]) -> list[Example]:
    grouped = defaultdict(list)
    for games in sizes:
        for choices in _choices(games):
            grouped[choices.name, choices.shape].append((*choices.inputs, choices.chosen))
    examples = []
    for (name, shape), rows in grouped.items():
        columns = [np.concatenate(column) for column in zip(*rows, strict=True)]
        order = np.random.default_rng(0).permutation(len(columns[0]))
        members = (tensor(every_team(*shape)),) if shape else ()
        batches = zip(*(tensor(each[order]).split(_BATCH[name]) for each in columns), strict=True)
        examples += [(name, (*inputs, *members), chosen) for *inputs, chosen in batches]
    return examples


def _loss(weights: Tensors, example: Example) -> Tensor:
    name, inputs, chosen = example
    return cross_entropy(log_odds(weights, name, inputs), chosen, reduction="sum") / _BATCH[name]


def _choices(games: GameArrays) -> Iterator[Choices]:
    night = NightKnowledge(games.roles, games.dagger)
    for name, size, state, running, asked, chosen in decisions_in(games, None):
        choosers = asked & games.evil[running] if name == "card" else asked
        if not choosers.any():
            continue
        features = PolicyFeatures(state, night.seats(state.history, running, choosers))
        if name == "team":
            shape = state.history.players, size
            inputs = features.for_seats(), features.for_teams(size)
        else:
            shape, inputs = (), (features.for_vote() if name == "vote" else features.for_card(),)
        yield Choices(name, shape, inputs, chosen[choosers])
