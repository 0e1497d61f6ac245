"""AvalonBench's naive agents: they count fail cards, and never read anything into votes."""

from itertools import combinations
from random import Random

from avalon.bots.scripted import card, fill_team, heuristic_move, is_last_proposal
from avalon.engine import (
    Assassinate,
    AssassinatePrompt,
    Move,
    Propose,
    ProposePrompt,
    QuestEnded,
    QuestPrompt,
    Side,
    View,
    Vote,
    VotePrompt,
)
from avalon.engine.roles import has_merlin
from avalon.engine.table import EVIL_COUNT
from avalon.inference.exact.evil_sets import evil_sets


def naive(view: View, chance: Random) -> Move:
    match view.prompt:
        case ProposePrompt(quests=quests):
            choice = chance.choice(quests)
            return Propose(_team(view, choice.quest, chance), choice.quest)
        case VotePrompt():
            return Vote(is_last_proposal(view) or _approves(view))
        case QuestPrompt() as prompt:
            return card(view, prompt, view.side is Side.GOOD or not _fails(view), chance)
        case AssassinatePrompt(targets=targets):
            evil = _surely_evil(view)
            return Assassinate(chance.choice([seat for seat in targets if seat not in evil]))
    return heuristic_move(view, chance)


def _team(view: View, quest: int, rng: Random) -> list[int]:
    assert view.seat is not None
    size = view.team_sizes[quest - 1]
    if view.side is Side.GOOD and not view.is_merlin:
        return sorted(rng.choice(_servants_teams(view, size)))

    evil = _surely_evil(view)
    everyone = range(view.players)
    good = set(everyone) - evil
    if view.is_merlin:
        return fill_team(size, rng, [view.seat], good, everyone)
    saboteurs = fill_team(view.fails_needed[quest - 1], rng, [view.seat], evil)
    return fill_team(size, rng, saboteurs, good, everyone)


def _approves(view: View) -> bool:
    if view.side is Side.EVIL:
        return len(_evil_on_team(view)) >= _fails_needed(view)
    if view.is_merlin:
        return not _evil_on_team(view)
    return frozenset(view.team) in _servants_teams(view, len(view.team))


def _fails(view: View) -> bool:
    on_team = _evil_on_team(view)
    if len(on_team) == EVIL_COUNT[view.players] == 2:
        # One fail is enough, and two would give both away. The dagger's holder plays it.
        return view.dagger if has_merlin(view.deck) else view.seat == min(on_team)
    return len(on_team) >= _fails_needed(view)


def _servants_teams(view: View, size: int) -> list[frozenset[int]]:
    """The teams likeliest to be all good; of those, the nearest to a team that did well."""
    possible = evil_sets(view)
    teams = map(frozenset, combinations(range(view.players), size))
    scores = {team: sum(team.isdisjoint(evil) for evil in possible) for team in teams}
    top = max(scores.values())
    best = [team for team, score in scores.items() if score == top]

    quests = [event for event in view.history if isinstance(event, QuestEnded)]
    spotless = [frozenset(quest.team) for quest in quests if quest.fewest_fails == 0]
    if not spotless:
        return best
    proven = max(spotless, key=len)
    within = [team for team in best if team <= proven]
    around = [team for team in best if team >= proven]
    return within or around or best


def _surely_evil(view: View) -> frozenset[int]:
    possible = evil_sets(view)
    if any(role.traits.believes for role in view.deck):
        # It might be deluded, but takes its card at its word until that is proved false.
        own = [view.seat] if view.side is Side.EVIL else []
        possible = [evil for evil in possible if evil >= {*view.sees.evil, *own}] or possible
    return frozenset.intersection(*possible)


def _evil_on_team(view: View) -> frozenset[int]:
    return _surely_evil(view).intersection(view.team)


def _fails_needed(view: View) -> int:
    assert view.quest is not None
    return view.fails_needed[view.quest - 1]
