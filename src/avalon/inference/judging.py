"""The odds of each evil set and Merlin: a reader's, with a second opinion from a clone."""

from bisect import bisect_right
from collections.abc import Callable
from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from avalon.engine import Role, Setup, View
from avalon.engine.roles import BASE_ROLES
from avalon.inference.arrays import Floats, Ints, softmax
from avalon.inference.entries import Entry, entries_of
from avalon.inference.following import Reader
from avalon.inference.layers import Weights, shipped
from avalon.inference.ledger import evil_sets_of
from avalon.inference.viewpoints import Candidates, Viewpoints

_FEW_SETS = 10


@dataclass(frozen=True)
class Judge:
    reader: Reader
    clone: Callable[[], Weights]
    # How much the reader's and the clone's log odds count, where there are both.
    on_sides: tuple[float, float]
    on_merlin: tuple[float, float]
    # Whether the set phrases count.
    listens: bool = False
    # The clone is asked about decks that hold any of these, and no add-on's role.
    asks_about: frozenset[Role] = frozenset({Role.MERLIN})


def judge_of_people(network: Callable[[str], Weights]) -> Judge:
    """How much each counts was chosen on games held out of the training file."""
    reader = Reader(lambda: network("reader"))
    return Judge(reader, lambda: network("clone"), on_sides=(0.95, 0.3), on_merlin=(0.35, 0.78))


OF_PEOPLE = judge_of_people(lambda name: shipped("avalon.inference", name))


class Timeline:
    def __init__(self, judge: Judge, view: View, evil_sets: Ints, is_brief: bool) -> None:
        """It answers for these evil sets. It is brief if it will be asked about one moment only."""
        entries = dict(entries_of(view))
        self.moments = list(entries)
        self._judge, self._view, self._evil_sets = judge, view, evil_sets
        self._setup, self._entries = view.setup, tuple(entries.values())
        self._opinion = None
        deck = set(view.deck)
        if Role.MERLIN in deck and deck & judge.asks_about and deck.issubset(BASE_ROLES):
            game = judge, self._setup, self._entries
            is_quicker_alone = is_brief and len(evil_sets) <= _FEW_SETS
            viewpoints, odds = _opinion(*game, evil_sets) if is_quicker_alone else _shared(*game)
            candidates = Candidates(viewpoints, view, evil_sets_of(view.players)[evil_sets])
            self._opinion = candidates, odds

    def odds(self, moment: int) -> Floats:
        """By evil set and Merlin's seat, as log odds."""
        asked, count = self._evil_sets, bisect_right(self.moments, moment)
        reading = self._judge.reader.after(self._setup, self._entries[:count])
        sets, chances = (each[0, asked] for each in reading.chances())
        merlin = np.log(chances.astype(float) + 1e-30) * (Role.MERLIN in self._view.deck)
        if self._opinion:
            candidates, of_viewpoints = self._opinion
            ways = candidates.odds(of_viewpoints[count]) + 1e-200
            sets = _weighed(self._judge.on_sides, sets, np.log(ways.sum(axis=1)))
            merlin = np.log(softmax(_weighed(self._judge.on_merlin, merlin, np.log(ways))) + 1e-30)
        odds: Floats = (sets + reading.ledger.penalty[0, asked])[:, None] + merlin
        return odds


def _weighed(shares: tuple[float, float], readers: Floats, clones: Floats) -> Floats:
    return shares[0] * readers + shares[1] * clones


def _opinion(
    judge: Judge, setup: Setup, entries: tuple[Entry, ...], evil_sets: Ints | None = None
) -> tuple[Viewpoints, list[Floats]]:
    viewpoints = Viewpoints(setup.deck, evil_sets)
    readings = (judge.reader.after(setup, entries[: count + 1]) for count in range(len(entries)))
    steps = [(entry, each.ledger) for entry, each in zip(entries, readings, strict=True)]
    return viewpoints, list(viewpoints.follow(judge.clone(), steps))


_shared = lru_cache(maxsize=4)(_opinion)
