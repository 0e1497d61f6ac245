"""Bots. Each is a function from one seat's view and a `Random` to a move.

`scripted` holds those that follow fixed rules, and `learned` those that run trained networks.
`talk` holds how they converse.
"""

from collections.abc import Callable, Mapping
from random import Random
from types import MappingProxyType

from avalon.bots.scripted.logic import logic
from avalon.bots.scripted.random import random
from avalon.bots.trained import Expert, Humanlike, Naive, Novice
from avalon.engine import Move, View

__all__ = ["BOTS", "Bot"]

Bot = Callable[[View, Random], Move]

BOTS: Mapping[str, Bot] = MappingProxyType(
    {
        "random": random,
        "logic": logic,
        "naive": Naive(),
        "humanlike": Humanlike(),
        "expert": Expert(),
        "novice": Novice(),
    }
)

# The lobby's choice: easy, human-like and expert.
LOBBY_BOTS = ("novice", "humanlike", "expert")

# It fills tables, and stands in for players who are away.
DEFAULT_BOT = "expert"
