"""Ratings from games between mixed teams: a Bradley-Terry model, with a term for the sides.

The log odds that good wins are good's own advantage, plus the skills in its seats, less the skills
in evil's. All games are fitted at once, so their order does not matter.
"""

from math import log
from statistics import NormalDist
from typing import NamedTuple

import numpy as np

from avalon.inference.arrays import Floats, Ints

AVERAGE = 1000
# Elo's scale: 400 points in one seat multiply that side's odds by ten.
POINTS = 400 / log(10)
# Standard deviations, in log odds. They keep an agent that never loses from running to infinity.
_SKILL_PRIOR = 1.5
_SIDE_PRIOR = 3.0
_Z = NormalDist().inv_cdf(0.975)


class Ratings(NamedTuple):
    # By agent.
    ratings: list[float]
    margins: list[float]
    # By agent and rival: the margin of the difference between their ratings.
    difference_margins: list[list[float]]


def fit(seats: Floats, good_won: Floats, deals: Ints) -> Ratings:
    """`seats` is by game and agent: its good seats less its evil ones. Margins are at 95%."""
    agents = seats.shape[1]
    inputs = np.column_stack([seats, np.ones(len(seats))])
    prior = np.diag([_SKILL_PRIOR**-2] * agents + [_SIDE_PRIOR**-2])
    weights = np.zeros(agents + 1)
    for _ in range(200):
        chance = 1 / (1 + np.exp(-inputs @ weights))
        hessian = (inputs.T * chance * (1 - chance)) @ inputs + prior
        step = np.linalg.solve(hessian, inputs.T @ (good_won - chance) - prior @ weights)
        # Newton's method can overshoot when it starts far away.
        weights += step / max(1, np.abs(step).max())
        if np.abs(step).max() < 1e-9:
            break

    # The games of one deal are not independent. The sandwich estimator over deals allows for that,
    # but is too small when deals are few. So each margin is the larger of it and the plain one.
    plain = np.linalg.inv(hessian)
    by_deal = np.zeros((deals.max() + 1, agents + 1))
    np.add.at(by_deal, deals, inputs * (good_won - chance)[:, None])
    sandwich = plain @ by_deal.T @ by_deal @ plain

    def margins(contrasts: Floats) -> Floats:
        covariances = np.stack([plain, sandwich])[:, :agents, :agents]
        variances = np.einsum("...i,cij,...j->c...", contrasts, covariances, contrasts)
        margin: Floats = _Z * POINTS * np.sqrt(variances.max(axis=0).clip(0))
        return margin

    each = np.eye(agents)
    from_average = each - 1 / agents
    return Ratings(
        (AVERAGE + POINTS * from_average @ weights[:agents]).tolist(),
        margins(from_average).tolist(),
        margins(each[:, None] - each[None, :]).tolist(),
    )
