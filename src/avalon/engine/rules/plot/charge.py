"""The Charge card: for the rest of the game, its holders vote first, together and openly."""

from collections.abc import Mapping

from avalon.engine.rules.plot.held import holders
from avalon.engine.rules.vote import APPROVED, REJECTED, Vote, Voting
from avalon.engine.state import Referee
from avalon.engine.view import Board, Event


class VotedOpenly(Event, tag="voted_openly"):
    seat: int
    approve: bool

    def show(self, board: Board) -> Board:
        return board.with_badge(APPROVED if self.approve else REJECTED, self.seat)


class VoteOpenly(Voting):
    needs = ("plot",)

    def due(self, board: Board) -> bool:
        return bool(self.actors(board))

    def actors(self, board: Board) -> tuple[int, ...]:
        return tuple(holders(board, "charge"))

    def resolve(self, referee: Referee, moves: Mapping[int, Vote]) -> None:
        for seat, vote in moves.items():
            referee.announce(VotedOpenly(seat, vote.approve))
