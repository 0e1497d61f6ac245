"""The loyalty and plot cards, which some add-ons shuffle into piles."""

from collections.abc import Mapping, Sequence
from typing import Literal, TypeVar

from avalon.engine.errors import InvalidSetupError
from avalon.engine.roles import Role
from avalon.engine.setup import Setup

LoyaltyCard = Literal["blank", "switch"]
PlotCard = Literal[
    "lead_to_victory",
    "ambush",
    "king_returns",
    "we_found_you",
    "charge",
    "restore_your_honor",
    "are_you_the_one",
    "show_your_true_nature",
    "show_your_strength",
]
Card = TypeVar("Card", bound=str)

# By Lancelot variant.
LOYALTY_COPIES: Mapping[int, Mapping[LoyaltyCard, int]] = {
    1: {"blank": 3, "switch": 2},
    2: {"blank": 5, "switch": 2},
    3: {},
    4: {"blank": 4, "switch": 2},
}

# How many of each there are below LARGE_TABLE players, and from that many.
PLOT_COPIES: Mapping[PlotCard, tuple[int, int]] = {
    "lead_to_victory": (2, 2),
    "ambush": (2, 2),
    "king_returns": (1, 3),
    "we_found_you": (0, 1),
    "charge": (1, 2),
    "restore_your_honor": (1, 1),
    "are_you_the_one": (0, 2),
    "show_your_true_nature": (0, 1),
    "show_your_strength": (0, 1),
}
LARGE_TABLE = 7

# How many plot cards are drawn each round, by the number of players.
PLOT_DRAWS = {5: 1, 6: 1, 7: 2, 8: 2, 9: 3, 10: 3}


def loyalty_pile(setup: Setup) -> list[LoyaltyCard]:
    if Role.GOOD_LANCELOT not in setup.deck:
        return []
    copies = LOYALTY_COPIES[setup.options.lancelot]
    return [card for card, count in copies.items() for _ in range(count)]


def plot_pile(setup: Setup) -> list[PlotCard]:
    if not setup.options.plot:
        return []
    is_large = setup.players >= LARGE_TABLE
    return [card for card, counts in PLOT_COPIES.items() for _ in range(counts[is_large])]


def stacked(top: Sequence[Card], pile: Sequence[Card]) -> tuple[Card, ...]:
    """The pile, with the cards `top` moved to its top. Raises if it does not hold them all."""
    rest = list(pile)
    for card in top:
        if card not in rest:
            held, listed = pile.count(card), top.count(card)
            message = f"The deal lists {listed} of the card {card!r}, but this game has {held}."
            raise InvalidSetupError("wrong_pile", message)
        rest.remove(card)
    return (*top, *rest)
