"""The bots that follow fixed rules, and the helpers that they share."""

from collections.abc import Iterable
from random import Random

from avalon.bots.add_on_heuristics import Suspicions, add_on_move
from avalon.engine import Examine, ExaminePrompt, Move, Quest, QuestPrompt, View
from avalon.engine.table import MAX_REJECTIONS
from avalon.inference.exact.evil_sets import evil_sets


def is_last_proposal(view: View) -> bool:
    return view.rejections == MAX_REJECTIONS - 1


def fill_team(size: int, rng: Random, *choices: Iterable[int]) -> list[int]:
    """Take seats at random from the first choices, then from the next, until the team is full."""
    team: list[int] = []
    for seats in choices:
        fresh = sorted(set(seats) - set(team))
        team += rng.sample(fresh, min(len(fresh), size - len(team)))
    return team


def card(prompt: QuestPrompt, success: bool) -> Quest:
    """The card that a bot wants, unless its role allows only the other."""
    return Quest(success if success in prompt.success else not success)


def heuristic_move(view: View, rng: Random) -> Move:
    """Answer the Lady's or an add-on's prompt, which the original bots never met."""
    if view.prompt is None:
        raise ValueError("This seat has no move to make.")
    possible = evil_sets(view)
    counts = [sum(seat in evil for evil in possible) for seat in range(view.players)]
    if isinstance(view.prompt, ExaminePrompt):
        # Examine a seat whose side is nearest to a coin toss.
        certainty = {seat: abs(2 * counts[seat] - len(possible)) for seat in view.prompt.targets}
        least = min(certainty.values())
        return Examine(rng.choice([seat for seat in certainty if certainty[seat] == least]))
    evil = [count / len(possible) for count in counts]
    return add_on_move(view, Suspicions(evil, apparent=[0.0] * view.players), rng)
