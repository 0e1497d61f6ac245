"""Role: the Revealer is shown to all after the second failed quest."""

from avalon.engine.roles import Role
from avalon.engine.state import Automatic, Referee
from avalon.engine.view import Board, Event

REVEALER = "revealer"
AFTER_FAILS = 2


class RevealerShown(Event, tag="revealer_shown"):
    seat: int

    def show(self, board: Board) -> Board:
        return board.with_token(REVEALER, self.seat)


class Reveal(Automatic):
    once_a_round = True
    needs = ("revealer",)

    def due(self, board: Board) -> bool:
        return board.quests.count("fail") == AFTER_FAILS and board.holder(REVEALER) is None

    def run(self, referee: Referee) -> None:
        referee.announce(RevealerShown(referee.deal.roles.index(Role.REVEALER)))
