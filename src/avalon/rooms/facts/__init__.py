"""The kinds of fact. Importing this package defines them all, for the log's decoder to find."""

from avalon.rooms.facts import anonymous, chat, control, game, models, people, repair  # noqa: F401
from avalon.rooms.facts.base import Fact, after

__all__ = ["Fact", "after"]
