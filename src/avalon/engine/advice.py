"""Advice for the lobby: decks that work well, and remarks on those that are legal but odd."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, Literal, get_args

from avalon.engine.piles import plot_pile
from avalon.engine.roles import Role
from avalon.engine.setup import DEFAULT_ROLES, OPTION_TRAITS, Options, Setup, options_on
from avalon.engine.traits import Advice, Side, Traits

# The messages `remark.NAME`, in the order that the lobby shows them.
Remark = Literal[
    "no_merlin",
    "percival_without_merlin",
    "mordred_without_merlin",
    "morgana_without_percival",
    "melron_without_merlin",
    "moregano_without_morgana",
    "percival_unopposed",
    "dagger_without_assassin",
    "many_specials",
    "lady_at_small_table",
    "variant_without_lancelots",
    "option_without_role",
    "lancelots_at_small_table",
    "role_at_small_table",
    "trapper_at_small_table",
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
    """A ready-made game with add-ons, for any table of `fewest` players or more."""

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
    "sorcery": Preset(7, (*_CLASSIC, Role.GOOD_SORCERER, Role.EVIL_SORCERER)),
    "rogues": Preset(6, (*DEFAULT_ROLES, Role.GOOD_ROGUE, Role.EVIL_ROGUE)),
    "messengers": Preset(
        7, (*DEFAULT_ROLES, Role.SENIOR_MESSENGER, Role.JUNIOR_MESSENGER, Role.EVIL_MESSENGER)
    ),
    "delusions": Preset(7, (*_CLASSIC, Role.MELRON, Role.MOREGANO), Options(ref_of_the_rain=True)),
}


def tilt(setup: Setup) -> Side | None:
    """The side that more of the roles and options help, compared with the default deck."""
    helped = [traits.helps for traits in _traits_in(setup)]
    lead = helped.count(Side.GOOD) - helped.count(Side.EVIL)
    if lead == 0:
        return None
    return Side.GOOD if lead > 0 else Side.EVIL


def remarks(setup: Setup) -> tuple[Remark, ...]:
    in_play = _traits_in(setup)
    declared = (advice for traits in in_play for advice in traits.advice)
    found: set[Any] = {advice.remark for advice in declared if _applies(advice, setup)}
    if not setup.has("merlin"):
        found.add("no_merlin")
    if sum(role.traits.helps is not None for role in setup.deck) > 1:
        found.add("many_specials")
    varied = (traits.of_role for traits in in_play if traits.of_role and not traits.advice)
    if not all(map(setup.has, varied)):
        found.add("option_without_role")
    checks = any(traits.gives_checks for traits in in_play) or "are_you_the_one" in plot_pile(setup)
    if any(role.traits.shows for role in setup.deck) and not checks:
        found.add("nothing_checks")
    return tuple(sorted(found, key=get_args(Remark).index))


def _traits_in(setup: Setup) -> list[Traits]:
    options = (OPTION_TRAITS[name] for name in options_on(setup.options))
    return [*(role.traits for role in setup.deck), *options]


def _applies(advice: Advice, setup: Setup) -> bool:
    if advice.below is not None and setup.players >= advice.below:
        return False
    return all(map(setup.has, advice.alongside)) and not any(map(setup.has, advice.without))
