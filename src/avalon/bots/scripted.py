"""What the scripted bots share."""

from collections.abc import Callable, Iterable
from random import Random

from avalon.bots.extras import Hunches, extra_move
from avalon.engine import Examine, ExaminePrompt, Move, Quest, QuestPrompt, View
from avalon.engine.table import MAX_REJECTIONS
from avalon.inference.evil_sets import evil_sets

Bot = Callable[[View, Random], Move]


def is_last_proposal(view: View) -> bool:
    return view.rejections == MAX_REJECTIONS - 1


def fill_team(size: int, chance: Random, *choices: Iterable[int]) -> list[int]:
    """Take seats at random from the first choices, then from the next, until the team is full."""
    team: list[int] = []
    for seats in choices:
        fresh = sorted(set(seats) - set(team))
        team += chance.sample(fresh, min(len(fresh), size - len(team)))
    return team


def examine_most_doubtful(view: View, prompt: ExaminePrompt, chance: Random) -> Examine:
    """Use the Lady on a seat whose side is nearest to a coin toss."""
    possible = evil_sets(view)
    certainty = {
        seat: abs(2 * sum(seat in evil for evil in possible) - len(possible))
        for seat in prompt.targets
    }
    least = min(certainty.values())
    return Examine(chance.choice([seat for seat in prompt.targets if certainty[seat] == least]))


def card(prompt: QuestPrompt, success: bool) -> Quest:
    """The card that a bot wants, unless its role allows only the other."""
    return Quest(success if success in prompt.success else not success)


def by_rule_of_thumb(view: View, chance: Random) -> Move:
    """For the add-ons, which the original bots never met."""
    if view.prompt is None:
        raise ValueError("This seat has no move to make.")
    possible, seats = evil_sets(view), range(view.players)
    evil = [sum(seat in each for each in possible) / len(possible) for seat in seats]
    return extra_move(view, Hunches(evil, seeming=[0.0] * view.players), chance)
