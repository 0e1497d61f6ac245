"""Which seats could be the evil ones, going by the rules alone."""

from collections.abc import Iterator
from itertools import combinations

from avalon.engine import DaggerShown, LoyaltySeen, QuestEnded, Role, Side, View
from avalon.engine.table import EVIL_COUNT

# Of these seats, at least and at most so many are evil.
Bound = tuple[frozenset[int], int, int]


def evil_sets(view: View) -> list[frozenset[int]]:
    """Every set of evil seats that fits the night, the fail counts, the Lady and the dagger."""
    bounds = list(_bounds(view))
    every_set = map(frozenset, combinations(range(view.players), EVIL_COUNT[view.players]))
    return [
        evil
        for evil in every_set
        if all(fewest <= len(evil & seats) <= most for seats, fewest, most in bounds)
    ]


def _bounds(view: View) -> Iterator[Bound]:
    if view.seat is not None:
        yield _known(view.seat, view.side)
    for seat in view.sees.evil:
        yield _known(seat, Side.EVIL)
    if view.sees.merlin:
        impostors = int(Role.MORGANA in view.deck)
        yield frozenset(view.sees.merlin), impostors, impostors
    for secret in view.secrets:
        if isinstance(secret, LoyaltySeen):
            yield _known(secret.target, secret.side)
    for event in view.history:
        if isinstance(event, QuestEnded):
            yield frozenset(event.team), event.fails, len(event.team)
        elif isinstance(event, DaggerShown):
            yield _known(event.seat, Side.EVIL)


def _known(seat: int, side: Side | None) -> Bound:
    evil = int(side is Side.EVIL)
    return frozenset({seat}), evil, evil
