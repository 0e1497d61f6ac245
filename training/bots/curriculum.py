"""The schedule of the expert's training: its starting point, its stages and their rounds."""

from typing import NamedTuple

import numpy as np

from avalon.inference.learned.belief_network import BeliefState
from avalon.inference.learned.policy_features import PolicyFeatures
from avalon.inference.learned.public_history import Turn
from avalon.lab.batch import Batch
from training.belief_network import TrainingBatch, new_belief_network, new_opponent_model
from training.bots.critic import new_critic, position
from training.bots.learner import Learner
from training.bots.tables import OpponentMix
from training.games import NightKnowledge, history_of
from training.optimization import Tensors, as_arrays
from training.policy import widened

_BELIEF_WIDTH = 12

_WARM_UP_ROUNDS = 23


class Stage(NamedTuple):
    """A stage begins and ends with the policy frozen: first to warm up a new critic, and last so
    that the belief network, which plays the assassin, catches up with how Merlin hides."""

    opponents: OpponentMix
    # The rounds in which the policy may change, and all of them.
    policy_rounds: int
    rounds: int
    # Games by number of players, taken in turn. Large tables cost far more.
    tables: tuple[dict[int, int], ...]
    # The share of the games that the belief network trains on while the policy changes.
    belief_share: float
    # At the start, the middle and the end of the policy's rounds.
    kl_coefficients: tuple[float, float, float]
    rate_scale: float = 1
    # In the league it meets rivals and an assassin who knows its policy, and has its constraints
    # and the approval bias that it will play with.
    is_league: bool = False
    policy_passes: int = 1


# First against the bots that we have, then against randomized opponents too, and last the league.
_STAGES = (
    Stage(
        OpponentMix(
            shares=(0.11, 0.52, 0.06, 0.11, 0, 0, 0, 0.2),
            shares_for_evil=(0.36, 0.37, 0.04, 0.05, 0, 0, 0, 0.18),
            mix=(0.4, 0.9, 0.4, 0.4, 0, 0, 0),
        ),
        policy_rounds=900,
        rounds=1080,
        tables=({5: 768, 7: 256, 8: 128}, {5: 768, 6: 256, 10: 128}, {5: 768, 7: 192, 9: 192}),
        belief_share=0.45,
        kl_coefficients=(0.002, 0.0012, 0.001),
    ),
    Stage(
        OpponentMix(
            shares=(0.07, 0.46, 0.03, 0.06, 0.26, 0, 0, 0.12),
            shares_for_evil=(0.26, 0.36, 0.02, 0.03, 0.21, 0, 0, 0.12),
            mix=(0.4, 0.9, 0.3, 0.3, 0.6, 0, 0),
        ),
        policy_rounds=1200,
        rounds=1320,
        tables=({5: 1536, 7: 384, 8: 96}, {5: 1536, 6: 384, 10: 96}, {5: 1536, 7: 288, 9: 128}),
        belief_share=0.35,
        kl_coefficients=(0.001, 0.0008, 0.0007),
    ),
    Stage(
        OpponentMix(
            shares=(0.2, 0.36, 0.07, 0.09, 0.12, 0.07, 0.02, 0.07),
            shares_for_evil=(0.28, 0.44, 0.02, 0.03, 0.1, 0.04, 0.02, 0.07),
            mix=(0.4, 0.9, 0.3, 0.3, 0.6, 0.3, 0.2),
        ),
        policy_rounds=460,
        rounds=500,
        tables=({5: 1024, 7: 192, 8: 96}, {5: 1024, 6: 192, 10: 96}, {5: 1024, 7: 192, 9: 96}),
        belief_share=0.35,
        kl_coefficients=(0.001, 0.0008, 0.0007),
        rate_scale=0.7,
        is_league=True,
        policy_passes=2,
    ),
)
_FROZEN_TABLES = ({5: 192, 6: 192, 9: 288}, {5: 192, 8: 192, 10: 160}, {5: 192, 7: 96, 9: 288})
ROUNDS = sum(stage.rounds for stage in _STAGES)
FIRST_LEAGUE_ROUND = ROUNDS - _STAGES[-1].rounds


class Round(NamedTuple):
    begins_stage: bool
    stage: Stage
    games: dict[int, int]
    # Multiplies the learning rates.
    rate_scale: float
    belief_share: float
    # The weight of the KL penalty for straying from the clone. None freezes the policy.
    kl_coefficient: float | None = None


def round_of(number: int) -> Round:
    for stage in _STAGES[:-1]:
        if number < stage.rounds:
            return _round_in(stage, number)
        number -= stage.rounds
    return _round_in(_STAGES[-1], number)


def _round_in(stage: Stage, number: int) -> Round:
    turn = number % len(stage.tables)
    games = stage.tables[turn]
    if number >= stage.policy_rounds:
        rate_scale = (
            np.interp(number, (stage.policy_rounds, stage.rounds), (0.7, 0.05)) * stage.rate_scale
        )
        return Round(False, stage, _FROZEN_TABLES[turn], rate_scale, 1)
    marks = (0, stage.policy_rounds / 2, stage.policy_rounds)
    rate_scale = np.interp(number, marks, (1, 0.7, 0.05)) * stage.rate_scale
    if number < _WARM_UP_ROUNDS:
        return Round(number == 0, stage, games, rate_scale, 1)
    kl_coefficient = np.interp(number, marks, stage.kl_coefficients)
    return Round(False, stage, games, rate_scale, stage.belief_share, kl_coefficient)


def new_learner(humanlike: Tensors, sample: TrainingBatch) -> Learner:
    """Its policy starts as the clone."""
    return learner_from(humanlike, humanlike, new_belief_network(sample, _BELIEF_WIDTH))


def learner_from(humanlike: Tensors, policy: Tensors, belief: Tensors) -> Learner:
    """Networks that lack some inputs or the opponent model are given them, and play as before."""
    belief = new_opponent_model(belief) | belief
    # One proposal is played, to find how wide the inputs are.
    batch = Batch(1, seed=0)
    state = BeliefState(history_of(batch.roles), as_arrays(belief))
    state.history.open(Turn(*np.array([[0], [0], [0], [0], [1], [2]])))
    state.propose(batch.evil)
    state.vote(batch.evil)
    seats = NightKnowledge(batch.roles, batch.dagger).seats(state.history, np.arange(1), batch.evil)
    features = PolicyFeatures(state, seats)
    inputs = {
        "vote": [features.for_vote()],
        "card": [features.for_card()],
        "team": [features.for_seats(), features.for_teams(2)],
    }
    networks = {
        "clone": widened(humanlike, inputs),
        "policy": widened(policy, inputs),
        "critic": new_critic(position(state, "vote", *[batch.evil] * 3).shape[1]),
        "reader": belief,
    }
    return Learner(humanlike, networks)
