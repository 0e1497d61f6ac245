"""Count the deals that satisfy a view's constraints.

Ten players can be dealt in 3,628,800 ways. But roles that no constraint tells apart can be grouped,
which with the base box leaves a few thousand arrangements at most.
"""

from bisect import bisect_right
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cache, lru_cache
from itertools import combinations
from math import factorial, perm, prod
from typing import NamedTuple

import numpy as np

from avalon.engine import Role, Said, Side, TeamProposed, Typed, View, VotesShown
from avalon.engine.powers import role_told, roles_imagined, sight_of
from avalon.engine.roles import LANCELOTS
from avalon.inference.arrays import Bools, Floats, Ints, evil_sets_of
from avalon.inference.exact.bounds import AnyOf, Constraint, parts_of
from avalon.inference.exact.constraints import constraints_of, night_constraint, switches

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
    if view.role is None:
        return _counted(view, None, None, constraints)
    deluded = [role for role in view.deck if role.traits.believes]
    twin = next((role for role in deluded if role_told(role, view.deck) is view.role), None)
    if twin is None:
        return _counted(view, view.role, night_constraint(view), constraints)

    # The viewer may be the deluded role, and then the night showed nothing true.
    as_twin = _counted(view, twin, None, constraints)
    if view.role not in view.deck:
        return as_twin
    as_told = _counted(view, view.role, night_constraint(view), constraints)
    # A deal includes the twin's delusion. That is free if the viewer is not the twin.
    deals = as_told.deals * _delusions(twin, view)
    return Possibilities(
        np.hstack([as_told.evil_set, as_twin.evil_set]),
        np.hstack([as_told.merlin, as_twin.merlin]),
        as_told.moments,
        np.hstack([deals, as_twin.deals]),
    )


def _delusions(deluded: Role, view: View) -> int:
    """How many different nights this role can be shown."""
    known = sight_of(role_told(deluded, view.deck), view.options).known
    looks = [role if role in known else None for role in roles_imagined(deluded, view.setup)]
    return perm(view.players - 1, len(looks)) // _repeats(looks)


def _counted(
    view: View, own: Role | None, night: Constraint | None, constraints: list[Constraint | AnyOf]
) -> Possibilities:
    """The deals in which the viewer has the role `own`."""
    have_swapped = bool(switches(view))
    parts = [part for constraint in constraints for part in parts_of(constraint)]
    groups = _role_groups(view, own, [night, *parts] if night else parts, have_swapped)
    dealt, stand_ins = _dealt(view, own, groups)
    each_stands_for = prod(factorial(len(roles)) // _repeats(roles) for roles in groups)

    if night:
        dealt = dealt[_fits(night, dealt, stand_ins)]
    codes, possibility = np.unique(_codes(dealt, stand_ins, have_swapped), return_inverse=True)
    counts = [np.bincount(possibility)]
    for constraint in constraints:
        fitting = _fits(constraint, dealt, stand_ins)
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


def _role_groups(
    view: View, own: Role | None, constraints: list[Constraint], have_swapped: bool
) -> list[list[Role]]:
    """The other seats' roles, in groups that nothing tells apart."""
    others = list(view.deck)
    if own:
        others.remove(own)
    groups = defaultdict(list)
    for role in others:
        bounds = tuple(
            by_role[role] for constraint in constraints for by_role in constraint.bounds.values()
        )
        signature = role.side, role.is_merlin, have_swapped and role in LANCELOTS, bounds
        groups[signature].append(role)
    return list(groups.values())


def _repeats(roles: Sequence[Role | None]) -> int:
    return prod(map(factorial, Counter(roles).values()))


def _dealt(view: View, own: Role | None, groups: list[list[Role]]) -> tuple[Ints, list[Role]]:
    """Every arrangement of the groups by seat, as indexes into a list of one role from each."""
    dealt = _arrangements(tuple(map(len, groups)))
    stand_ins = [roles[0] for roles in groups]
    if view.seat is None or own is None:
        return dealt, stand_ins
    return np.insert(dealt, view.seat, len(groups), axis=1), [*stand_ins, own]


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


def _fits(constraint: Constraint | AnyOf, dealt: Ints, stand_ins: list[Role]) -> Bools:
    if isinstance(constraint, AnyOf):
        ways = [[_fits(part, dealt, stand_ins) for part in way] for way in constraint.ways]
        return np.asarray(np.all(ways, axis=1).any(axis=0))
    bounds = np.zeros((len(dealt), 2), np.int8)
    for seat, by_role in constraint.bounds.items():
        bounds += np.array([by_role[role] for role in stand_ins], np.int8).take(
            dealt[:, seat], axis=0
        )
    fits: Bools = (bounds[:, 0] <= constraint.most) & (constraint.fewest <= bounds[:, 1])
    return fits


def _codes(dealt: Ints, stand_ins: list[Role], have_swapped: bool) -> Ints:
    """By deal, one number for its evil seats before and after a swap, and for Merlin's seat."""
    evil = np.array([role.side is Side.EVIL for role in stand_ins])
    swapped = evil ^ [have_swapped and role in LANCELOTS for role in stand_ins]
    merlin = np.array([role.is_merlin for role in stand_ins])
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
