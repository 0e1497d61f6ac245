"""Stage one: learn how people vote and pick teams, given the viewpoint that they really had."""

from collections import defaultdict
from collections.abc import Callable
from random import Random

import numpy as np
import torch
from torch import Tensor, nn

from avalon.inference.arrays import Floats
from avalon.inference.model import every_team, mix_index
from training.inference.games import Example
from training.inference.networks import Model, Picks, Votes, tensor

Batch = tuple[Tensor, ...]


def imitate(examples: list[Example], card_table: Floats, epochs: int) -> Model:
    vote_rows = []
    pick_rows = defaultdict(list)
    for example in examples:
        deals, rounds = example.deals, example.rounds
        features, _ = example.features(card_table)
        true = deals.viewpoint[example.truth]
        by_vote = (features.seat_votes(), features.viewpoint_votes(true), rounds.approved)
        vote_rows.append([each.reshape(-1, *each.shape[2:]) for each in by_vote])
        for row, (team, leader) in enumerate(zip(rounds.team, rounds.leader, strict=True)):
            shape = len(team), int(team.sum())
            teams, viewpoint = every_team(*shape), true[leader]
            seen_aboard = (teams @ deals.sees[viewpoint]).astype(int)
            mix = mix_index(deals.kind[viewpoint], teams[:, leader], seen_aboard)
            picks = features.picks(row, true[[leader]])[0]
            echoes, chosen = features.echoes(row, teams).astype(bool), (teams @ team).argmax()
            needed, kind = rounds.fails_needed[row], deals.kind[viewpoint]
            pick_rows[shape].append((picks, needed, mix, kind, echoes, chosen))

    vote_batches = _batches(
        [np.concatenate(column) for column in zip(*vote_rows, strict=True)], 1024
    )
    pick_batches = [
        (tensor(every_team(*shape)), *batch)
        for shape, rows in pick_rows.items()
        for batch in _batches([np.stack(column) for column in zip(*rows, strict=True)], 256)
    ]
    votes = Votes(vote_batches[0][0].shape[-1], vote_batches[0][1].shape[-1])
    picks_network = Picks(pick_batches[0][1].shape[-1], pick_batches[0][5].shape[-1])

    def vote_loss(seat: Tensor, viewpoint: Tensor, approved: Tensor) -> Tensor:
        log_chance: Tensor = votes(votes.seat(seat), viewpoint, approved)[0]
        return -log_chance.mean()

    def pick_loss(*batch: Tensor) -> Tensor:
        return nn.functional.cross_entropy(picks_network(*batch[:-1]), batch[-1])

    _fit("votes", votes, vote_loss, vote_batches, epochs)
    _fit("teams", picks_network, pick_loss, pick_batches, epochs)
    return Model(votes, picks_network, card_table)


def _batches(columns: list[np.ndarray], size: int) -> list[Batch]:
    order = np.random.default_rng(0).permutation(len(columns[0]))
    return list(zip(*(tensor(column[order]).split(size) for column in columns), strict=True))


def _fit(
    name: str, network: nn.Module, loss_of: Callable[..., Tensor], batches: list[Batch], epochs: int
) -> None:
    learning = [value for key, value in network.named_parameters() if key != "trust"]
    optimiser = torch.optim.AdamW(learning, weight_decay=0.03)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, 6e-3, epochs * len(batches))
    for epoch in range(epochs):
        total = 0.0
        for batch in Random(epoch).sample(batches, len(batches)):
            loss = loss_of(*batch)
            optimiser.zero_grad()
            loss.backward()
            optimiser.step()
            schedule.step()
            total += loss.item()
        print(f"{name}, epoch {epoch + 1}: loss {total / len(batches):.4f}", flush=True)
