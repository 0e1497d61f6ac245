"""A scripted bot that is kept out of all training and tuning, to test the expert against.

avalon arena --bot expert --others benchmarks.stranger:grudge
"""

from random import Random

from avalon import Assassinate, Move, Propose, Quest, Role, Side, View, Vote
from avalon.engine import QuestEnded, TeamProposed, VotesShown


def grudge(view: View, rng: Random) -> Move:
    assert view.prompt and view.seat is not None
    blame = _blame(view, rng)
    by_trust = sorted(range(view.players), key=blame.__getitem__)
    traitors = {view.seat, *view.sees.evil} if view.side is Side.EVIL else set()
    match view.phase:
        case "propose":
            quest = view.open_quests[0]
            return Propose(by_trust[: view.team_sizes[quest - 1]], quest)
        case "vote":
            best = sum(blame[seat] for seat in by_trust[: len(view.team)])
            worse_by = sum(blame[seat] for seat in view.team) - best
            # Evil votes much as a servant would, but is more patient with its own.
            patience = 1 + 0.5 * view.rejections + 0.7 * bool(traitors & set(view.team))
            return Vote(view.rejections == 4 or worse_by < patience)
        case "quest":
            is_early = view.round == 1 and len(view.team) == 2
            return Quest(is_early or view.seat != min(traitors & set(view.team), default=None))
        case "assassinate":
            return Assassinate(_wisest(view, traitors))
    return rng.choice(view.prompt.moves())


def _blame(view: View, rng: Random) -> list[float]:
    blame = [0.3 * rng.random() for _ in range(view.players)]
    approvals: tuple[int, ...] = ()
    for event in view.history:
        if isinstance(event, VotesShown):
            approvals = event.approvals
        elif isinstance(event, QuestEnded):
            for seat in event.team:
                blame[seat] += 3 * event.fails / len(event.team) - 0.4
            for seat in set(approvals) - set(event.team):
                blame[seat] += 0.4 * event.fails
    if view.role is Role.MERLIN:
        for seat in view.sees.evil:
            blame[seat] += 0.8
    assert view.seat is not None
    blame[view.seat] = min(blame) - 0.5
    return blame


def _wisest(view: View, traitors: set[int]) -> int:
    """The good player who most often voted as if they knew."""
    right = dict.fromkeys(set(range(view.players)) - traitors, 0)
    is_clean = True
    for event in view.history:
        if isinstance(event, TeamProposed):
            is_clean = traitors.isdisjoint(event.team)
        elif isinstance(event, VotesShown):
            for seat in right:
                right[seat] += (seat in event.approvals) == is_clean
    return max(right, key=right.__getitem__)
