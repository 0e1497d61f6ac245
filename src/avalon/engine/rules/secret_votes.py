"""House rule: votes are shown as a count, and not by name."""

from avalon.engine.rules.vote import VoteOnTeam, after_vote
from avalon.engine.state import Referee
from avalon.engine.view import Board, Event, Secret


class VotesCounted(Event, tag="votes_counted"):
    """`count` is how many approved, any open votes included."""

    count: int
    approved: bool

    def show(self, board: Board) -> Board:
        return after_vote(board, self.approved)


class VoteCast(Secret, tag="vote_cast"):
    """A seat's own vote, in the count at index `at` of the history."""

    seat: int
    approve: bool
    at: int


class VoteInSecret(VoteOnTeam):
    replaces = VoteOnTeam
    needs = ("secret_votes",)

    def publish(self, referee: Referee, approvals: tuple[int, ...], approved: bool) -> None:
        at = len(referee.board.history)
        referee.announce(VotesCounted(len(approvals), approved))
        for seat in range(referee.board.players):
            referee.tell(VoteCast(seat, seat in approvals, at))
