"""What the table agrees on before the deal: the deck and the options. All of it is public."""

from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, fields
from typing import Self

from avalon.engine.errors import InvalidSetupError
from avalon.engine.frozen import fill_defaults
from avalon.engine.roles import PLAIN_ROLES, Role, Side, in_deck_order, parse_role
from avalon.engine.table import EVIL_COUNT, check_players

DEFAULT_ROLES = (Role.MERLIN, Role.ASSASSIN)
LANCELOT_VARIANTS = (1, 2, 3)

# A role that cannot be played without another, and the code that says so.
NEEDS: Mapping[Role, tuple[Role, str]] = {
    Role.GOOD_LANCELOT: (Role.EVIL_LANCELOT, "lancelot_alone"),
    Role.EVIL_LANCELOT: (Role.GOOD_LANCELOT, "lancelot_alone"),
    Role.TRISTAN: (Role.ISOLDE, "lover_alone"),
    Role.ISOLDE: (Role.TRISTAN, "lover_alone"),
    Role.UNTRUSTWORTHY_SERVANT: (Role.ASSASSIN, "untrustworthy_without_assassin"),
}


@dataclass(frozen=True, kw_only=True)
class Options:
    """The optional rules. Each is off unless asked for."""

    lady: bool = False
    targeting: bool = False
    excalibur: bool = False
    trapper: bool = False
    plot: bool = False
    # The variant. It is the deck that puts the Lancelots in play.
    lancelot: int = 1
    no_fifth_vote: bool = False
    show_evil: bool = False
    secret_votes: bool = False

    def __post_init__(self) -> None:
        fill_defaults(self)
        if not hasattr(self.lancelot, "__index__") or self.lancelot not in LANCELOT_VARIANTS:
            message = f"The Lancelot variant must be 1, 2 or 3, not {self.lancelot!r}."
            raise InvalidSetupError("invalid_option", message)
        object.__setattr__(self, "lancelot", int(self.lancelot))
        for name, value in vars(self).items():
            if name != "lancelot" and not isinstance(value, bool):
                message = f"The option `{name}` must be true or false, not {value!r}."
                raise InvalidSetupError("invalid_option", message)


OPTION_NAMES = tuple(option.name for option in fields(Options))
BASE_OPTIONS = ("lady", "targeting")


def options_on(options: Options) -> list[str]:
    """The names of those that differ from a plain game's."""
    return [field.name for field in fields(Options) if vars(options)[field.name] != field.default]


@dataclass(frozen=True)
class Setup:
    deck: tuple[Role, ...]
    options: Options = Options()

    def __post_init__(self) -> None:
        object.__setattr__(self, "deck", in_deck_order(map(parse_role, self.deck)))
        _check_deck(self.deck)
        if not isinstance(self.options, Options):
            message = f"`options` must be an `Options`, not {self.options!r}."
            raise InvalidSetupError("invalid_option", message)

    @classmethod
    def for_table(
        cls,
        players: int,
        roles: Iterable[str] = DEFAULT_ROLES,
        options: Options | None = None,
    ) -> Self:
        """Take the given roles, and fill the rest of the deck with servants and minions."""
        check_players(players)
        if isinstance(roles, str) or not isinstance(roles, Iterable):
            message = f"`roles` must be a list, such as ['merlin', 'assassin'], not {roles!r}."
            raise InvalidSetupError("unknown_role", message, name=str(roles))
        deck = [parse_role(role) for role in roles]
        for side, plain in PLAIN_ROLES.items():
            chosen = sum(role.side is side for role in deck)
            places = _places(players, side)
            if chosen > places:
                raise _wrong_count(f"too_many_{side}", side, players, chosen)
            deck += [plain] * (places - chosen)
        return cls(tuple(deck), options or Options())

    @property
    def players(self) -> int:
        return len(self.deck)


def _places(players: int, side: Side) -> int:
    evil = EVIL_COUNT[players]
    return evil if side is Side.EVIL else players - evil


def _check_deck(deck: tuple[Role, ...]) -> None:
    players = len(deck)
    check_players(players)
    for role, copies in Counter(deck).items():
        if copies > 1 and role not in PLAIN_ROLES.values():
            message = f"The deck can hold only one {role}, not {copies}."
            raise InvalidSetupError("repeated_role", message, role=role)
    for side in Side:
        chosen = sum(role.side is side for role in deck)
        if chosen > _places(players, side):
            raise _wrong_count(f"too_many_{side}", side, players, chosen)
    for role, (needed, code) in NEEDS.items():
        if role in deck and needed not in deck:
            raise InvalidSetupError(code, f"A deck with {role} needs {needed} as well.")


def _wrong_count(code: str, side: Side, players: int, chosen: int) -> InvalidSetupError:
    places = _places(players, side)
    message = f"A game of {players} has {places} {side} players, but the deck has {chosen}."
    return InvalidSetupError(code, message, players=players, places=places, chosen=chosen)
