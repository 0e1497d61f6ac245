"""Stage two: tune the scores for telling the true deal from the others.

One person's votes are not independent, so their chances multiplied together are far too sure. This
learns how much to trust each kind of evidence, and corrects each vote's score.
"""

from random import Random

import numpy as np
import torch
from torch import Tensor

from avalon.inference.arrays import Floats, Ints
from avalon.inference.model import team_scores
from training.inference.games import Example
from training.inference.networks import Model, tensor

_GAMES_A_STEP = 16
_MOST_DEALS = 2000
# Keeps the votes' chances honest, which is most of what there is to learn from.
_IMITATION = 6.0


def discern(model: Model, examples: list[Example], epochs: int) -> None:
    weights = model.weights()
    teams = [
        team_scores(weights, each.deals, each.rounds, each.features(model.card_table)[0])
        for each in examples
    ]
    trusts = [model.votes.trust, model.picks.trust, model.card_trust]
    layers = [value for key, value in model.votes.named_parameters() if key != "trust"]
    optimiser = torch.optim.AdamW([{"params": layers}, {"params": trusts}], weight_decay=0)
    steps = epochs * (len(examples) // _GAMES_A_STEP)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, [1.2e-3, 1e-2], steps, pct_start=0.1)

    chance = np.random.default_rng(0)
    for epoch in range(epochs):
        total = 0.0
        order = Random(epoch).sample(range(len(examples)), len(examples))
        for done, index in enumerate(order, start=1):
            loss = _loss(model, examples[index], teams[index], chance)
            loss.backward()
            total += loss.item()
            if done % _GAMES_A_STEP == 0:
                optimiser.step()
                optimiser.zero_grad()
                schedule.step()
        print(f"deals, epoch {epoch + 1}: loss {total / len(order):.4f}", flush=True)


def _loss(model: Model, example: Example, teams: Floats, chance: np.random.Generator) -> Tensor:
    deals, rounds = example.deals, example.rounds
    features, cards = example.features(model.card_table)
    seat, kind = tensor(deals.seat), tensor(deals.kind)
    log_chance, correction = model.votes(
        model.votes.seat(tensor(features.seat_votes()))[:, seat],
        tensor(features.viewpoint_votes(np.arange(len(deals.seat)))),
        tensor(rounds.approved[:, deals.seat]),
    )
    by_viewpoint = model.votes.trust[kind] * log_chance + correction
    by_viewpoint = by_viewpoint + model.picks.trust[kind] * tensor(teams)

    # After some proposal at random, before the last one, and at the end.
    count = len(rounds.team)
    cuts = np.array([chance.integers(1, count + 1), count - 1, count])
    so_far = tensor((np.arange(count) < cuts[:, None]).astype(np.float32))
    by_viewpoint = so_far @ by_viewpoint
    by_set = so_far @ tensor(cards.astype(np.float32)) * model.card_trust

    def scores_of(rivals: Ints) -> Tensor:
        seats = by_viewpoint[:, tensor(deals.viewpoint[rivals].astype(int))].sum(dim=-1)
        scores: Tensor = seats + by_set[:, tensor(deals.evil_set[rivals].astype(int))]
        return scores

    # The onlooker's question is which seats are evil; evil's is who is who among the good.
    same_side = deals.evil_set == deals.evil_set[example.truth]
    near, near_share = _sample(np.nonzero(same_side)[0], chance)
    far, far_share = _sample(np.nonzero(~same_side)[0], chance)
    right_side = scores_of(near).logsumexp(dim=1) - np.log(near_share)
    wrong_side = scores_of(far).logsumexp(dim=1) - np.log(far_share)
    sides = torch.logaddexp(right_side, wrong_side) - right_side
    roles = right_side - scores_of(np.array([example.truth]))[:, 0]
    imitation = -log_chance[:, tensor(deals.viewpoint[example.truth].astype(int))].mean()
    loss: Tensor = sides.mean() + roles.mean() + _IMITATION * imitation
    return loss


def _sample(indexes: Ints, chance: np.random.Generator) -> tuple[Ints, float]:
    if len(indexes) <= _MOST_DEALS:
        return indexes, 1.0
    return chance.choice(indexes, _MOST_DEALS), _MOST_DEALS / len(indexes)
