"""What a view makes certain, and what it makes likely."""

from dataclasses import dataclass, fields
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from avalon.engine import Board, DaggerShown, Role, Said, Side, TeamProposed, View
from avalon.engine.roles import DAGGER_ORDER
from avalon.inference.arrays import Bools, Floats, Ints
from avalon.inference.cards import card_scores
from avalon.inference.deals import Deals, deals_of
from avalon.inference.exact import allowed_sets, fitting_the_night
from avalon.inference.features import Features
from avalon.inference.model import Weights, shipped_weights, team_scores, vote_scores
from avalon.inference.rounds import Rounds, rounds_of

# This much is spread evenly over the deals that the rules allow, so that none of them gets zero.
_DOUBT = 1e-4
# Groups differ, so votes and teams say less of a new one than of those learned from. Chosen on
# games held out of the training file.
_TEMPER = 0.8
# The log odds of a dagger that is not with the role that the rules would have given it to.
_ODD_DAGGER = -2.0


@dataclass(frozen=True)
class Belief:
    """By seat. A chance is exactly 0 or 1 only where the rules leave no doubt."""

    evil: tuple[float, ...]
    merlin: tuple[float, ...]
    # The seat's side, where it is certain.
    certain: tuple[Side | None, ...]
    # How many deals the rules allow.
    deals: int


def believe(view: View) -> Belief:
    """What the view says about the seats. An ending's open cards, and its result, are ignored."""
    [belief] = beliefs(view, [len(view.history)])
    return belief


def beliefs(
    view: View, moments: list[int] | None = None, weights: Weights | None = None
) -> list[Belief]:
    """The belief after each of these numbers of events; by default, after every number."""
    # Talk changes nothing, and there may be far more of it than of anything else.
    news = [0] + [0 if isinstance(event, Said) else at for at, event in enumerate(view.history, 1)]
    latest = np.maximum.accumulate(news)
    when, places = np.unique(latest if moments is None else latest[moments], return_inverse=True)
    deals = deals_of(view.deck)
    fitting = fitting_the_night(deals, view)
    allowed = allowed_sets(deals, view)[:, when][deals.evil_set[fitting]]

    chances = _scores(view, deals, fitting, when, weights)
    chances[~allowed] = -np.inf
    chances -= chances.max(axis=0)
    np.exp(chances, out=chances)

    evil = deals.evil_sets[deals.evil_set[fitting]]
    holds = np.concatenate([evil, deals.holding(Role.MERLIN)[fitting]], axis=1)
    found = _marginals(holds, chances, allowed)
    return [found[place] for place in places]


class _Evidence(NamedTuple):
    """Scores by proposal: by viewpoint for its team and votes, by evil set for its cards."""

    rounds: Rounds
    teams: Floats
    votes: Floats
    cards: Floats


def _weigh(board: Board, weights: Weights) -> _Evidence:
    deals, rounds = deals_of(board.deck), rounds_of(board)
    cards = card_scores(weights["cards"], rounds, deals.evil_sets)
    features = Features(board.deck, deals, rounds, cards)
    teams = team_scores(weights, deals, rounds, features) * weights["picks.trust"][deals.kind]
    votes = vote_scores(weights, deals, rounds, features)
    return _Evidence(rounds, _TEMPER * teams, _TEMPER * votes, cards * weights["cards.trust"])


@lru_cache(maxsize=16)
def _weigh_once(board: Board) -> _Evidence:
    """The evidence is public, so every seat of a game can share it."""
    return _weigh(board, shipped_weights())


def _scores(view: View, deals: Deals, fitting: Ints, when: Ints, weights: Weights | None) -> Floats:
    """By fitting deal and moment: its log chance, give or take a constant."""
    scores = np.zeros((len(fitting), len(when)), np.float32)
    if not any(isinstance(event, TeamProposed) for event in view.history):
        return scores

    def so_far(by_proposal: Floats, happened_at: Ints) -> Floats:
        return by_proposal.T.astype(np.float32) @ (happened_at[:, None] <= when).astype(np.float32)

    board = Board(**{field.name: getattr(view, field.name) for field in fields(Board)})
    rounds, teams, votes, cards = _weigh(board, weights) if weights else _weigh_once(board)
    by_viewpoint = so_far(teams, rounds.proposed_at) + so_far(votes, rounds.voted_at)
    scores += so_far(cards, rounds.ended_at)[deals.evil_set[fitting]]
    for viewpoints in deals.viewpoint[fitting].T:
        scores += by_viewpoint.take(viewpoints, axis=0)
    for moment, event in enumerate(view.history, start=1):
        if isinstance(event, DaggerShown):
            usual = next(role for role in DAGGER_ORDER if role in view.deck)
            is_odd = ~deals.holding(usual)[fitting, event.seat]
            scores[np.ix_(is_odd, when >= moment)] += _ODD_DAGGER
    return scores


def _marginals(holds: Bools, chances: Floats, allowed: Bools) -> list[Belief]:
    """`holds` is by deal: each seat's being evil, and then each seat's being Merlin."""
    with_total = np.concatenate([holds, np.ones((len(holds), 1), bool)], axis=1).astype(np.float32)
    counted = (with_total.T @ allowed.astype(np.float32)).astype(float).T
    weighed = (with_total.T @ chances).astype(float).T

    found = []
    for (*counts, total), (*masses, mass) in zip(counted.tolist(), weighed.tolist(), strict=True):
        likely = [
            count / total
            if count in (0, total)
            else (1 - _DOUBT) * min(held / mass, 1) + _DOUBT * count / total
            for count, held in zip(counts, masses, strict=True)
        ]
        evil, merlin = likely[: len(likely) // 2], likely[len(likely) // 2 :]
        certain = tuple({0.0: Side.GOOD, 1.0: Side.EVIL}.get(chance) for chance in evil)
        found.append(Belief(tuple(evil), tuple(merlin), certain, round(total)))
    return found
