"""A panel of small readers, merged into one. There are too few games for one large reader."""

from functools import partial
from random import Random

import torch
from torch import Tensor

from avalon.inference.layers import Weights
from training.learning import Tensors, as_arrays, fit, optimiser_for
from training.reading import Lesson, imitation_loss, new_reader, reading_loss

# These were chosen on games held out of the training file.
_WIDTH = 6
_IMITATING_EPOCHS = 6
_READING_EPOCHS = 7
_IMITATION = 10.0
# Groups differ, so the evidence says less of a new one than of those that were learned from.
_TEMPER = 0.93


def train_reader(lessons: list[Lesson], seed: int) -> Tensors:
    """It first learns to predict votes, and only then to tell the true deal."""
    torch.manual_seed(seed)
    chance, weights = Random(seed), new_reader(lessons[0], _WIDTH)
    imitating = partial(imitation_loss, weights)
    reading = partial(reading_loss, weights, imitation=_IMITATION)
    name = f"reader {seed + 1}"
    fit(name, optimiser_for(weights, 6e-3, 0.1), imitating, lessons, _IMITATING_EPOCHS, chance)
    fit(name, optimiser_for(weights, 4e-3, 0.1), reading, lessons, _READING_EPOCHS, chance)
    return weights


def merge(readers: list[Tensors]) -> Weights:
    """One wide reader whose scores are the mean of theirs."""
    names = [name for name in readers[0] if not name.startswith("votes.approval")]
    return as_arrays({name: _merged(name, [each[name] for each in readers]) for name in names})


def _merged(name: str, values: list[Tensor]) -> Tensor:
    if name.startswith("scores"):
        joined = torch.cat(values, dim=1) if name.endswith("weight") else sum(values)
        return _TEMPER * joined / len(values)
    is_side_by_side = name.endswith("weight") and ".first." not in name
    joined = torch.block_diag(*values) if is_side_by_side else torch.cat(values)
    if ".notes." in name or ".leaning." in name:
        # The rows are by reader, case and note, and must be by case first.
        return joined.unflatten(0, (len(values), -1, _WIDTH)).transpose(0, 1).flatten(0, 2)
    return joined
