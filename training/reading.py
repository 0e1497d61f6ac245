"""Teaching a reader, avalon.inference.reader, to tell the true evil set and Merlin."""

from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor
from torch.nn.functional import logsigmoid

from avalon.inference.evidence import Evidence, of_proposal, of_quest, of_votes
from avalon.inference.layers import hidden, layer
from avalon.inference.reader import NEVER, notes_of, scores_of
from training.learning import Tensors, new_hidden, new_layer, tensor
from training.transcripts import Transcripts

EVENTS = ("proposal", "votes", "quest")
# The true set is scored against a sample of the others.
_MOST_SETS = 36


class Lesson(NamedTuple):
    """Tensors by game and proposal."""

    evidence: dict[str, Evidence]
    # Also by evil set: whether that proposal's quest ruled it out.
    ruled_out: Tensor
    went: Tensor
    # By game alone.
    proposals: Tensor
    truth: Tensor
    merlin: Tensor
    evil_sets: Tensor


def lesson_of(games: Transcripts) -> Lesson:
    ledger, length = games.ledger(), games.proposals.max()
    rows, ruled_out = [], []
    for row in range(length):
        went, fails = games.went[:, row], games.fails[:, row].sum(axis=1)
        ledger.open(games.turn(row))
        ledger.propose(games.teams[:, row])
        proposal = of_proposal(ledger)
        ledger.vote(games.approvals[:, row])
        votes = of_votes(ledger, proposal)
        rows.append((proposal, votes, of_quest(ledger, votes, fails)))
        ruled_out.append(ledger.aboard < fails[:, None])
        ledger.play(went, fails)

    def stacked(by_row: list[np.ndarray]) -> Tensor:
        return tensor(np.stack(by_row, axis=1)).float()

    evidence = {
        event: Evidence(*map(stacked, zip(*by_row, strict=True)))
        for event, by_row in zip(EVENTS, zip(*rows, strict=True), strict=True)
    }
    truth = (games.evil @ ledger.evil_sets.T).argmax(axis=1)
    by_game = (games.went[:, :length], games.proposals, truth, games.merlin, ledger.evil_sets)
    return Lesson(evidence, stacked(ruled_out), *map(tensor, by_game))


def new_reader(lesson: Lesson, width: int) -> Tensors:
    weights = new_layer("scores", width, 2) | new_layer("scores.beyond", width, 2)
    weights |= {"scores.weight": torch.eye(2, width), "threshold": torch.zeros(width)}
    for event, (seats, _, cases) in lesson.evidence.items():
        first, second = (64, 32) if event == "votes" else (32, 16)
        weights |= new_hidden(event, seats.shape[-1], first, second)
        for name in ("notes", "leaning"):
            weights |= new_layer(f"{event}.{name}", second, cases.shape[-1] * 2 * width, 0.15)
    # By case, and as a servant, evil or Merlin: the log odds of approving.
    return weights | new_layer("votes.approval", 32, 6 * 3)


def imitation_loss(weights: Tensors, lesson: Lesson, summary: Tensor | None = None) -> Tensor:
    """How badly the votes are predicted. There are far more votes than deals to learn from."""
    seats, leans, cases = lesson.evidence["votes"]
    summary = hidden(weights, "votes", seats) if summary is None else summary
    case = cases[torch.arange(len(cases)), :, lesson.truth, :6].argmax(dim=-1)
    role = lesson.evil_sets[lesson.truth].long() + 2 * lesson.merlin
    cell = 3 * case[:, :, None] + role[:, None]
    logits = layer(weights, "votes.approval", summary).gather(-1, cell[..., None])[..., 0]
    happened = torch.arange(leans.shape[1]) < lesson.proposals[:, None]
    return -logsigmoid(logits * leans)[happened].mean()


def reading_loss(weights: Tensors, lesson: Lesson, imitation: float = 0) -> Tensor:
    """After some event at random, before the last proposal, and at the end."""
    games, length = lesson.went.shape
    events = len(EVENTS) * lesson.proposals
    cuts = torch.stack([(torch.rand(games) * events).long() + 1, events - len(EVENTS), events], 1)
    order = torch.rand(games, len(lesson.evil_sets)).scatter(1, lesson.truth[:, None], -1)
    sets = order.argsort(dim=1)[:, :_MOST_SETS]
    every_game = torch.arange(games)[:, None]

    sums, loss = 0, 0
    for index, (event, (seats, leans, cases)) in enumerate(lesson.evidence.items()):
        summary = hidden(weights, event, seats)
        notes = notes_of(weights, event, summary, leans)
        counts = (len(EVENTS) * torch.arange(length) + index < cuts[..., None]).float()
        if event == "votes" and imitation:
            loss = imitation * imitation_loss(weights, lesson, summary)
        if event == "quest":
            counts *= lesson.went[:, None]
            ruled_out = counts @ lesson.ruled_out[every_game, :, sets].mT > 0
        counted = cases[every_game, :, sets][:, None] * counts[:, :, None, :, None]
        sums = sums + counted.flatten(3).flatten(1, 2) @ notes.flatten(3).flatten(1, 2)

    as_good, as_evil = sums.view(*ruled_out.shape, *notes.shape[3:]).unbind(3)
    evil = lesson.evil_sets[sets][:, None]
    scores, merlin = scores_of(weights, torch.where(evil[..., None] > 0, as_evil, as_good), evil)
    scores = scores + lesson.merlin.any(dim=1)[:, None, None] * merlin.logsumexp(dim=-1)
    stands_for = (len(lesson.evil_sets) - 1) / (sets.shape[1] - 1)
    scores = (
        scores + NEVER * ruled_out + np.log(stands_for) * (sets != lesson.truth[:, None])[:, None]
    )
    found = (merlin[:, :, 0].log_softmax(dim=-1) * lesson.merlin[:, None]).sum(dim=-1)
    return loss - scores.log_softmax(dim=-1)[..., 0].mean() - found.mean()
