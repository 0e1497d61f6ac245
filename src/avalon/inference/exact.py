"""Counting the deals that fit a view's clues.

Ten players can be dealt in 3,628,800 ways. But roles that no clue tells apart need not be listed
apart, and with the base box that leaves a few thousand ways at most.
"""

from bisect import bisect_right
from collections import Counter, defaultdict
from functools import cache, lru_cache
from itertools import combinations
from math import factorial, prod
from typing import NamedTuple

import numpy as np

from avalon.engine import Role, Side, View
from avalon.engine.roles import LANCELOTS
from avalon.inference.arrays import Floats, Ints
from avalon.inference.clues import Clue, clues_of, switches
from avalon.inference.ledger import evil_sets_of


class Possibilities(NamedTuple):
    """The ways that the sides and Merlin may lie. Sets are indexes into `evil_sets_of`."""

    # By whether the Lancelots have swapped, and by possibility.
    evil_set: Ints
    # By possibility. Without Merlin it is seat 0.
    merlin: Ints
    # The moments at which a clue came, the first being 0; and by those and possibility, its deals.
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
    clues = list(clues_of(view))
    have_swapped = bool(switches(view))
    alike = _alike(view, clues, have_swapped)
    dealt, likes_of = _dealt(view, alike)
    each_stands_for = prod(factorial(len(roles)) // _repeats(roles) for roles in alike)

    if view.role:
        dealt = dealt[_fitting(clues.pop(0), dealt, likes_of)]
    codes, possibility = np.unique(_codes(dealt, likes_of, have_swapped), return_inverse=True)
    counts = [np.bincount(possibility)]
    for clue in clues:
        fitting = _fitting(clue, dealt, likes_of)
        dealt, possibility = dealt[fitting], possibility[fitting]
        counts.append(np.bincount(possibility, minlength=len(codes)))

    first, swapped, merlin = np.unravel_index(codes, (1024, 1024, 16))
    evil_set = _set_numbers(view.players)[np.stack([first, swapped])]
    moments = [0, *(clue.moment for clue in clues)]
    return Possibilities(evil_set, merlin, moments, np.array(counts, float) * each_stands_for)


def _alike(view: View, clues: list[Clue], have_swapped: bool) -> list[list[Role]]:
    """The other seats' roles, in groups that nothing tells apart."""
    others = list(view.deck)
    if view.role:
        others.remove(view.role)
    groups = defaultdict(list)
    for role in others:
        shares = tuple(share[role] for clue in clues for share in clue.shares.values())
        marks = role.side, role is Role.MERLIN, have_swapped and role in LANCELOTS, shares
        groups[marks].append(role)
    return list(groups.values())


def _repeats(roles: list[Role]) -> int:
    return prod(map(factorial, Counter(roles).values()))


def _dealt(view: View, alike: list[list[Role]]) -> tuple[Ints, list[Role]]:
    """By deal and seat, an index into the list, which has one role from each group."""
    dealt = _arrangements(tuple(map(len, alike)))
    likes_of = [roles[0] for roles in alike]
    if view.seat is None or view.role is None:
        return dealt, likes_of
    return np.insert(dealt, view.seat, len(alike), axis=1), [*likes_of, view.role]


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


def _fitting(clue: Clue, dealt: Ints, likes_of: list[Role]) -> Ints:
    bounds = np.zeros((len(dealt), 2), np.int8)
    for seat, share in clue.shares.items():
        bounds += np.array([share[role] for role in likes_of], np.int8).take(dealt[:, seat], axis=0)
    return np.flatnonzero((bounds[:, 0] <= clue.total) & (clue.total <= bounds[:, 1]))


def _codes(dealt: Ints, likes_of: list[Role], have_swapped: bool) -> Ints:
    """By deal, one number for its evil seats before and after a swap, and for Merlin's seat."""
    evil = np.array([role.side is Side.EVIL for role in likes_of])
    swapped = evil ^ [have_swapped and role in LANCELOTS for role in likes_of]
    merlin = np.array([role is Role.MERLIN for role in likes_of])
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
