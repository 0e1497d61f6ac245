"""Score a seat's beliefs against the truth, beside our inference and the exact logic."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from math import log
from statistics import fmean

import numpy as np

from avalon.bots.models.replies import Chances
from avalon.engine import GameEnded, Side, View
from avalon.inference.arrays import evil_sets_of
from avalon.inference.belief import believe
from avalon.inference.exact.deals import possibilities
from avalon.lab.arena.measures import Compared, Probe

# No chance counts as less than this. Otherwise one wrong certainty would make the mean infinite.
LEAST_CHANCE = 0.001


def before_the_reveal(view: View) -> View:
    """The view without the end of the game, which shows everyone's role."""
    history = tuple(event for event in view.history if not isinstance(event, GameEnded))
    return replace(view, history=history, winner=None, reason=None)


def score(view: View, given: Chances, sides: Sequence[Side | None], merlin: int | None) -> Probe:
    """`sides` and `merlin` are the truth."""
    assert view.seat is not None
    inferred = believe(view)
    answers = (given, Chances(inferred.evil, inferred.merlin), exact_chances(view))
    is_evil = [side is Side.EVIL for side in sides]
    others = view.others(view.seat)

    def evil_loss(chances: Chances) -> float:
        of_truth = (chances.evil[s] if is_evil[s] else 1 - chances.evil[s] for s in others)
        return fmean(map(_log_loss, of_truth))

    def merlin_loss(chances: Chances) -> float:
        assert merlin is not None
        total = sum(chances.merlin[seat] for seat in others)
        return _log_loss(chances.merlin[merlin] / total if total else 1 / len(others))

    def accuracy(chances: Chances) -> float:
        # As AvalonBench has it: over every seat, one's own too, and even odds count as good.
        pairs = zip(chances.evil, is_evil, strict=True)
        return fmean((chance > 0.5) == evil for chance, evil in pairs)

    def compared(measure: Callable[[Chances], float]) -> Compared[float]:
        return Compared(*(round(measure(each), 5) for each in answers))

    about_merlin = None if merlin in (None, view.seat) else compared(merlin_loss)
    return Probe(view.seat, view.round - 1, compared(evil_loss), about_merlin, compared(accuracy))


def exact_chances(view: View) -> Chances:
    """What the rules alone allow: every deal that fits the view is as likely as the next."""
    possible = possibilities(view)
    deals = possible.deals[-1]
    evil = possible.by_evil_set(view) @ evil_sets_of(view.players) / deals.sum()
    merlin = np.bincount(possible.merlin, deals, view.players) / deals.sum()
    return Chances(evil.tolist(), merlin.tolist())


def _log_loss(chance_of_the_truth: float) -> float:
    return log(1 / max(chance_of_the_truth, LEAST_CHANCE))
