"""The characters, and what each sees at night."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from enum import StrEnum

from avalon.engine.errors import InvalidSetupError


class Side(StrEnum):
    GOOD = "good"
    EVIL = "evil"


class Role(StrEnum):
    MERLIN = "merlin"
    PERCIVAL = "percival"
    SERVANT = "servant"
    ASSASSIN = "assassin"
    MORGANA = "morgana"
    MORDRED = "mordred"
    OBERON = "oberon"
    MINION = "minion"

    @property
    def side(self) -> Side:
        """The side that this role starts on."""
        return Side.EVIL if self in EVIL_ROLES else Side.GOOD


EVIL_ROLES = frozenset({Role.ASSASSIN, Role.MORGANA, Role.MORDRED, Role.OBERON, Role.MINION})

# These fill the deck, so they alone may repeat.
PLAIN_ROLES = {Side.GOOD: Role.SERVANT, Side.EVIL: Role.MINION}

# Who holds the dagger: the first of these that is in the deck.
DAGGER_ORDER = (Role.ASSASSIN, Role.MINION, Role.MORDRED, Role.MORGANA, Role.OBERON)


@dataclass(frozen=True)
class Sight:
    """The roles whose seats are shown to a character, by what they are shown as."""

    evil: frozenset[Role] = frozenset()
    merlin: frozenset[Role] = frozenset()


_CONSPIRATORS = EVIL_ROLES - {Role.OBERON}

SIGHT: Mapping[Role, Sight] = {
    Role.MERLIN: Sight(evil=EVIL_ROLES - {Role.MORDRED}),
    Role.PERCIVAL: Sight(merlin=frozenset({Role.MERLIN, Role.MORGANA})),
    Role.SERVANT: Sight(),
    Role.ASSASSIN: Sight(evil=_CONSPIRATORS),
    Role.MORGANA: Sight(evil=_CONSPIRATORS),
    Role.MORDRED: Sight(evil=_CONSPIRATORS),
    Role.OBERON: Sight(),
    Role.MINION: Sight(evil=_CONSPIRATORS),
}

_RANK = {role: rank for rank, role in enumerate(Role)}


def parse_role(name: str) -> Role:
    """Read a role's id, in any letter case."""
    try:
        return Role(str(name).strip().lower())
    except ValueError:
        known = ", ".join(Role)
        message = f"There is no role {name!r}. The roles are: {known}."
        raise InvalidSetupError("unknown_role", message, name=str(name)) from None


def in_deck_order(roles: Iterable[Role]) -> tuple[Role, ...]:
    """Sort roles, so that a public list of them says nothing about who sits where."""
    return tuple(sorted(roles, key=_RANK.__getitem__))
