"""A board's history as entries for a ledger."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from avalon.engine import Board
from avalon.engine.history import Proposal, proposals_of
from avalon.inference.ledger import Turn
from avalon.inference.reader import Reading

_UNSEEN_VOTE = 0.5


@dataclass(frozen=True)
class Proposed:
    # The fields of a Turn.
    turn: tuple[int, ...]
    team: tuple[int, ...]

    def enter(self, reading: Reading) -> None:
        reading.ledger.open(Turn(*np.array(self.turn)[:, None]))
        reading.propose(np.array([[seat in self.team for seat in range(reading.ledger.players)]]))


@dataclass(frozen=True)
class Voted:
    approvals: tuple[float, ...]

    def enter(self, reading: Reading) -> None:
        reading.vote(np.array([self.approvals], np.float32))


@dataclass(frozen=True)
class Played:
    fails: int

    def enter(self, reading: Reading) -> None:
        reading.play(np.array([True]), np.array([self.fails]))


Entry = Proposed | Voted | Played


def entries_of(board: Board) -> Iterator[tuple[int, Entry]]:
    """Each with the moment at which it happened."""
    for proposal in proposals_of(board):
        counts = proposal.rejections, proposal.successes, proposal.failures
        needed = board.fails_needed[proposal.quest - 1]
        turn = (proposal.leader, *counts, needed, len(proposal.team))
        yield proposal.made_at, Proposed(turn, proposal.team)
        if proposal.voted_at:
            yield proposal.voted_at, Voted(_approvals(proposal, range(board.players)))
        if proposal.ended:
            yield proposal.over_at, Played(proposal.ended.fails)


def _approvals(proposal: Proposal, seats: range) -> tuple[float, ...]:
    if proposal.approvals is not None:
        return tuple(seat in proposal.approvals for seat in seats)
    return tuple(proposal.waived or proposal.open_votes.get(seat, _UNSEEN_VOTE) for seat in seats)
