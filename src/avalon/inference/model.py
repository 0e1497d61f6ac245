"""How well each viewpoint explains the votes and teams. training/inference makes the weights."""

from collections.abc import Mapping
from functools import cache
from importlib.resources import files

import numpy as np

from avalon.inference.arrays import Floats, Ints, every_team
from avalon.inference.deals import Deals
from avalon.inference.features import Features
from avalon.inference.rounds import Rounds

Weights = Mapping[str, Floats]


@cache
def shipped_weights() -> Weights:
    with (files(__package__) / "weights.npz").open("rb") as file:
        return dict(np.load(file, allow_pickle=False))


def vote_scores(weights: Weights, deals: Deals, rounds: Rounds, features: Features) -> Floats:
    """By proposal and viewpoint: a tempered log chance of the vote, with a learned correction."""
    viewpoints = np.arange(len(deals.seat))
    by_seat = _layer(weights, "votes.seat", features.seat_votes())
    by_viewpoint = _layer(weights, "votes.viewpoint", features.viewpoint_votes(viewpoints))
    hidden = np.maximum(by_seat[:, deals.seat] + by_viewpoint, 0)
    hidden = np.maximum(_layer(weights, "votes.hidden", hidden), 0)
    logit, if_rejected, if_approved = np.moveaxis(_layer(weights, "votes.out", hidden), -1, 0)

    approved = rounds.approved[:, deals.seat]
    log_chance = -np.logaddexp(0, np.where(approved, -logit, logit))
    correction = np.where(approved, if_approved, if_rejected)
    scores: Floats = weights["votes.trust"][deals.kind] * log_chance + correction
    return scores


def team_scores(weights: Weights, deals: Deals, rounds: Rounds, features: Features) -> Floats:
    """By proposal and viewpoint: the log chance that a leader who had it would pick that team."""
    scores = np.zeros((len(rounds.team), len(deals.seat)), np.float32)
    for row, team in enumerate(rounds.team):
        viewpoints = np.nonzero(deals.seat == rounds.leader[row])[0]
        hidden = np.maximum(_layer(weights, "picks.hidden", features.picks(row, viewpoints)), 0)
        hidden = np.maximum(_layer(weights, "picks.deeper", hidden), 0)
        appeal = _layer(weights, "picks.out", hidden)[..., 0]

        teams = every_team(len(team), int(team.sum()))
        seen_aboard = (deals.sees[viewpoints] @ teams.T).astype(int)
        mix = mix_index(deals.kind[viewpoints, None], teams[:, rounds.leader[row]], seen_aboard)
        logits = appeal @ teams.T + weights["picks.mix"][rounds.fails_needed[row] - 1][mix]
        logits += weights["picks.echo"][deals.kind[viewpoints]] @ features.echoes(row, teams).T
        logits -= logits.max(axis=1, keepdims=True)
        chosen = (teams @ team).argmax()
        scores[row, viewpoints] = logits[:, chosen] - np.log(np.exp(logits).sum(axis=1))
    return scores


def mix_index(kind: Ints, leader_aboard: Floats, seen_aboard: Ints) -> Ints:
    """What a sum over seats cannot say, such as that evil wants one traitor aboard and not two."""
    index: Ints = (kind * 2 + leader_aboard.astype(int)) * 5 + seen_aboard
    return index


def _layer(weights: Weights, name: str, inputs: Floats) -> Floats:
    flat = inputs.reshape(-1, inputs.shape[-1]) @ weights[f"{name}.weight"].T
    flat += weights[f"{name}.bias"]
    return flat.reshape(*inputs.shape[:-1], -1)
