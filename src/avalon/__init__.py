"""Avalon: the rules as a library, bots, and a server to play on.

docs/library.md lists the public names, here and in other modules. All else may change.
"""

from avalon.engine import (
    Assassinate,
    AvalonError,
    Examine,
    Heard,
    IllegalMoveError,
    InvalidMoveError,
    InvalidSetupError,
    Move,
    Options,
    Prompt,
    Propose,
    Quest,
    Role,
    Said,
    Side,
    TalkReason,
    Typed,
    View,
    Vote,
)
from avalon.engine.deal import Deal
from avalon.engine.game import Game, Outcome

__all__ = [
    "Assassinate",
    "AvalonError",
    "Deal",
    "Examine",
    "Game",
    "Heard",
    "IllegalMoveError",
    "InvalidMoveError",
    "InvalidSetupError",
    "Move",
    "Options",
    "Outcome",
    "Prompt",
    "Propose",
    "Quest",
    "Role",
    "Said",
    "Side",
    "TalkReason",
    "Typed",
    "View",
    "Vote",
]
