"""`humanlike` and `expert`. They load NumPy and their weights only when first asked to play."""

from random import Random
from typing import TYPE_CHECKING

from avalon.engine import Move, Said, View

if TYPE_CHECKING:
    from avalon.inference.learned.belief_model import BeliefModel


class Humanlike:
    """Plays as the people in the logged games did."""

    __name__ = "humanlike"

    def __call__(self, view: View, chance: Random) -> Move:
        from avalon.bots.learned.bot import HUMANLIKE

        return HUMANLIKE.move(view, chance)

    def talk(self, view: View, chance: Random) -> Said | None:
        from avalon.bots.learned.talk import report

        return report(view, chance)


class Expert:
    """Plays to win."""

    __name__ = "expert"

    def __call__(self, view: View, chance: Random) -> Move:
        from avalon.bots.learned.bot import EXPERT

        return EXPERT.move(view, chance)

    def talk(self, view: View, chance: Random) -> Said | None:
        from avalon.bots.learned.bot import EXPERT
        from avalon.bots.learned.talk import opinion, report

        return report(view, chance) or opinion(view, EXPERT, chance)


def judge_of(name: str | None) -> "BeliefModel | None":
    """The belief model of the bot with this name, if it has its own."""
    from avalon.bots.learned.bot import EXPERT_MODEL

    return EXPERT_MODEL if name == "expert" else None
