"""The bots that follow fixed rules, and the helpers that they share."""

from collections.abc import Iterable
from random import Random

from avalon.bots.add_on_heuristics import Suspicions, add_on_move, quest_card
from avalon.engine import Hand, Move, Quest, QuestPrompt, View
from avalon.engine.table import MAX_REJECTIONS
from avalon.engine.view import board_of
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


def card(view: View, prompt: QuestPrompt, success: bool, rng: Random) -> Quest:
    """The card that a bot wants, unless its role allows only the other."""
    if prompt.cards:
        return quest_card(view, success, _suspicions(view), rng)
    return Quest(success if success in prompt.success else not success)


def heuristic_move(view: View, rng: Random) -> Move:
    """Answer the Lady's or an add-on's prompt, which the original bots never met."""
    if view.prompt is None:
        raise ValueError("This seat has no move to make.")
    return add_on_move(view, _suspicions(view), rng)


def _suspicions(view: View) -> Suspicions:
    public = evil_sets(View.of(board_of(view), Hand()))
    # Once the whole table knows it for evil, it has no cover left.
    as_servant = [evil for evil in public if view.seat not in evil] or public
    return Suspicions(_shares(evil_sets(view), view.players), _shares(as_servant, view.players))


def _shares(possible: list[frozenset[int]], players: int) -> list[float]:
    return [sum(seat in evil for evil in possible) / len(possible) for seat in range(players)]
