"""Learning to vote, pick teams and play cards as the people in the games did."""

from collections import defaultdict
from collections.abc import Iterator
from functools import partial
from random import Random

import numpy as np
from torch import Tensor
from torch.nn.functional import cross_entropy

from avalon.inference.arrays import every_team
from avalon.inference.outlook import Outlook
from avalon.inference.reader import Reading
from training.choices import Choices, log_odds, new_policy
from training.learning import Tensors, fit, optimiser_for, tensor
from training.night import Night
from training.transcripts import Transcripts

_EPOCHS = 10
_BATCH = {"vote": 1024, "card": 256, "team": 128}

Example = tuple[str, tuple[Tensor, ...], Tensor]


def clone(sizes: list[Transcripts]) -> Tensors:
    examples = examples_of(sizes)
    weights = new_policy({name: inputs for name, inputs, _ in examples})
    optimiser = optimiser_for(weights, 4e-3, 0.1)
    fit("clone", optimiser, partial(_loss, weights), examples, _EPOCHS, Random(0))
    return weights


def likeness(weights: Tensors, sizes: list[Transcripts]) -> dict[str, dict[str, float]]:
    """By kind of choice: how often the clone's likeliest was the person's, and its log loss."""
    right, losses = defaultdict(list), defaultdict(list)
    for name, inputs, chosen in examples_of(sizes):
        odds = log_odds(weights, name, inputs).detach()
        right[name] += (odds.argmax(dim=1) == chosen).tolist()
        losses[name] += cross_entropy(odds, chosen, reduction="none").tolist()
    return {
        name: {"same": round(np.mean(right[name]), 3), "log_loss": round(np.mean(losses[name]), 3)}
        for name in right
    }


def examples_of(sizes: list[Transcripts]) -> list[Example]:
    alike = defaultdict(list)
    for games in sizes:
        for choices in _choices(games):
            alike[choices.name, choices.shape].append((*choices.inputs, choices.chosen))
    examples = []
    for (name, shape), rows in alike.items():
        columns = [np.concatenate(column) for column in zip(*rows, strict=True)]
        order = np.random.default_rng(0).permutation(len(columns[0]))
        members = (tensor(every_team(*shape)),) if shape else ()
        batches = zip(*(tensor(each[order]).split(_BATCH[name]) for each in columns), strict=True)
        examples += [(name, (*inputs, *members), chosen) for *inputs, chosen in batches]
    return examples


def _loss(weights: Tensors, example: Example) -> Tensor:
    name, inputs, chosen = example
    return cross_entropy(log_odds(weights, name, inputs), chosen, reduction="sum") / _BATCH[name]


def _choices(games: Transcripts) -> Iterator[Choices]:
    night, reading = Night(games.roles, games.dagger), Reading(games.ledger(), None)
    running = np.arange(len(games.roles))

    def outlook(chosen: np.ndarray) -> Outlook:
        return Outlook(reading, night.seats(reading.ledger, running, chosen))

    for row in range(games.proposals.max()):
        goes_on = games.proposals[running] > row
        running, reading = running[goes_on], reading.take(goes_on)
        now, ledger = games.take(running), reading.ledger
        team, approvals, fails = now.teams[:, row], now.approvals[:, row], now.fails[:, row]

        ledger.open(now.turn(row))
        for size in np.unique(ledger.turn.size):
            leading = ledger.turn.size == size
            leaders, shape = outlook(ledger.leads * leading[:, None]), (ledger.players, int(size))
            chosen = (team[leading] @ every_team(*shape).T).argmax(axis=1)
            yield Choices("team", shape, (leaders.of_seats(), leaders.of_teams(size)), chosen)
        reading.propose(team)
        voters = outlook(np.ones_like(team))
        yield Choices("vote", (), (voters.of_team(),), approvals.ravel().astype(int))
        reading.vote(approvals)
        if (traitors := team & now.evil & now.went[:, row, None]).any():
            cards = outlook(traitors).of_cards()
            yield Choices("card", (), (cards,), fails[traitors].astype(int))
        reading.play(now.went[:, row], fails.sum(axis=1))
