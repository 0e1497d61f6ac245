"""House rule: a round's fifth team goes without a vote."""

from avalon.engine.rules.vote import Voting, pass_crown
from avalon.engine.state import Automatic, Referee
from avalon.engine.table import MAX_REJECTIONS
from avalon.engine.view import Board, Event


class VoteWaived(Event, tag="vote_waived"):
    """The team goes without a vote."""


class WaiveVote(Automatic):
    needs = ("no_fifth_vote",)

    def due(self, board: Board) -> bool:
        return board.rejections == MAX_REJECTIONS - 1

    def run(self, referee: Referee) -> None:
        referee.announce(VoteWaived())
        referee.skip(Voting)
        pass_crown(referee)
