"""Good's chance of winning, as judged with every card up. Only training has this."""

from typing import Any

import numpy as np

from avalon.inference.arrays import Bools, Floats, Ints, columns, softmax
from avalon.inference.layers import Weights, hidden, layer
from avalon.inference.reader import Reading
from training.bots.tables import Player
from training.learning import Tensors, new_hidden, new_layer

STAGES = ("team", "vote", "card")


def new_critic(inputs: int) -> Tensors:
    return new_hidden("critic", inputs, 128, 64) | new_layer("critic.out", 64, 1)


def good_wins(weights: Weights, position: Any) -> Any:
    """As log odds."""
    return layer(weights, "critic.out", hidden(weights, "critic", position))[:, 0]


def position(reading: Reading, stage: str, evil: Bools, merlin: Bools, players: Ints) -> Floats:
    """By game, before the choices of that stage are made."""
    ledger = reading.ledger
    games, sets = np.arange(len(evil)), ledger.evil_sets
    truth = (evil @ sets.T).argmax(axis=1)
    scores, merlins = reading.chances()
    belief = softmax(scores + ledger.penalty)
    exposure = merlins[games, truth] * merlin.any(axis=1, keepdims=True)
    team = np.zeros(evil.shape) if stage == "team" else ledger.team
    # By seat: what a good player there would make of the truth.
    own_belief = belief[games, truth, None] / (belief @ (1 - sets) + 1e-9) * ~evil

    seats = columns(
        evil,
        merlin,
        *(players == player for player in Player),
        belief @ sets,
        ledger.suspicion,
        own_belief,
        exposure,
        *ledger.standing[..., 6:17].transpose(2, 0, 1),
    )
    next_three = [np.roll(ledger.leads, turns, axis=1) for turns in range(3)]
    groups = [
        evil / 2,
        ~evil / 4,
        merlin,
        team / 3,
        team * evil,
        ledger.standing[..., 1],
        *next_three,
    ]
    pooled = np.stack(groups, axis=1).astype(np.float32) @ seats
    aboard, found = (team * evil).sum(axis=1), (exposure * merlin).sum(axis=1)
    facts = columns(
        *(stage == each for each in STAGES),
        aboard == 0,
        aboard >= ledger.turn.fails_needed,
        (belief * (team @ sets.T == 0)).sum(axis=1),
        np.log(belief[games, truth] + 1e-4) / 3,
        np.log(ledger.by_cards[games, truth] + 1e-4) / 3,
        found - (exposure * ~merlin).max(axis=1),
    )
    return np.concatenate([facts, ledger.table, pooled.reshape(len(games), -1)], axis=1)
