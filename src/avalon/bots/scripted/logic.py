"""LogicBot of Serrino et al. (2019): draw one deal that fits, and act as if it were true."""

from random import Random

from avalon.bots.scripted import card, fill_team, heuristic_move, is_last_proposal
from avalon.engine import (
    Assassinate,
    AssassinatePrompt,
    Move,
    Propose,
    ProposePrompt,
    QuestPrompt,
    Side,
    View,
    Vote,
    VotePrompt,
)
from avalon.inference.exact.evil_sets import evil_sets


def logic(view: View, chance: Random) -> Move:
    good = view.side is Side.GOOD
    match view.prompt:
        case ProposePrompt(seats=seats, quests=quests):
            choice = chance.choice(quests)
            evil = _draw(view, chance) if good else frozenset()
            trusted = [seat for seat in seats if seat not in evil]
            return Propose(fill_team(choice.size, chance, trusted, seats), choice.quest)
        case VotePrompt():
            if is_last_proposal(view):
                return Vote(True)
            clean = _draw(view, chance).isdisjoint((view.leader, *view.team))
            return Vote(clean == good)
        case QuestPrompt() as prompt:
            return card(view, prompt, good, chance)
        case AssassinatePrompt(targets=targets):
            return Assassinate(_any_seat(view, targets, chance))
    return heuristic_move(view, chance)


def _draw(view: View, rng: Random) -> frozenset[int]:
    # Each evil set stands for equally many deals, so this is a uniform draw of a deal.
    return rng.choice(evil_sets(view))


def _any_seat(view: View, targets: tuple[int, ...], rng: Random) -> int:
    shown = {token.seat for token in view.tokens if token.kind == "evil"}
    if shown:
        return rng.choice([seat for seat in targets if seat not in shown])
    # The original may name itself, and miss. The rules forbid that, so it names a partner instead.
    seat = rng.randrange(view.players)
    return seat if seat in targets else rng.choice(view.sees.evil or targets)
