"""Count the deals that satisfy a view's constraints.

Ten players can be dealt in 3,628,800 ways. But roles that no constraint tells apart can be grouped,
which with the base box leaves a few thousand arrangements at most.
"""

from bisect import bisect_right
from collections import Counter, defaultdict
from dataclasses import dataclass, field
from functools import cache, lru_cache
from itertools import combinations
from math import factorial, prod
from typing import NamedTuple

import numpy as np

from avalon.engine import Role, Said, Side, TeamProposed, Typed, View, VotesShown
from avalon.engine.roles import LANCELOTS
from avalon.inference.arrays import Bools, Floats, Ints, evil_sets_of
from avalon.inference.exact.bounds import Constraint
from avalon.inference.exact.constraints import constraints_of, switches

_RULES_NOTHING_OUT = (Said, Typed, TeamProposed, VotesShown)


class Possibilities(NamedTuple):
    """Every hypothesis, an evil set with Merlin's seat, and how many deals stand behind it."""

    # An index into `evil_sets_of`, by whether the Lancelots have swapped and by hypothesis.
    evil_set: Ints
    # By hypothesis. Without Merlin it is seat 0.
    merlin: Ints
    # The moments that brought a constraint, from 0; and the deals left, by moment and hypothesis.
    moments: list[int]
    deals: Floats

    def deals_at(self, moment: int) -> Floats:
        deals: Floats = self.deals[bisect_right(self.moments, moment) - 1]
        return deals

    def by_evil_set(self, view: View) -> Floats:
        """How many deals are left in which each set is evil now."""
        evil_now = self.evil_set[len(switches(view)) % 2]
        deals = np.bincount(evil_now, self.deals[-1], len(evil_sets_of(view.players)))
        return deals.astype(float)


def possibilities(view: View) -> Possibilities:
    constraints = list(constraints_of(view))
    have_swapped = bool(switches(view))
    groups = _role_groups(view, constraints, have_swapped)
    dealt, stand_ins = _dealt(view, groups)
    each_stands_for = prod(factorial(len(roles)) // _repeats(roles) for roles in groups)

    if view.role:
        dealt = dealt[_fitting(constraints.pop(0), dealt, stand_ins)]
    codes, possibility = np.unique(_codes(dealt, stand_ins, have_swapped), return_inverse=True)
    counts = [np.bincount(possibility)]
    for constraint in constraints:
        fitting = _fitting(constraint, dealt, stand_ins)
        dealt, possibility = dealt[fitting], possibility[fitting]
        counts.append(np.bincount(possibility, minlength=len(codes)))

    first, swapped, merlin = np.unravel_index(codes, (1024, 1024, 16))
    evil_set = _set_numbers(view.players)[np.stack([first, swapped])]
    moments = [0, *(constraint.moment for constraint in constraints)]
    return Possibilities(evil_set, merlin, moments, np.array(counts, float) * each_stands_for)


class DealsLeft(NamedTuple):
    """What a view allows as it stands. The arrays are shared, so do not change them."""

    # How many deals are left in which each set is evil.
    by_evil_set: Floats
    # By seat.
    could_be_merlin: Bools


@dataclass(frozen=True)
class _Knowledge:
    """A view that compares equal to another if the two allow the same deals."""

    facts: tuple[object, ...]
    view: View = field(compare=False)


def deals_left(view: View) -> DealsLeft:
    """It is cached, because a bot asks at every line and vote, and those rule nothing out."""
    events = tuple(event for event in view.history if not isinstance(event, _RULES_NOTHING_OUT))
    under_way = None if view.phase == "vote" else view.quest
    hand = view.seat, view.role, view.sees, view.secrets
    return _deals_left(_Knowledge((view.deck, view.options, hand, events, under_way), view))


@lru_cache(maxsize=1024)
def _deals_left(knowledge: _Knowledge) -> DealsLeft:
    view = knowledge.view
    possible = possibilities(view)
    could_be_merlin = np.bincount(possible.merlin, possible.deals[-1], view.players) > 0
    return DealsLeft(possible.by_evil_set(view), could_be_merlin)


def _role_groups(view: View, constraints: list[Constraint], have_swapped: bool) -> list[list[Role]]:
    """The other seats' roles, in groups that nothing tells apart."""
    others = list(view.deck)
    if view.role:
        others.remove(view.role)
    groups = defaultdict(list)
    for role in others:
        bounds = tuple(
            by_role[role] for constraint in constraints for by_role in constraint.bounds.values()
        )
        signature = role.side, role is Role.MERLIN, have_swapped and role in LANCELOTS, bounds
        groups[signature].append(role)
    return list(groups.values())


def _repeats(roles: list[Role]) -> int:
    return prod(map(factorial, Counter(roles).values()))


def _dealt(view: View, groups: list[list[Role]]) -> tuple[Ints, list[Role]]:
    """Every arrangement of the groups by seat, as indexes into a list of one role from each."""
    dealt = _arrangements(tuple(map(len, groups)))
    stand_ins = [roles[0] for roles in groups]
    if view.seat is None or view.role is None:
        return dealt, stand_ins
    return np.insert(dealt, view.seat, len(groups), axis=1), [*stand_ins, view.role]


@lru_cache(maxsize=32)
def _arrangements(sizes: tuple[int, ...]) -> Ints:
    """Seat each group in turn, in every way that the seats still free allow."""
    dealt = np.full((1, sum(sizes)), -1, np.int8)
    for group, size in enumerate(sizes):
        free = np.nonzero(dealt < 0)[1].reshape(len(dealt), -1)
        ways = np.array(list(combinations(range(free.shape[1]), size)))
        dealt = np.repeat(dealt, len(ways), axis=0)
        np.put_along_axis(dealt, free[:, ways].reshape(-1, size), group, axis=1)
    return dealt


def _fitting(constraint: Constraint, dealt: Ints, stand_ins: list[Role]) -> Ints:
    bounds = np.zeros((len(dealt), 2), np.int8)
    for seat, by_role in constraint.bounds.items():
        bounds += np.array([by_role[role] for role in stand_ins], np.int8).take(
            dealt[:, seat], axis=0
        )
    return np.flatnonzero((bounds[:, 0] <= constraint.most) & (constraint.fewest <= bounds[:, 1]))


def _codes(dealt: Ints, stand_ins: list[Role], have_swapped: bool) -> Ints:
    """By deal, one number for its evil seats before and after a swap, and for Merlin's seat."""
    evil = np.array([role.side is Side.EVIL for role in stand_ins])
    swapped = evil ^ [have_swapped and role in LANCELOTS for role in stand_ins]
    merlin = np.array([role is Role.MERLIN for role in stand_ins])
    codes = np.zeros(len(dealt), int)
    for seat, column in enumerate(dealt.T):
        codes += (((1024 * evil + swapped) << seat) * 16 + merlin * seat).take(column)
    return codes


@cache
def _set_numbers(players: int) -> Ints:
    """By a set's seats as bits: its index in `evil_sets_of`."""
    bits = evil_sets_of(players).astype(int) @ (1 << np.arange(players))
    numbers = np.zeros(1 << players, int)
    numbers[bits] = np.arange(len(bits))
    return numbers
