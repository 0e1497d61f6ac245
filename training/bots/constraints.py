"""Hold the expert to two constraints, by adjusting their prices as Lagrange multipliers.

At a table of experts, an assassin who knows the policy should seldom find Merlin, and a quest
should not take many teams.
"""

from math import exp

import numpy as np

from training.bots.experience import Experience, Prices

_MERLIN_FOUND = 0.385
_TEAMS_A_QUEST = 1.9
_EXPOSURE_RANGE = (0.005, 1.0)
_REJECTION_RANGE = (0.0002, 0.05)

FIRST_PRICES = Prices(0.03, dict.fromkeys(range(5, 11), 0.002))


def adjusted(prices: Prices, experience: Experience) -> Prices:
    exposure, rejection = prices.exposure, dict(prices.rejection)
    for (players, name), (total, count) in experience.counts.items():
        if count and name == "merlin found" and players == 5:
            exposure = _scaled(exposure, 0.15 * (total / count - _MERLIN_FOUND), _EXPOSURE_RANGE)
        if count and name == "teams a quest":
            excess = total / count - _TEAMS_A_QUEST
            rejection[players] = _scaled(rejection[players], 0.2 * excess, _REJECTION_RANGE)
    return Prices(exposure, rejection)


def _scaled(price: float, step: float, limits: tuple[float, float]) -> float:
    return float(np.clip(price * exp(step), *limits))
