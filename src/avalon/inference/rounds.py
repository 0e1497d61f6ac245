"""A game's public history as arrays, with a row for each proposal."""

from dataclasses import dataclass

import numpy as np

from avalon.engine import Board, QuestEnded, TeamProposed, VotesShown
from avalon.engine.table import MAX_REJECTIONS
from avalon.inference.arrays import Bools, Ints

# The moment of something that has not happened.
NEVER = 10**6


@dataclass(frozen=True)
class Rounds:
    # By proposal and seat.
    team: Bools
    approved: Bools
    # By proposal: the table as it stood.
    leader: Ints
    rejections: Ints
    successes: Ints
    failures: Ints
    fails_needed: Ints
    # By proposal: the fail cards, if it went; and when it was made, voted on and played.
    fails: Ints
    proposed_at: Ints
    voted_at: Ints
    ended_at: Ints

    @property
    def last_leader(self) -> Ints:
        """Who would make the round's fifth proposal."""
        seats: Ints = (self.leader + MAX_REJECTIONS - 1 - self.rejections) % self.team.shape[1]
        return seats

    @property
    def went(self) -> Bools:
        return self.ended_at < NEVER

    @property
    def failed(self) -> Bools:
        return self.went & (self.fails >= self.fails_needed)


_NUMBERS = ("leader", "rejections", "successes", "failures", "fails_needed")


def rounds_of(board: Board) -> Rounds:
    count = sum(isinstance(event, TeamProposed) for event in board.history)
    team, approved = np.zeros((2, count, board.players), bool)
    numbers = np.zeros((len(_NUMBERS), count), int)
    fails = np.zeros(count, int)
    proposed_at, voted_at, ended_at = np.full((3, count), NEVER)

    row, rejections, results = -1, 0, {"success": 0, "fail": 0}
    for moment, event in enumerate(board.history, start=1):
        if isinstance(event, TeamProposed):
            row += 1
            team[row, list(event.team)] = True
            needed = board.fails_needed[event.quest - 1]
            numbers[:, row] = event.leader, rejections, results["success"], results["fail"], needed
            proposed_at[row] = moment
        elif isinstance(event, VotesShown):
            approved[row, list(event.approvals)] = True
            rejections = 0 if event.approved else rejections + 1
            voted_at[row] = moment
        elif isinstance(event, QuestEnded):
            results[event.result] += 1
            fails[row], ended_at[row] = event.fails, moment
    return Rounds(
        team=team,
        approved=approved,
        fails=fails,
        proposed_at=proposed_at,
        voted_at=voted_at,
        ended_at=ended_at,
        **dict(zip(_NUMBERS, numbers, strict=True)),
    )
