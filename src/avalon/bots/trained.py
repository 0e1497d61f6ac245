"""The bots that talk. They load NumPy and their weights only when they first need them."""

from random import Random
from typing import TYPE_CHECKING

from avalon.bots.scripted.naive import naive
from avalon.bots.talk import Cue
from avalon.bots.talk.afterword import Afterword
from avalon.bots.talk.floor import ConversingBot
from avalon.engine import Move, Said, View

if TYPE_CHECKING:
    from avalon.bots.learned.bot import LearnedBot
    from avalon.inference.learned.belief_model import BeliefModel


def _learned(name: str) -> "LearnedBot":
    from avalon.bots.learned.bot import EXPERT, HUMANLIKE, NOVICE

    return {"expert": EXPERT, "humanlike": HUMANLIKE, "novice": NOVICE}[name]


class _Trained(ConversingBot):
    __name__: str

    def __call__(self, view: View, chance: Random) -> Move:
        return _learned(self.__name__).move(view, chance)

    def reply(self, view: View, cue: Cue, rng: Random) -> Said:
        from avalon.bots.talk.speech import reply

        return reply(_learned(self.__name__), view, cue, rng)

    def talk(self, view: View, chance: Random) -> Said | None:
        from avalon.bots.talk.speech import before_its_move

        return before_its_move(_learned(self.__name__), view, chance)

    def afterword(self, view: View) -> Afterword:
        from avalon.bots.talk.endgame import afterword

        return afterword(_learned(self.__name__), view)


class Novice(_Trained):
    """Plays as `humanlike` would if it paid little attention."""

    __name__ = "novice"


class Humanlike(_Trained):
    """Plays as the people in the logged games did."""

    __name__ = "humanlike"


class Expert(_Trained):
    """Plays to win."""

    __name__ = "expert"


class Naive(ConversingBot):
    """Plays by AvalonBench's rules, which take no notice of talk. It speaks when it is asked."""

    __name__ = "naive"
    volunteers = False

    def __call__(self, view: View, chance: Random) -> Move:
        return naive(view, chance)

    def reply(self, view: View, cue: Cue, rng: Random) -> Said:
        from avalon.bots.talk.speech import reply

        # Like this bot, `humanlike` believes by the fail cards alone.
        return reply(_learned("humanlike"), view, cue, rng, listens=False)


def judge_of(name: str | None) -> "BeliefModel | None":
    """The belief model of the bot with this name, if it has its own."""
    from avalon.bots.learned.bot import EXPERT_MODEL

    return EXPERT_MODEL if name == "expert" else None
