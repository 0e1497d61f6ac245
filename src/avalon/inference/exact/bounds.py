"""The forms that a constraint on a deal takes."""

from collections.abc import Callable, Iterable, Mapping
from typing import NamedTuple

from avalon.engine import Role

# By role: the fewest and the most that a seat adds to a count, if it has that role.
Bounds = Mapping[Role, tuple[int, int]]


class Constraint(NamedTuple):
    """A deal fits if its seats' contributions can add up to between `fewest` and `most`.

    For a quest that may be the number of fails. For a fact about one seat the sum is 0, and a role
    that contradicts the fact contributes at least 1.
    """

    moment: int
    bounds: Mapping[int, Bounds]
    fewest: int = 0
    most: int = 0


class AnyOf(NamedTuple):
    """A deal fits if it fits all the constraints of at least one of these ways."""

    moment: int
    ways: tuple[tuple[Constraint, ...], ...]


def parts_of(constraint: Constraint | AnyOf) -> list[Constraint]:
    if isinstance(constraint, AnyOf):
        return [part for way in constraint.ways for part in way]
    return [constraint]


def only(moment: int, seat: int, roles: Iterable[Role], fits: Callable[[Role], bool]) -> Constraint:
    """The seat's role is one of those that fit."""
    return Constraint(moment, {seat: {role: (int(not fits(role)), 1) for role in roles}})
