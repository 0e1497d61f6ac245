"""A fresh model that looks for Merlin among the good seats, knowing who is evil.

It is a conditional logit, fitted to the very bots that it judges and scored by cross-validation.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from math import log

import numpy as np

from avalon import Game, Role, Said, Side
from avalon.bots.learned.bot import EXPERT_MODEL
from avalon.engine import DaggerShown, TeamProposed
from avalon.engine.frozen import replace
from avalon.engine.history import proposals_of
from avalon.inference.arrays import Floats, softmax
from avalon.inference.belief import believe
from avalon.inference.learned.belief_model import HUMAN_MODEL
from benchmarks.talk.tables import Figure, gain, share

_FOLDS = 5
_NEWTON_STEPS = 8
# The strengths of ridge penalty that are tried for the talk. The one that does best is reported.
_PENALTIES = (3, 30, 300)

# By seat: counts by the name of a feature.
Features = dict[int, Counter[str]]


def merlin_found(games: Sequence[Game]) -> dict[str, Figure | None]:
    """All the games are learned from, and those that came to the dagger are scored."""
    moves, talk = list(map(_from_moves, games)), list(map(_from_talk, games))
    merlins = np.array([_good(game).index(game.roles.index(Role.MERLIN)) for game in games])
    counts = [any(isinstance(each, DaggerShown) for each in game.view().history) for game in games]
    of_moves, of_talk = _as_array(moves), _as_array(talk)

    def hits(inputs: Floats, penalty: float) -> list[bool]:
        penalties = np.where(np.arange(inputs.shape[2]) < of_moves.shape[2], 1, penalty)
        found: list[bool] = _cross_validated(inputs, merlins, penalties)[counts].tolist()
        return found

    both = np.concatenate([of_moves, of_talk], axis=2)
    alone, with_talk = hits(of_moves, 1), max((hits(both, each) for each in _PENALTIES), key=sum)
    return {
        "moves": share(alone),
        "moves_and_talk": share(with_talk),
        "gain": gain(with_talk, alone),
    }


def _good(game: Game) -> list[int]:
    return [seat for seat, role in enumerate(game.roles) if role.side is Side.GOOD]


def _from_moves(game: Game) -> Features:
    """Both shipped models' opinions with the talk left out, and some plain counts."""
    good, view = _good(game), game.view(game.roles.index(Role.ASSASSIN))
    silent = replace(view, history=tuple(each for each in view.history if each.type != "said"))
    features: Features = {seat: Counter() for seat in good}
    for name, model in (("expert", EXPERT_MODEL), ("human", HUMAN_MODEL)):
        for seat, chance in zip(good, np.take(believe(silent, model).merlin, good), strict=True):
            features[seat][name] = log(chance)
    for proposal in proposals_of(view):
        is_clean = set(proposal.team) <= set(good)
        for seat in good:
            part = "leads" if seat == proposal.leader else seat in proposal.team
            features[seat][f"{part} {is_clean} {seat in (proposal.approvals or ())}"] += 1
    return features


def _from_talk(game: Game) -> Features:
    good = _good(game)
    features: Features = {seat: Counter() for seat in good}
    team: tuple[int, ...] = ()
    is_over = False
    for event in game.view().history:
        is_over |= isinstance(event, DaggerShown)
        if isinstance(event, TeamProposed):
            team = event.team
        elif isinstance(event, Said):
            team = event.seats if event.phrase == "team" else team
            if event.seat in good:
                features[event.seat].update(
                    f"{each} {is_over}" for each in _traits(event, team, good)
                )
            for seat in set(event.seats) & set(good) - {event.seat}:
                features[seat][f"named in {event.phrase} {event.seat in good}"] += not is_over
    return features


def _traits(said: Said, team: tuple[int, ...], good: list[int]) -> Iterator[str]:
    about = team if said.phrase in ("for_team", "against_team") else said.seats
    sides = [seat in good for seat in about]
    target = sides if said.phrase == "swap" else all(sides)
    yield "lines"
    yield f"{said.phrase} {said.role} {target} {said.seat in about}"
    if said.reason:
        yield f"because {said.reason.kind} {said.reason.seat in good}"


def _as_array(features: Sequence[Features]) -> Floats:
    """By game, good seat and feature."""
    names = sorted({name for game in features for counts in game.values() for name in counts})
    return np.array(
        [[[counts[name] for name in names] for counts in game.values()] for game in features], float
    )


def _cross_validated(inputs: Floats, merlins: np.ndarray, penalties: Floats) -> np.ndarray:
    is_found = np.zeros(len(inputs), bool)
    for fold in range(_FOLDS):
        is_held_out = np.arange(len(inputs)) % _FOLDS == fold
        weights = _fit(inputs[~is_held_out], merlins[~is_held_out], penalties)
        guesses = (inputs[is_held_out] @ weights).argmax(axis=1)
        is_found[is_held_out] = guesses == merlins[is_held_out]
    return is_found


def _fit(inputs: Floats, merlins: np.ndarray, penalties: Floats) -> Floats:
    weights = np.zeros(inputs.shape[2])
    for _ in range(_NEWTON_STEPS):
        chances = softmax(inputs @ weights)[..., None]
        centred = inputs - (chances * inputs).sum(axis=1, keepdims=True)
        slope = centred[np.arange(len(inputs)), merlins].sum(axis=0) - penalties * weights
        scaled = (centred * np.sqrt(chances)).reshape(-1, len(weights))
        weights += np.linalg.solve(scaled.T @ scaled + np.diag(penalties), slope)
    return weights
