"""A bot that answers any prompt: with its policy network where it can, else by heuristics."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from random import Random

import numpy as np

from avalon.bots.add_on_heuristics import Suspicions, add_on_move
from avalon.bots.learned.assassination import likeliest_target, sampled_target
from avalon.bots.learned.policy import run_policy
from avalon.bots.learned.seat_features import SeatFeatures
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
from avalon.inference.arrays import Floats, every_team, evil_sets_of, softmax
from avalon.inference.learned.belief_model import BeliefModel
from avalon.inference.learned.belief_network import BeliefNetwork
from avalon.inference.learned.networks import shipped

weights_of = partial(shipped, "avalon.bots.learned")


@dataclass(frozen=True)
class LearnedBot:
    policy: str
    network: BeliefNetwork
    # Added to the log odds of approving, divided by the number of players. Rejecting costs a bot
    # nothing, so without this it would take round after round to the fifth team.
    approval_bias: float
    assassinate: Callable[[View, AssassinatePrompt, Random], Assassinate]

    def move(self, view: View, rng: Random) -> Move:
        if view.prompt is None:
            raise ValueError("This seat has no move to make.")
        moves = view.prompt.moves() if view.phase != "propose" else ()
        if len(moves) == 1:
            return moves[0]
        features = SeatFeatures(view, self.network)
        match view.prompt:
            case ProposePrompt() as prompt:
                return self._proposal(view, features, _target(view, features, prompt), rng)
            case VotePrompt():
                return Vote(rng.random() < self.approval(features))
            case QuestPrompt():
                odds = run_policy(weights_of(self.policy), features.for_team(), "card").odds
                return Quest(_draw(odds, rng) == 0)
            case AssassinatePrompt() as prompt:
                return self.assassinate(view, prompt, rng)
        return add_on_move(view, _suspicions(view, features), rng)

    def approval(self, features: SeatFeatures) -> float:
        """The chance that it approves the team on the table."""
        inputs = features.for_team()
        [odds] = run_policy(weights_of(self.policy), inputs, "vote").odds
        return float(softmax(odds + np.array([0, self.approval_bias / inputs.history.players]))[1])

    def _proposal(self, view: View, features: SeatFeatures, quest: int, rng: Random) -> Propose:
        size = _cards_counted(view, quest)
        odds = run_policy(
            weights_of(self.policy), features.as_leader(quest, size), "team", size
        ).odds
        team = np.flatnonzero(every_team(view.players, size)[_draw(odds, rng)]).tolist()
        if view.options.trapper:
            apparent = _suspicions(view, features).apparent
            team.append(min(set(range(view.players)) - set(team), key=apparent.__getitem__))
        return Propose(team, quest)


def _draw(odds: Floats, rng: Random) -> int:
    return rng.choices(range(odds.shape[1]), softmax(odds[0].astype(float)).tolist())[0]


def _cards_counted(view: View, quest: int) -> int:
    return view.team_sizes[quest - 1] - view.options.trapper


def _target(view: View, features: SeatFeatures, prompt: ProposePrompt) -> int:
    """With targeting: the quest whose best team is safest. Evil does the same until it can win."""
    if len(prompt.quests) == 1:
        return prompt.quests[0].quest
    can_win = view.side is Side.EVIL and view.quests.count("fail") == QUESTS_TO_WIN - 1
    if can_win:
        return min((each.quest for each in prompt.quests), key=lambda q: view.fails_needed[q - 1])
    knows_more = view.side is Side.EVIL or view.role is Role.MERLIN
    belief = features.servant_belief() if knows_more else features.belief()

    def safety(quest: int) -> float:
        teams = every_team(view.players, _cards_counted(view, quest))
        on_team = evil_sets_of(view.players) @ teams.T
        return float((belief @ (on_team < view.fails_needed[quest - 1])).max())

    return max((each.quest for each in prompt.quests), key=safety)


def _suspicions(view: View, features: SeatFeatures) -> Suspicions:
    sets = evil_sets_of(view.players)
    known, apparent = features.belief() @ sets, features.servant_belief() @ sets
    if view.role is Role.MERLIN:
        # Acting in the open on all that he knows would give him away.
        known = (known + apparent) / 2
    return Suspicions(known.tolist(), apparent.tolist())


EXPERT_MODEL = BeliefModel(
    BeliefNetwork(lambda: weights_of("reader")),
    lambda: weights_of("humanlike"),
    side_weights=(1, 0),
    merlin_weights=(0.9, 0.15),
    uses_talk=True,
    # Its network has met more kinds of player than the clone, but knows nothing of these roles.
    clone_roles=frozenset({Role.PERCIVAL, Role.MORDRED}),
)
EXPERT = LearnedBot("expert", EXPERT_MODEL.network, 12, partial(likeliest_target, EXPERT_MODEL))
HUMANLIKE = LearnedBot("humanlike", BeliefNetwork(lambda: None), 0, sampled_target)
