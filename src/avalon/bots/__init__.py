"""Bots. Each is a function from one seat's view, and its own random numbers, to a move."""

from collections.abc import Mapping
from types import MappingProxyType

from avalon.bots.logic import logic
from avalon.bots.naive import naive
from avalon.bots.random import random
from avalon.bots.scripted import Bot
from avalon.bots.trained import Expert, Humanlike

__all__ = ["BOTS", "Bot"]

BOTS: Mapping[str, Bot] = MappingProxyType(
    {
        "random": random,
        "logic": logic,
        "naive": naive,
        "humanlike": Humanlike(),
        "expert": Expert(),
    }
)

# The lobby's choice: easy, human-like and expert.
LOBBY_BOTS = ("naive", "humanlike", "expert")

# It fills tables, and stands in for players who are away.
DEFAULT_BOT = "expert"
