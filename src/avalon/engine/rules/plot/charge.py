"""The Charge card: for the rest of the game, its holders vote first, together and openly."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Literal

from avalon.engine.frozen import tag
from avalon.engine.rules.plot.held import holders
from avalon.engine.rules.vote import APPROVED, REJECTED, Vote, Voting
from avalon.engine.setup import Setup
from avalon.engine.state import Referee
from avalon.engine.view import Board, Event


@dataclass(frozen=True)
class VotedOpenly(Event):
    seat: int
    approve: bool
    type: Literal["voted_openly"] = tag("voted_openly")

    def show(self, board: Board) -> Board:
        return board.with_badge(APPROVED if self.approve else REJECTED, self.seat)


class VoteOpenly(Voting):
    def in_play(self, setup: Setup) -> bool:
        return setup.options.plot

    def due(self, board: Board) -> bool:
        return bool(self.actors(board))

    def actors(self, board: Board) -> tuple[int, ...]:
        return tuple(holders(board, "charge"))

    def resolve(self, referee: Referee, moves: Mapping[int, Vote]) -> None:
        for seat, vote in moves.items():
            referee.announce(VotedOpenly(seat, vote.approve))
