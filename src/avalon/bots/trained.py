"""`humanlike` and `expert`. They load NumPy and their weights only when first asked to play."""

from random import Random
from typing import TYPE_CHECKING

from avalon.engine import Move, Said, View

if TYPE_CHECKING:
    from avalon.inference.judging import Judge


class Humanlike:
    """Plays as the people in the logged games did."""

    __name__ = "humanlike"

    def __call__(self, view: View, chance: Random) -> Move:
        from avalon.bots.learned.player import HUMANLIKE

        return HUMANLIKE.move(view, chance)

    def talk(self, view: View, chance: Random) -> Said | None:
        from avalon.bots.learned.talk import report

        return report(view, chance)


class Expert:
    """Plays to win."""

    __name__ = "expert"

    def __call__(self, view: View, chance: Random) -> Move:
        from avalon.bots.learned.player import EXPERT

        return EXPERT.move(view, chance)

    def talk(self, view: View, chance: Random) -> Said | None:
        from avalon.bots.learned.player import EXPERT
        from avalon.bots.learned.talk import opinion, report

        return report(view, chance) or opinion(view, EXPERT, chance)


def judge_of(name: str | None) -> "Judge | None":
    """What the bot of this name forms its beliefs with, if it has a way of its own."""
    from avalon.bots.learned.player import EXPERTS_JUDGE

    return EXPERTS_JUDGE if name == "expert" else None
