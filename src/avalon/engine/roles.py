"""The characters, and what each sees at night."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from enum import StrEnum

from avalon.engine.errors import InvalidSetupError


class Side(StrEnum):
    GOOD = "good"
    EVIL = "evil"

    @property
    def other(self) -> "Side":
        return Side.EVIL if self is Side.GOOD else Side.GOOD


class Role(StrEnum):
    MERLIN = "merlin"
    PERCIVAL = "percival"
    SERVANT = "servant"
    ASSASSIN = "assassin"
    MORGANA = "morgana"
    MORDRED = "mordred"
    OBERON = "oberon"
    MINION = "minion"
    # Beyond the base box.
    GOOD_LANCELOT = "good_lancelot"
    EVIL_LANCELOT = "evil_lancelot"
    CLERIC = "cleric"
    TROUBLEMAKER = "troublemaker"
    UNTRUSTWORTHY_SERVANT = "untrustworthy_servant"
    TRISTAN = "tristan"
    ISOLDE = "isolde"
    TRICKSTER = "trickster"
    LUNATIC = "lunatic"
    BRUTE = "brute"
    REVEALER = "revealer"

    @property
    def side(self) -> Side:
        """The side that this role starts on."""
        return Side.EVIL if self in EVIL_ROLES else Side.GOOD


BASE_ROLES = tuple(Role)[:8]
LANCELOTS = frozenset({Role.GOOD_LANCELOT, Role.EVIL_LANCELOT})
LOVERS = frozenset({Role.TRISTAN, Role.ISOLDE})

# These fill the deck, so they alone may repeat.
PLAIN_ROLES = {Side.GOOD: Role.SERVANT, Side.EVIL: Role.MINION}

# Who holds the dagger: the first of these that is in the deck. A Lancelot might change sides.
DAGGER_ORDER = (
    *(Role.ASSASSIN, Role.MINION, Role.MORDRED, Role.MORGANA, Role.OBERON),
    *(Role.TRICKSTER, Role.LUNATIC, Role.BRUTE, Role.REVEALER),
)

EVIL_ROLES = frozenset({*DAGGER_ORDER, Role.EVIL_LANCELOT})


@dataclass(frozen=True)
class Sight:
    """The roles whose seats are shown to a character, by what they are shown as."""

    evil: frozenset[Role] = frozenset()
    merlin: frozenset[Role] = frozenset()
    # Shown as the very role that they are.
    known: frozenset[Role] = frozenset()


_CONSPIRATORS = EVIL_ROLES - {Role.OBERON}
_ASSASSIN = frozenset({Role.ASSASSIN})
_EVIL_LANCELOT = frozenset({Role.EVIL_LANCELOT})

SIGHT: Mapping[Role, Sight] = {
    **dict.fromkeys(Role, Sight()),
    # The evil Lancelot keeps his eyes shut and raises a thumb, so the others can tell him apart.
    **dict.fromkeys(_CONSPIRATORS - LANCELOTS, Sight(evil=_CONSPIRATORS, known=_EVIL_LANCELOT)),
    Role.MERLIN: Sight(evil=(EVIL_ROLES - {Role.MORDRED}) | {Role.UNTRUSTWORTHY_SERVANT}),
    Role.PERCIVAL: Sight(merlin=frozenset({Role.MERLIN, Role.MORGANA})),
    Role.UNTRUSTWORTHY_SERVANT: Sight(evil=_ASSASSIN, known=_ASSASSIN),
    **dict.fromkeys(LOVERS, Sight(known=LOVERS)),
}

# In the third variant the evil Lancelot wakes with the rest of evil, and the two know each other.
SIGHT_BY_VARIANT: Mapping[int, Mapping[Role, Sight]] = {
    1: SIGHT,
    2: SIGHT,
    3: {
        **SIGHT,
        **dict.fromkeys(_CONSPIRATORS, Sight(evil=_CONSPIRATORS)),
        Role.GOOD_LANCELOT: Sight(evil=_EVIL_LANCELOT, known=LANCELOTS),
        Role.EVIL_LANCELOT: Sight(evil=_CONSPIRATORS, known=LANCELOTS),
    },
}

_RANK = {role: rank for rank, role in enumerate(Role)}


def parse_role(name: str) -> Role:
    """Read a role's id, in any letter case."""
    if isinstance(name, Role):
        return name
    try:
        return Role(str(name).strip().lower())
    except ValueError:
        known = ", ".join(Role)
        message = f"There is no role {name!r}. The roles are: {known}."
        raise InvalidSetupError("unknown_role", message, name=str(name)) from None


def in_deck_order(roles: Iterable[Role]) -> tuple[Role, ...]:
    """Sort roles, so that a public list of them says nothing about who sits where."""
    return tuple(sorted(roles, key=_RANK.__getitem__))
