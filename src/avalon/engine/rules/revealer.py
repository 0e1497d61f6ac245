"""Role: the Revealer is shown to all after the second failed quest."""

from dataclasses import dataclass
from typing import Literal

from avalon.engine.frozen import tag
from avalon.engine.roles import Role
from avalon.engine.setup import Setup
from avalon.engine.state import Referee
from avalon.engine.step import Automatic
from avalon.engine.view import Board, Event

REVEALER = "revealer"
AFTER_FAILS = 2


@dataclass(frozen=True)
class RevealerShown(Event):
    seat: int
    type: Literal["revealer_shown"] = tag("revealer_shown")

    def show(self, board: Board) -> Board:
        return board.with_token(REVEALER, self.seat)


class Reveal(Automatic):
    once_a_round = True

    def in_play(self, setup: Setup) -> bool:
        return Role.REVEALER in setup.deck

    def due(self, board: Board) -> bool:
        return board.quests.count("fail") == AFTER_FAILS and board.holder(REVEALER) is None

    def run(self, referee: Referee) -> None:
        referee.announce(RevealerShown(referee.deal.roles.index(Role.REVEALER)))
