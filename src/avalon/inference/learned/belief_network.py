"""Run the belief network over one game. It reads only the board, so all seats share the result."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from avalon.engine import Board, Setup
from avalon.engine.history import Proposal, proposals_of
from avalon.engine.piles import loyalty_pile
from avalon.inference.learned.belief_state import BeliefState
from avalon.inference.learned.networks import Weights
from avalon.inference.learned.public_history import DECK_FLAGS, PublicHistory, Turn

_UNSEEN_VOTE = 0.5
_ONLY_GAME = np.array([0])
# The chance of fails from a team with too few evil, where cards or sides can change.
_EXCESS_FAILS = 0.1


@dataclass(frozen=True)
class Proposed:
    # The fields of a Turn.
    turn: tuple[int, ...]
    team: tuple[int, ...]

    def enter(self, state: BeliefState) -> None:
        state.history.open(Turn(*np.array(self.turn)[:, None]))
        state.propose(np.array([[seat in self.team for seat in range(state.history.players)]]))


@dataclass(frozen=True)
class Voted:
    approvals: tuple[float, ...]

    def enter(self, state: BeliefState) -> None:
        state.vote(np.array([self.approvals], np.float32))


@dataclass(frozen=True)
class Played:
    fails: int

    def enter(self, state: BeliefState) -> None:
        state.play(np.array([True]), np.array([self.fails]))


Entry = Proposed | Voted | Played


def entries_of(board: Board) -> Iterator[tuple[int, Entry]]:
    """The history as the network takes it: hashable entries, each with its moment."""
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


class BeliefNetwork:
    """Weights, loaded when first needed, and a cache of the states that they led to."""

    def __init__(self, load: Callable[[], Weights | None]) -> None:
        self._load = load
        # Every seat asks for the same state, and the next state is built from it.
        self.after = lru_cache(maxsize=128)(self._after)

    def read(self, board: Board) -> BeliefState:
        """The state is cached and shared, so `take` a copy before changing it."""
        return self.after(board.setup, tuple(entry for _, entry in entries_of(board)))

    def _after(self, setup: Setup, entries: tuple[Entry, ...]) -> BeliefState:
        if not entries:
            flags = np.array([[role in setup.deck for role in DECK_FLAGS]])
            cards_can_lie = setup.options.excalibur or loyalty_pile(setup)
            history = PublicHistory(flags, setup.players, _EXCESS_FAILS if cards_can_lie else 0)
            return BeliefState(history, self._load())
        state = self.after(setup, entries[:-1]).take(_ONLY_GAME)
        entries[-1].enter(state)
        return state
