"""House rule: votes are shown as a count, and not by name."""

from dataclasses import dataclass
from typing import Literal

from avalon.engine.frozen import tag
from avalon.engine.rules.vote import VoteOnTeam, after_vote
from avalon.engine.setup import Setup
from avalon.engine.state import Referee
from avalon.engine.view import Board, Event, Secret


@dataclass(frozen=True)
class VotesCounted(Event):
    """`count` is how many approved, any open votes included."""

    count: int
    approved: bool
    type: Literal["votes_counted"] = tag("votes_counted")

    def show(self, board: Board) -> Board:
        return after_vote(board, self.approved)


@dataclass(frozen=True)
class VoteCast(Secret):
    """A seat's own part in the count at this place in the history."""

    seat: int
    approve: bool
    at: int
    type: Literal["vote_cast"] = tag("vote_cast")


class VoteInSecret(VoteOnTeam):
    replaces = VoteOnTeam

    def in_play(self, setup: Setup) -> bool:
        return setup.options.secret_votes

    def publish(self, referee: Referee, approvals: tuple[int, ...], approved: bool) -> None:
        at = len(referee.board.history)
        referee.announce(VotesCounted(len(approvals), approved))
        for seat in range(referee.board.players):
            referee.tell(VoteCast(seat, seat in approvals, at))
