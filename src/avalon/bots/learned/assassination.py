"""Choose whom to name with the dagger."""

from itertools import combinations
from random import Random

import numpy as np

from avalon.engine import Assassinate, AssassinatePrompt, View
from avalon.inference.arrays import softmax
from avalon.inference.belief import believe
from avalon.inference.learned.belief_model import BeliefModel

# How strongly the lovers are assumed to back each other. Set by hand: no logged game has them.
_AFFINITY_WEIGHT = 1.5


def likeliest_target(
    model: BeliefModel, view: View, prompt: AssassinatePrompt, rng: Random
) -> Assassinate:
    belief = believe(view, model)
    target = max(prompt.targets, key=belief.merlin.__getitem__)
    good = [seat for seat in prompt.targets if belief.evil[seat] < 1]
    if not prompt.pairs:
        return Assassinate(target)

    closeness = np.tanh(model.network.read(view).history.affinity[0] / 3).sum(axis=0)
    fits = np.log(np.maximum(1 - np.add(belief.evil, belief.merlin), 1e-9))
    pairs = list(combinations(good, 2))
    odds = [
        _AFFINITY_WEIGHT * (closeness[a, b] + closeness[b, a]) + fits[a] + fits[b] for a, b in pairs
    ]
    chances = softmax(np.array(odds))
    if chances.max() > belief.merlin[target]:
        return Assassinate(*pairs[chances.argmax()])
    return Assassinate(target)


def sampled_target(view: View, prompt: AssassinatePrompt, rng: Random) -> Assassinate:
    """Draw a seat by its chance of being Merlin, which hits about as often as people do."""
    merlin = believe(view).merlin
    [target] = rng.choices(prompt.targets, [merlin[seat] for seat in prompt.targets])
    return Assassinate(target)
