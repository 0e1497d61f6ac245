"""The belief network's shape and its losses: it learns to pick the true evil set and Merlin."""

from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor
from torch.nn.functional import cross_entropy, logsigmoid

from avalon.inference.arrays import NEVER, Ints
from avalon.inference.learned.belief_network import (
    STYLES,
    EventFeatures,
    embed,
    has_opponent_model,
    proposal_features,
    quest_features,
    scores_of,
    style_evidence,
    vote_features,
)
from avalon.inference.learned.networks import hidden, layer
from training.games import GameArrays
from training.optimization import Tensors, new_hidden, new_layer, tensor

EVENTS = ("proposal", "votes", "quest")
# To save time, the true set is scored against a sample of the others.
_MOST_SETS = 36
_STYLE_WEIGHT = 0.5


class TrainingBatch(NamedTuple):
    """Tensors by game and proposal."""

    features: dict[str, EventFeatures]
    # Also by evil set: whether that proposal's quest ruled it out.
    ruled_out: Tensor
    went: Tensor
    # By game alone.
    proposals: Tensor
    truth: Tensor
    merlin: Tensor
    evil_sets: Tensor
    # By game and seat: the index in STYLES.
    styles: Tensor


def batch_of(games: GameArrays, styles: Ints | None = None) -> TrainingBatch:
    """With no styles, the games are people's."""
    if styles is None:
        styles = np.full(games.roles.shape, STYLES.index("humanlike"))
    history, length = games.history(), games.proposals.max()
    rows, ruled_out = [], []
    for row in range(length):
        went, fails = games.went[:, row], games.fails[:, row].sum(axis=1)
        history.open(games.turn(row))
        history.propose(games.teams[:, row])
        proposal = proposal_features(history)
        history.vote(games.approvals[:, row])
        votes = vote_features(history, proposal)
        rows.append((proposal, votes, quest_features(history, votes, fails)))
        ruled_out.append(history.on_team < fails[:, None])
        history.play(went, fails)

    def stacked(by_row: list[np.ndarray]) -> Tensor:
        return tensor(np.stack(by_row, axis=1)).float()

    features = {
        event: EventFeatures(*map(stacked, zip(*by_row, strict=True)))
        for event, by_row in zip(EVENTS, zip(*rows, strict=True), strict=True)
    }
    truth = (games.evil @ history.evil_sets.T).argmax(axis=1)
    by_game = (games.went[:, :length], games.proposals, truth, games.merlin, history.evil_sets)
    return TrainingBatch(features, stacked(ruled_out), *map(tensor, by_game), tensor(styles))


def new_belief_network(batch: TrainingBatch, width: int) -> Tensors:
    weights = new_layer("scores", width, 2) | new_layer("scores.beyond", width, 2)
    weights |= {"scores.weight": torch.eye(2, width), "threshold": torch.zeros(width)}
    for event, (seats, _, cases) in batch.features.items():
        first, second = (64, 32) if event == "votes" else (32, 16)
        weights |= new_hidden(event, seats.shape[-1], first, second)
        for name in ("notes", "leaning"):
            weights |= new_layer(f"{event}.{name}", second, cases.shape[-1] * 2 * width, 0.15)
    # By case, and as a servant, evil or Merlin: the log odds of approving.
    return weights | new_layer("votes.approval", 32, 6 * 3)


def new_opponent_model(weights: Tensors) -> Tensors:
    """The second head, for this belief network."""
    head = {}
    for event in EVENTS:
        width = len(weights[f"{event}.second.bias"])
        for name in ("style", "style_leaning"):
            head |= new_layer(f"{event}.{name}", width, len(STYLES), 0.01)
    return head


def imitation_loss(weights: Tensors, batch: TrainingBatch, summary: Tensor | None = None) -> Tensor:
    """Auxiliary loss: predict the votes. There are far more votes than deals to learn from."""
    seats, signs, cases = batch.features["votes"]
    summary = hidden(weights, "votes", seats) if summary is None else summary
    case = cases[torch.arange(len(cases)), :, batch.truth, :6].argmax(dim=-1)
    role = batch.evil_sets[batch.truth].long() + 2 * batch.merlin
    cell = 3 * case[:, :, None] + role[:, None]
    logits = layer(weights, "votes.approval", summary).gather(-1, cell[..., None])[..., 0]
    happened = torch.arange(signs.shape[1]) < batch.proposals[:, None]
    return -logsigmoid(logits * signs)[happened].mean()


def belief_loss(weights: Tensors, batch: TrainingBatch, imitation: float = 0) -> Tensor:
    """Cross-entropy at three moments: a random one, before the last proposal, and at the end."""
    games, length = batch.went.shape
    events = len(EVENTS) * batch.proposals
    cuts = torch.stack([(torch.rand(games) * events).long() + 1, events - len(EVENTS), events], 1)
    order = torch.rand(games, len(batch.evil_sets)).scatter(1, batch.truth[:, None], -1)
    sets = order.argsort(dim=1)[:, :_MOST_SETS]
    every_game = torch.arange(games)[:, None]

    sums, style_odds, loss = 0, 0, 0
    for index, (event, (seats, signs, cases)) in enumerate(batch.features.items()):
        summary = hidden(weights, event, seats)
        embeddings = embed(weights, event, summary, signs)
        counts = (len(EVENTS) * torch.arange(length) + index < cuts[..., None]).float()
        if event == "votes" and imitation:
            loss = imitation * imitation_loss(weights, batch, summary)
        if event == "quest":
            counts *= batch.went[:, None]
            ruled_out = counts @ batch.ruled_out[every_game, :, sets].mT > 0
        if has_opponent_model(weights):
            style_odds = style_odds + counts @ style_evidence(
                weights, event, summary, signs
            ).flatten(2)
        counted = cases[every_game, :, sets][:, None] * counts[:, :, None, :, None]
        sums = sums + counted.flatten(3).flatten(1, 2) @ embeddings.flatten(3).flatten(1, 2)

    if has_opponent_model(weights):
        by_style = style_odds.unflatten(2, (-1, len(STYLES))).permute(0, 3, 1, 2)
        true_styles = batch.styles[:, None].expand(-1, cuts.shape[1], -1)
        loss = loss + _STYLE_WEIGHT * cross_entropy(by_style, true_styles)

    as_good, as_evil = sums.view(*ruled_out.shape, *embeddings.shape[3:]).unbind(3)
    evil = batch.evil_sets[sets][:, None]
    scores, merlin = scores_of(weights, torch.where(evil[..., None] > 0, as_evil, as_good), evil)
    scores = scores + batch.merlin.any(dim=1)[:, None, None] * merlin.logsumexp(dim=-1)
    stands_for = (len(batch.evil_sets) - 1) / (sets.shape[1] - 1)
    scores = (
        scores + NEVER * ruled_out + np.log(stands_for) * (sets != batch.truth[:, None])[:, None]
    )
    found = (merlin[:, :, 0].log_softmax(dim=-1) * batch.merlin[:, None]).sum(dim=-1)
    return loss - scores.log_softmax(dim=-1)[..., 0].mean() - found.mean()
