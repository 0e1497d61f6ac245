"""What a role may play on a quest, and show to a check. These tables are public knowledge."""

from collections.abc import Callable, Mapping

from avalon.engine.roles import Role, Side
from avalon.engine.setup import Options

# Each card is whether it is a success.
Cards = tuple[bool, ...]
_SUCCESS, _FAIL, _EITHER = (True,), (False,), (True, False)

BRUTE_FAILS_UP_TO = 3


def _lancelots_cards(quest: int, options: Options) -> Cards:
    return _FAIL if options.lancelot == 2 else _EITHER


# The roles that, while evil, do not always have both cards.
_EVIL_CARDS: Mapping[Role, Callable[[int, Options], Cards]] = {
    Role.GOOD_LANCELOT: _lancelots_cards,
    Role.EVIL_LANCELOT: _lancelots_cards,
    Role.LUNATIC: lambda quest, options: _FAIL,
    Role.BRUTE: lambda quest, options: _EITHER if quest <= BRUTE_FAILS_UP_TO else _SUCCESS,
}

# The roles that do not simply show the side that they are on.
SHOWS: Mapping[Role, tuple[Side, ...]] = {
    Role.TROUBLEMAKER: (Side.EVIL,),
    Role.TRICKSTER: (Side.GOOD, Side.EVIL),
}


def cards_allowed(role: Role, side: Side, quest: int, options: Options) -> Cards:
    """What this role, now on this side, may play on this quest."""
    if side is Side.GOOD:
        return _SUCCESS
    return _EVIL_CARDS[role](quest, options) if role in _EVIL_CARDS else _EITHER


def sides_shown(role: Role, side: Side) -> tuple[Side, ...]:
    """What this role, now on this side, may show to a check."""
    return SHOWS.get(role, (side,))
