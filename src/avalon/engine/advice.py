"""Decks that work, and remarks on those that are legal but odd."""

from collections.abc import Mapping
from typing import Literal

from avalon.engine.roles import Role, Side
from avalon.engine.setup import Setup

Remark = Literal[
    "no_merlin",
    "percival_without_merlin",
    "mordred_without_merlin",
    "morgana_without_percival",
    "percival_unopposed",
    "dagger_without_assassin",
    "many_specials",
    "lady_at_small_table",
]

_CLASSIC = (Role.MERLIN, Role.PERCIVAL, Role.ASSASSIN, Role.MORGANA)

RECOMMENDED_ROLES: Mapping[int, tuple[Role, ...]] = {
    5: _CLASSIC,
    6: _CLASSIC,
    7: (*_CLASSIC, Role.OBERON),
    8: _CLASSIC,
    9: (*_CLASSIC, Role.MORDRED),
    10: (*_CLASSIC, Role.MORDRED, Role.OBERON),
}

HELPS: Mapping[Role, Side] = {
    Role.PERCIVAL: Side.GOOD,
    Role.OBERON: Side.GOOD,
    Role.MORGANA: Side.EVIL,
    Role.MORDRED: Side.EVIL,
}

_LADY_SUITS_FROM = 7


def tilt(setup: Setup) -> Side | None:
    """The side that more of the extras help, compared with the default deck."""
    helped = [HELPS[role] for role in setup.deck if role in HELPS]
    if setup.options.lady:
        helped.append(Side.GOOD)
    lead = helped.count(Side.GOOD) - helped.count(Side.EVIL)
    if lead == 0:
        return None
    return Side.GOOD if lead > 0 else Side.EVIL


def remarks(setup: Setup) -> tuple[Remark, ...]:
    deck = set(setup.deck)
    merlin = Role.MERLIN in deck
    percival = Role.PERCIVAL in deck
    opposed = bool(deck & {Role.MORDRED, Role.MORGANA})
    extras = deck & HELPS.keys()
    applies: dict[Remark, bool] = {
        "no_merlin": not merlin,
        "percival_without_merlin": percival and not merlin,
        "mordred_without_merlin": Role.MORDRED in deck and not merlin,
        "morgana_without_percival": Role.MORGANA in deck and not percival,
        "percival_unopposed": percival and setup.players == 5 and not opposed,
        "dagger_without_assassin": merlin and Role.ASSASSIN not in deck,
        "many_specials": len(extras) > 1,
        "lady_at_small_table": setup.options.lady and setup.players < _LADY_SUITS_FROM,
    }
    return tuple(remark for remark, holds in applies.items() if holds)
