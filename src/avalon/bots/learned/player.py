"""Answering any prompt with learned weights."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from random import Random

import numpy as np

from avalon.bots.extras import Hunches, extra_move
from avalon.bots.learned.dagger import likeliest_victim, plausible_victim
from avalon.bots.learned.mind import Mind
from avalon.bots.learned.thought import think
from avalon.engine import (
    Assassinate,
    AssassinatePrompt,
    Move,
    Propose,
    ProposePrompt,
    Quest,
    QuestPrompt,
    Role,
    Side,
    View,
    Vote,
    VotePrompt,
)
from avalon.engine.table import QUESTS_TO_WIN
from avalon.inference.arrays import Floats, every_team, softmax
from avalon.inference.following import Reader
from avalon.inference.judging import Judge
from avalon.inference.layers import shipped
from avalon.inference.ledger import evil_sets_of

network = partial(shipped, "avalon.bots.learned")


@dataclass(frozen=True)
class Player:
    policy: str
    reader: Reader
    # Log odds for approving, shared out among the seats. Rejecting costs a bot nothing, so one that
    # plays only to win takes round after round to its fifth team.
    goodwill: float
    victim: Callable[[View, AssassinatePrompt, Random], Assassinate]

    def move(self, view: View, chance: Random) -> Move:
        if view.prompt is None:
            raise ValueError("This seat has no move to make.")
        moves = view.prompt.moves() if view.phase != "propose" else ()
        if len(moves) == 1:
            return moves[0]
        mind = Mind(view, self.reader)
        match view.prompt:
            case ProposePrompt() as prompt:
                return self._proposal(view, mind, _target(view, mind, prompt), chance)
            case VotePrompt():
                return Vote(chance.random() < self.approval(mind))
            case QuestPrompt():
                odds = think(network(self.policy), mind.on_the_team(), "card").odds
                return Quest(_draw(odds, chance) == 0)
            case AssassinatePrompt() as prompt:
                return self.victim(view, prompt, chance)
        return extra_move(view, _hunches(view, mind), chance)

    def approval(self, mind: Mind) -> float:
        """The chance that it approves the team on the table."""
        outlook = mind.on_the_team()
        [odds] = think(network(self.policy), outlook, "vote").odds
        return float(softmax(odds + np.array([0, self.goodwill / outlook.ledger.players]))[1])

    def _proposal(self, view: View, mind: Mind, quest: int, chance: Random) -> Propose:
        size = _cards_counted(view, quest)
        odds = think(network(self.policy), mind.as_leader(quest, size), "team", size).odds
        team = np.flatnonzero(every_team(view.players, size)[_draw(odds, chance)]).tolist()
        if view.options.trapper:
            seeming = _hunches(view, mind).seeming
            team.append(min(set(range(view.players)) - set(team), key=seeming.__getitem__))
        return Propose(team, quest)


def _draw(odds: Floats, chance: Random) -> int:
    return chance.choices(range(odds.shape[1]), softmax(odds[0].astype(float)).tolist())[0]


def _cards_counted(view: View, quest: int) -> int:
    return view.team_sizes[quest - 1] - view.options.trapper


def _target(view: View, mind: Mind, prompt: ProposePrompt) -> int:
    """The quest whose best team is the safest. Evil picks as a servant would, until it can win."""
    if len(prompt.quests) == 1:
        return prompt.quests[0].quest
    can_win = view.side is Side.EVIL and view.quests.count("fail") == QUESTS_TO_WIN - 1
    if can_win:
        return min((each.quest for each in prompt.quests), key=lambda q: view.fails_needed[q - 1])
    knows_more = view.side is Side.EVIL or view.role is Role.MERLIN
    belief = mind.innocent_belief() if knows_more else mind.belief()

    def safety(quest: int) -> float:
        teams = every_team(view.players, _cards_counted(view, quest))
        aboard = evil_sets_of(view.players) @ teams.T
        return float((belief @ (aboard < view.fails_needed[quest - 1])).max())

    return max((each.quest for each in prompt.quests), key=safety)


def _hunches(view: View, mind: Mind) -> Hunches:
    sets = evil_sets_of(view.players)
    known, seeming = mind.belief() @ sets, mind.innocent_belief() @ sets
    if view.role is Role.MERLIN:
        # Acting in the open on all that he knows would give him away.
        known = (known + seeming) / 2
    return Hunches(known.tolist(), seeming.tolist())


EXPERTS_JUDGE = Judge(
    Reader(lambda: network("reader")),
    lambda: network("humanlike"),
    on_sides=(1, 0),
    on_merlin=(0.9, 0.15),
    listens=True,
    # Its reader knows more kinds of player than the clone does, but nothing of these roles.
    asks_about=frozenset({Role.PERCIVAL, Role.MORDRED}),
)
EXPERT = Player("expert", EXPERTS_JUDGE.reader, 12, partial(likeliest_victim, EXPERTS_JUDGE))
HUMANLIKE = Player("humanlike", Reader(lambda: None), 0, plausible_victim)
