"""Each seat's probability of being evil or Merlin, from all the evidence in a view."""

from bisect import bisect_right
from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from avalon.engine import Side, View
from avalon.engine.roles import has_merlin
from avalon.engine.rules.untrustworthy import RecruitNamed
from avalon.engine.talk import phrases_in
from avalon.inference.arrays import Floats, Ints, evil_sets_of, softmax
from avalon.inference.exact.constraints import switches
from avalon.inference.exact.deals import possibilities
from avalon.inference.learned.belief_model import HUMAN_MODEL, BeliefModel, OddsTimeline
from avalon.inference.talk_evidence import talk_evidence

# The probability that is spread evenly over the legal deals, so that none of them gets zero.
_SMOOTHING = 1e-4


@dataclass(frozen=True)
class Belief:
    """By seat. A probability is exactly 0 or 1 only where the rules leave no doubt."""

    # The chance of being evil now, which is not always the side that was dealt.
    evil: tuple[float, ...]
    merlin: tuple[float, ...]
    # The seat's side, where it is certain.
    certain: tuple[Side | None, ...]
    # How many deals the rules allow.
    deals: int


def believe(view: View, model: BeliefModel = HUMAN_MODEL) -> Belief:
    """The belief as the view stands. The roles shown at the end, and the result, are ignored."""
    [belief] = beliefs(view, [len(view.history)], model)
    return belief


def beliefs(
    view: View, moments: list[int] | None = None, model: BeliefModel = HUMAN_MODEL
) -> list[Belief]:
    """The belief after each of these numbers of events; by default, after every number."""
    when = range(len(view.history) + 1) if moments is None else moments
    posterior = _Posterior(view, model, one_moment=len(when) == 1)
    return [posterior.belief(moment) for moment in when]


class _Posterior:
    def __init__(self, view: View, model: BeliefModel, one_moment: bool) -> None:
        self._view = view
        self._talk = [at + 1 for at, _ in phrases_in(view.history)]
        self._possible = possibilities(view)
        sets, self._rows = np.unique(self._possible.evil_set, return_inverse=True)
        self._timeline = OddsTimeline(model, view, sets, one_moment)
        self._switches = switches(view)
        self._found: dict[object, Belief] = {}

    def belief(self, moment: int) -> Belief:
        # Many events change nothing, so moments share a cached belief.
        marks = (self._timeline.moments, self._possible.moments, self._switches, self._talk)
        key = tuple(bisect_right(each, moment) for each in marks)
        if key not in self._found:
            self._found[key] = self._compute(moment)
        return self._found[key]

    def _compute(self, moment: int) -> Belief:
        view, possible = self._view, self._possible
        left = np.flatnonzero(possible.deals_at(moment))
        deals, merlin = possible.deals_at(moment)[left], possible.merlin[left]
        odds = np.log(deals)
        # Between two switches of the Lancelots, score the seats that were evil at the time.
        bounds = [0, *(at for at in self._switches if at <= moment), moment]
        for stretch, (start, end) in enumerate(pairwise(bounds)):
            evil_set, rows = possible.evil_set[stretch % 2, left], self._rows[stretch % 2, left]
            odds += self._timeline.odds(end)[rows, merlin]
            if stretch:
                odds -= self._timeline.odds(start)[rows, merlin]
        if self._talk and self._talk[0] <= moment:
            odds = _with_talk(view, moment, odds, evil_set, merlin)
        total = deals.sum()
        chances = (1 - _SMOOTHING) * softmax(odds) + _SMOOTHING * deals / total

        evil = _by_seat(deals, chances, evil_set, evil_sets_of(view.players))
        merlins = _by_seat(deals, chances, merlin, np.eye(view.players))
        for event in view.history[:moment]:
            if isinstance(event, RecruitNamed) and event.found:
                evil[event.target] = 1.0
        certain = tuple({0.0: Side.GOOD, 1.0: Side.EVIL}.get(chance) for chance in evil)
        is_dealt = has_merlin(view.deck)
        return Belief(
            tuple(evil), tuple(each * is_dealt for each in merlins), certain, round(total)
        )


def _with_talk(view: View, moment: int, odds: Floats, evil_set: Ints, merlin: Ints) -> Floats:
    """Add the talk to each hypothesis's log odds."""
    evidence = talk_evidence(view, moment)
    if has_merlin(view.deck):
        # These weights were fitted with the evil set given, so they must not move the sets' odds.
        chances = softmax(odds) + 1e-300
        shift = evidence.for_merlin(view.seat)[evil_set, merlin]
        before, after = (np.bincount(evil_set, each) for each in (chances, chances * np.exp(shift)))
        odds = odds + shift - np.log(after[evil_set] / before[evil_set])
    return odds + evidence.for_sets(view.seat)[evil_set]


def _by_seat(deals: Floats, chances: Floats, rows: Ints, seats: Floats) -> list[float]:
    """Sum the hypotheses' chances for each seat; exactly 0 or 1 where all the deals agree."""
    share, likely = (np.bincount(rows, each, len(seats)) @ seats for each in (deals, chances))
    share = share / deals.sum()
    by_seat: list[float] = np.where((share == 0) | (share == 1), share, likely).tolist()
    return by_seat
