"""Decks that work, and remarks on those that are legal but odd."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal

from avalon.engine.piles import plot_pile
from avalon.engine.powers import SHOWS
from avalon.engine.roles import Role, Side
from avalon.engine.setup import DEFAULT_ROLES, Options, Setup

Remark = Literal[
    "no_merlin",
    "percival_without_merlin",
    "mordred_without_merlin",
    "morgana_without_percival",
    "percival_unopposed",
    "dagger_without_assassin",
    "many_specials",
    "lady_at_small_table",
    "variant_without_lancelots",
    "lancelots_at_small_table",
    "nothing_checks",
    "needs_assassination",
    "king_cancels_fifth",
    "charge_votes_openly",
    "brute_with_targeting",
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


@dataclass(frozen=True)
class Preset:
    """A way into the add-ons, which suits any table of `fewest` players or more."""

    fewest: int
    roles: tuple[Role, ...]
    options: Options = field(default_factory=Options)


PRESETS: Mapping[str, Preset] = {
    "sword": Preset(5, _CLASSIC, Options(excalibur=True)),
    "intrigue": Preset(5, _CLASSIC, Options(plot=True)),
    "lovers": Preset(6, (*DEFAULT_ROLES, Role.MORDRED, Role.TRISTAN, Role.ISOLDE)),
    "two_knights": Preset(7, (*_CLASSIC, Role.GOOD_LANCELOT, Role.EVIL_LANCELOT)),
    "masks": Preset(
        7, (*DEFAULT_ROLES, Role.CLERIC, Role.TROUBLEMAKER, Role.TRICKSTER), Options(lady=True)
    ),
}

# Against the servant or minion that each takes the place of. The Lancelots cut both ways.
HELPS: Mapping[Role, Side] = {
    Role.PERCIVAL: Side.GOOD,
    Role.OBERON: Side.GOOD,
    Role.MORGANA: Side.EVIL,
    Role.MORDRED: Side.EVIL,
    Role.CLERIC: Side.GOOD,
    Role.TROUBLEMAKER: Side.EVIL,
    Role.UNTRUSTWORTHY_SERVANT: Side.EVIL,
    Role.TRICKSTER: Side.EVIL,
    Role.LUNATIC: Side.GOOD,
    Role.BRUTE: Side.GOOD,
    Role.REVEALER: Side.GOOD,
}

_LADY_SUITS_FROM = 7
# With fewer, the evil Lancelot is half of evil.
_LANCELOTS_SUIT_FROM = 7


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
    applies = _on_the_base_box(setup) | _on_add_ons(setup)
    return tuple(remark for remark, holds in applies.items() if holds)


def _on_the_base_box(setup: Setup) -> dict[Remark, bool]:
    deck = set(setup.deck)
    merlin = Role.MERLIN in deck
    percival = Role.PERCIVAL in deck
    opposed = bool(deck & {Role.MORDRED, Role.MORGANA})
    extras = deck & HELPS.keys()
    return {
        "no_merlin": not merlin,
        "percival_without_merlin": percival and not merlin,
        "mordred_without_merlin": Role.MORDRED in deck and not merlin,
        "morgana_without_percival": Role.MORGANA in deck and not percival,
        "percival_unopposed": percival and setup.players == 5 and not opposed,
        "dagger_without_assassin": merlin and Role.ASSASSIN not in deck,
        "many_specials": len(extras) > 1,
        "lady_at_small_table": setup.options.lady and setup.players < _LADY_SUITS_FROM,
    }


def _on_add_ons(setup: Setup) -> dict[Remark, bool]:
    deck, options = set(setup.deck), setup.options
    lancelots = Role.GOOD_LANCELOT in deck
    checks = options.lady or Role.CLERIC in deck or "are_you_the_one" in plot_pile(setup)
    acts_at_the_end = options.show_evil or bool(deck & {Role.TRISTAN, Role.UNTRUSTWORTHY_SERVANT})
    return {
        "variant_without_lancelots": options.lancelot != 1 and not lancelots,
        "lancelots_at_small_table": lancelots and setup.players < _LANCELOTS_SUIT_FROM,
        "nothing_checks": bool(deck & SHOWS.keys()) and not checks,
        "needs_assassination": acts_at_the_end and Role.MERLIN not in deck,
        "king_cancels_fifth": options.plot and options.no_fifth_vote,
        "charge_votes_openly": options.plot and options.secret_votes,
        "brute_with_targeting": Role.BRUTE in deck and options.targeting,
    }
