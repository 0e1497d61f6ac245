"""Which seats could be the evil ones, going by the rules alone."""

from collections.abc import Iterator
from itertools import combinations

from avalon.engine import DaggerShown, LoyaltySeen, Options, QuestEnded, Role, Side, View
from avalon.engine.roles import BASE_ROLES
from avalon.engine.table import EVIL_COUNT

# Some seats, and the fewest and the most of them that can be evil.
Bound = tuple[frozenset[int], int, int]


def evil_sets(view: View) -> list[frozenset[int]]:
    """Every set of seats that could be evil now."""
    if not _is_base_box(view):
        return _by_counting_deals(view)
    # For the base box this is many times quicker than counting, and the bots ask at every move.
    bounds = list(_bounds(view))
    every_set = map(frozenset, combinations(range(view.players), EVIL_COUNT[view.players]))
    return [
        evil
        for evil in every_set
        if all(fewest <= len(evil & seats) <= most for seats, fewest, most in bounds)
    ]


def _is_base_box(view: View) -> bool:
    options = Options(lady=view.options.lady, targeting=view.options.targeting)
    return view.options == options and set(view.deck).issubset(BASE_ROLES)


def _by_counting_deals(view: View) -> list[frozenset[int]]:
    from avalon.inference.exact.deals import possibilities

    counts = possibilities(view).by_evil_set(view)
    every_set = combinations(range(view.players), EVIL_COUNT[view.players])
    return [frozenset(evil) for evil, count in zip(every_set, counts, strict=True) if count]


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
            yield frozenset(event.team), event.fewest_fails, len(event.team)
        elif isinstance(event, DaggerShown):
            yield _known(event.seat, Side.EVIL)


def _known(seat: int, side: Side | None) -> Bound:
    evil = int(side is Side.EVIL)
    return frozenset({seat}), evil, evil
