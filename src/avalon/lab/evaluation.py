"""How well the inference reads finished games, against their true roles."""

from collections.abc import Iterable
from typing import Any

import numpy as np

from avalon.engine import DaggerShown, Role, Side
from avalon.engine.game import Game
from avalon.engine.history import proposals_of
from avalon.inference.arrays import Bools, Floats
from avalon.inference.belief import beliefs
from avalon.inference.learned.belief_model import HUMAN_MODEL, BeliefModel

_BINS = (0, 0.1, 0.3, 0.5, 0.7, 0.9, 1.0001)

# For each seat of one game: the chance given, and the truth.
Guess = tuple[Floats, Bools]


def accuracy(games: Iterable[Game], model: BeliefModel = HUMAN_MODEL) -> dict[str, Any]:
    merlin: list[Guess] = []
    evil: list[Guess] = []
    for game in games:
        history = game.view().history
        last = proposals_of(game.view())[-1].made_at - 1
        [belief] = beliefs(game.view(), [last], model)
        evil.append((np.array(belief.evil), np.array([r.side is Side.EVIL for r in game.roles])))
        for moment, event in enumerate(history, start=1):
            if isinstance(event, DaggerShown):
                [belief] = beliefs(game.view(event.seat), [moment], model)
                merlin.append((np.array(belief.merlin), np.array(game.roles) == Role.MERLIN))

    def likeliest_are_right(chances: Floats, truth: Bools) -> bool:
        return bool(truth[np.argsort(-chances, kind="stable")[: truth.sum()]].all())

    losses = [-np.log(np.where(truth, chances, 1 - chances)) for chances, truth in evil]
    return {
        "games": len(evil),
        "assassinations": len(merlin),
        "merlin_found": round(float(np.mean([likeliest_are_right(*each) for each in merlin])), 4),
        "evil_exact": round(float(np.mean([likeliest_are_right(*each) for each in evil])), 4),
        "evil_log_loss": round(float(np.concatenate(losses).mean()), 4),
        "evil_calibration": _calibration(evil),
        "merlin_calibration": _calibration(merlin),
    }


def _calibration(guesses: list[Guess]) -> list[dict[str, float]]:
    """Among the seats that were not certain: the chance given, and how often it came true."""
    chances, truth = (np.concatenate(column) for column in zip(*guesses, strict=True))
    bins = np.where((chances > 0) & (chances < 1), np.digitize(chances, _BINS), 0)
    return [
        {
            "said": round(float(chances[bins == index].mean()), 3),
            "true": round(float(truth[bins == index].mean()), 3),
            "seats": int((bins == index).sum()),
        }
        for index in np.unique(bins[bins > 0])
    ]
