"""What the reader is shown of each proposal, vote and quest. Its weights depend on the order."""

from typing import NamedTuple

import numpy as np

from avalon.inference.arrays import Floats, Ints, columns
from avalon.inference.ledger import Ledger


class Evidence(NamedTuple):
    # By game and seat: their position, and which way the event went for them, from -1 to 1.
    seats: Floats
    leans: Floats
    # By game and evil set: how it stands to the event.
    cases: Floats


def of_proposal(ledger: Ledger) -> Evidence:
    return Evidence(_seats(ledger), 2 * ledger.team - 1, _cases(ledger))


def of_votes(ledger: Ledger, proposal: Evidence) -> Evidence:
    """A seat's own vote is left out of its row, so that the row can be asked to predict it."""
    votes, team, follows = ledger.votes, ledger.team, 1 - ledger.leads
    others = columns(
        *(_lean_of_others(votes, group * follows) for group in (team, 1 - team)),
        (votes * ledger.leads).sum(axis=1, keepdims=True) * follows,
        *ledger.ties_towards(votes).swapaxes(0, 1),
    )
    unusual = votes - votes.mean(axis=1, keepdims=True)
    evil_lean = columns(unusual @ ledger.evil_sets.T / 2)
    seats = np.concatenate([proposal.seats, others], axis=2)
    return Evidence(seats, votes, np.concatenate([proposal.cases, evil_lean], axis=2))


def of_quest(ledger: Ledger, votes: Evidence, fails: Ints) -> Evidence:
    cards = columns(*(fails[:, None] == count for count in range(3)), ledger.votes)
    cases = columns(*(np.minimum(ledger.aboard, 3) == count for count in range(4)))
    failed = np.where(fails[:, None] > 0, 1, -np.ones_like(ledger.team))
    return Evidence(np.concatenate([votes.seats, cards], axis=2), failed, cases)


def _seats(ledger: Ledger) -> Floats:
    shared = np.concatenate([ledger.table, ledger.about_team], axis=1)
    each = np.broadcast_to(shared[:, None], (*ledger.team.shape, shared.shape[1]))
    return np.concatenate([each, ledger.standing, ledger.towards_team], axis=2)


def _cases(ledger: Ledger) -> Floats:
    """One of six: no, one or more evil aboard, under a good or an evil leader."""
    case = 2 * np.minimum(ledger.aboard, 2) + ledger.leads @ ledger.evil_sets.T
    cases: Floats = np.eye(6, dtype=np.float32)[case.astype(int)]
    return cases


def _lean_of_others(votes: Floats, group: Floats) -> Floats:
    lean = votes * group
    others = group.sum(axis=1, keepdims=True) - group
    leaning: Floats = (lean.sum(axis=1, keepdims=True) - lean) / (others + 0.5)
    return leaning
