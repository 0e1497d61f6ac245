"""What a view makes certain, and what it makes likely."""

from bisect import bisect_right
from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from avalon.engine import Role, Side, View
from avalon.engine.rules.untrustworthy import RecruitNamed
from avalon.inference.arrays import Floats, Ints, softmax
from avalon.inference.clues import switches
from avalon.inference.exact import possibilities
from avalon.inference.hearsay import hearsay
from avalon.inference.judging import OF_PEOPLE, Judge, Timeline
from avalon.inference.ledger import evil_sets_of

# This much is spread evenly over the deals that the rules allow, so that none of them gets zero.
_DOUBT = 1e-4


@dataclass(frozen=True)
class Belief:
    """By seat. A chance is exactly 0 or 1 only where the rules leave no doubt."""

    # Of being evil now, since some add-ons change sides.
    evil: tuple[float, ...]
    merlin: tuple[float, ...]
    # The seat's side, where it is certain.
    certain: tuple[Side | None, ...]
    # How many deals the rules allow.
    deals: int


def believe(view: View, judge: Judge = OF_PEOPLE) -> Belief:
    """What the view says about the seats. An ending's open cards, and its result, are ignored."""
    [belief] = beliefs(view, [len(view.history)], judge)
    return belief


def beliefs(view: View, moments: list[int] | None = None, judge: Judge = OF_PEOPLE) -> list[Belief]:
    """The belief after each of these numbers of events; by default, after every number."""
    when = range(len(view.history) + 1) if moments is None else moments
    weigher = _Weigher(view, judge, is_brief=len(when) == 1)
    return [weigher.belief(moment) for moment in when]


class _Weigher:
    def __init__(self, view: View, judge: Judge, is_brief: bool) -> None:
        self._view = view
        self._listens = judge.listens
        self._possible = possibilities(view)
        sets, self._rows = np.unique(self._possible.evil_set, return_inverse=True)
        self._timeline = Timeline(judge, view, sets, is_brief)
        self._switches = switches(view)
        self._found: dict[object, Belief] = {}

    def belief(self, moment: int) -> Belief:
        # Most talk and most events of add-ons change nothing, and there may be a great many.
        marks = (self._timeline.moments, self._possible.moments, self._switches)
        news = [bisect_right(each, moment) for each in marks]
        key = moment if self._listens else tuple(news)
        if key not in self._found:
            self._found[key] = self._weigh(moment)
        return self._found[key]

    def _weigh(self, moment: int) -> Belief:
        view, possible = self._view, self._possible
        left = np.flatnonzero(possible.deals_at(moment))
        deals, merlin = possible.deals_at(moment)[left], possible.merlin[left]
        odds = np.log(deals)
        # Each stretch of the game is read for the seats that were evil during it.
        bounds = [0, *(at for at in self._switches if at <= moment), moment]
        for stretch, (start, end) in enumerate(pairwise(bounds)):
            evil_set, rows = possible.evil_set[stretch % 2, left], self._rows[stretch % 2, left]
            odds += self._timeline.odds(end)[rows, merlin]
            if stretch:
                odds -= self._timeline.odds(start)[rows, merlin]
        if self._listens:
            of_sets, of_merlin = hearsay(view, moment)
            odds += of_sets[evil_set] + of_merlin[merlin] * (Role.MERLIN in view.deck)
        total = deals.sum()
        chances = (1 - _DOUBT) * softmax(odds) + _DOUBT * deals / total

        evil = _by_seat(deals, chances, evil_set, evil_sets_of(view.players))
        merlins = _by_seat(deals, chances, merlin, np.eye(view.players))
        for event in view.history[:moment]:
            if isinstance(event, RecruitNamed) and event.found:
                evil[event.target] = 1.0
        certain = tuple({0.0: Side.GOOD, 1.0: Side.EVIL}.get(chance) for chance in evil)
        has_merlin = Role.MERLIN in view.deck
        return Belief(
            tuple(evil), tuple(each * has_merlin for each in merlins), certain, round(total)
        )


def _by_seat(deals: Floats, chances: Floats, rows: Ints, seats: Floats) -> list[float]:
    """Each possibility names a row of `seats`. A chance is made exact if the deals all agree."""
    share, likely = (np.bincount(rows, each, len(seats)) @ seats for each in (deals, chances))
    share = share / deals.sum()
    by_seat: list[float] = np.where((share == 0) | (share == 1), share, likely).tolist()
    return by_seat
