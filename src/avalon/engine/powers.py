"""What a role sees, plays and shows under a game's options, worked out from its traits.

All of this is public knowledge, so the rules and the inference both go by these functions.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import lru_cache

from avalon.engine.roles import Role
from avalon.engine.setup import Options, Setup
from avalon.engine.traits import SUCCESS, Card, RoleTraits, Side


@dataclass(frozen=True)
class Sight:
    """The roles whose players are shown to someone at night, by what they are shown as."""

    evil: frozenset[Role]
    merlin: frozenset[Role]
    # Shown as the very role that they are.
    known: frozenset[Role]
    lancelots: frozenset[Role] = frozenset()


def traits_of(role: Role, options: Options) -> RoleTraits:
    traits = role.traits
    for (option, value), changes in role.traits.with_option.items():
        if getattr(options, option) == value:
            traits = replace(traits, **changes)
    return traits


@lru_cache(maxsize=1024)
def sight_of(role: Role, options: Options) -> Sight:
    own = traits_of(role, options)
    shown = frozenset(other for other in Role if own.wakes_as in traits_of(other, options).seen_by)
    known = frozenset(map(Role, own.knows))
    if own.sees_roles:
        known |= shown
    if own.wakes_as == "evil":
        known |= {other for other in shown if traits_of(other, options).known_to_evil}
    known_evil = frozenset(other for other in known if other.side is Side.EVIL)
    if own.wakes_as == "percival":
        return Sight(evil=known_evil, merlin=shown, known=known)
    if own.wakes_as == "guinevere":
        return Sight(evil=known_evil, merlin=frozenset(), known=known, lancelots=shown)
    return Sight(evil=shown | known_evil, merlin=frozenset(), known=known)


def role_told(role: Role, deck: Sequence[Role]) -> Role:
    """The role that this one's player is told they have."""
    believed = role.traits.believes
    if believed is None:
        return role
    return next((other for other in deck if other.counts_as(believed)), Role(believed))


def roles_imagined(deluded: Role, setup: Setup) -> list[Role]:
    """The roles that the night pretends to show a deluded player, in the order of the deck."""
    told = role_told(deluded, setup.deck)
    sight = sight_of(told, setup.options)
    shown = [role for role in setup.deck if role in sight.evil and role is not told]
    # A false traitor with no real one to copy takes another's place, so evil's number adds up.
    return shown[:-1] if told.side is Side.EVIL and told not in setup.deck else shown


@lru_cache(maxsize=1024)
def cards_allowed(role: Role, side: Side, quest: int, options: Options) -> tuple[Card, ...]:
    """What this role, now on this side, may play on this quest."""
    traits = traits_of(role, options)
    if side is Side.EVIL and quest <= traits.last_fail:
        return traits.cards
    return tuple(card for card in traits.cards if card.success) or (SUCCESS,)


def sides_shown(role: Role, side: Side) -> tuple[Side, ...]:
    """What this role, now on this side, may show to a check."""
    return role.traits.shows or (side,)
