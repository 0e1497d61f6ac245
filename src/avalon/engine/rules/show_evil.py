"""House rule: the evil players are shown before the assassination."""

from dataclasses import dataclass
from typing import Literal

from avalon.engine.frozen import replace, tag
from avalon.engine.roles import Role, Side
from avalon.engine.setup import Setup
from avalon.engine.state import Referee
from avalon.engine.step import Automatic
from avalon.engine.view import Board, Event, Token

EVIL = "evil"


@dataclass(frozen=True)
class EvilShown(Event):
    """Every seat that is evil now. Their roles stay hidden."""

    seats: tuple[int, ...]
    type: Literal["evil_shown"] = tag("evil_shown")

    def show(self, board: Board) -> Board:
        return replace(board, tokens=(*board.tokens, *(Token(EVIL, seat) for seat in self.seats)))


class ShowEvil(Automatic):
    def in_play(self, setup: Setup) -> bool:
        return setup.options.show_evil and Role.MERLIN in setup.deck

    def run(self, referee: Referee) -> None:
        evil = (seat for seat, hand in enumerate(referee.hands) if hand.side is Side.EVIL)
        referee.announce(EvilShown(tuple(evil)))
