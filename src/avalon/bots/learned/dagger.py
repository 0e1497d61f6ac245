"""Whom to name at the end."""

from itertools import combinations
from random import Random

import numpy as np

from avalon.engine import Assassinate, AssassinatePrompt, View
from avalon.inference.arrays import softmax
from avalon.inference.belief import believe
from avalon.inference.judging import Judge

# How much lovers are taken to stand by each other. A judgement: no logged game has them.
_DEVOTION = 1.5


def likeliest_victim(
    judge: Judge, view: View, prompt: AssassinatePrompt, chance: Random
) -> Assassinate:
    belief = believe(view, judge)
    target = max(prompt.targets, key=belief.merlin.__getitem__)
    good = [seat for seat in prompt.targets if belief.evil[seat] < 1]
    if not prompt.pairs:
        return Assassinate(target)

    bonds = np.tanh(judge.reader.read(view).ledger.ties[0] / 3).sum(axis=0)
    fits = np.log(np.maximum(1 - np.add(belief.evil, belief.merlin), 1e-9))
    pairs = list(combinations(good, 2))
    odds = [_DEVOTION * (bonds[a, b] + bonds[b, a]) + fits[a] + fits[b] for a, b in pairs]
    chances = softmax(np.array(odds))
    if chances.max() > belief.merlin[target]:
        return Assassinate(*pairs[chances.argmax()])
    return Assassinate(target)


def plausible_victim(view: View, prompt: AssassinatePrompt, chance: Random) -> Assassinate:
    """Each seat as often as it is likely to be Merlin, which hits about as often as people do."""
    merlin = believe(view).merlin
    [target] = chance.choices(prompt.targets, [merlin[seat] for seat in prompt.targets])
    return Assassinate(target)
