"""The events of turn-taking: who is asked, and who has answered."""

from dataclasses import dataclass
from typing import Literal

from avalon.engine.frozen import replace, tag
from avalon.engine.moves import Move, Prompt
from avalon.engine.table import MAX_PLAYERS
from avalon.engine.view import Board, Event, Hand, Secret


@dataclass(frozen=True)
class TurnOpened(Event):
    turn: int
    phase: str
    actors: tuple[int, ...]
    type: Literal["turn_opened"] = tag("turn_opened")
    kept = False

    def show(self, board: Board) -> Board:
        return replace(board, turn=self.turn, phase=self.phase, waiting=self.actors)


@dataclass(frozen=True)
class SeatMoved(Event):
    seat: int
    type: Literal["seat_moved"] = tag("seat_moved")
    kept = False

    def show(self, board: Board) -> Board:
        index = board.waiting.index(self.seat)
        return replace(board, waiting=board.waiting[:index] + board.waiting[index + 1 :])


@dataclass(frozen=True)
class Prompted(Secret):
    seat: int
    prompt: Prompt
    type: Literal["prompted"] = tag("prompted")
    kept = False

    def show(self, hand: Hand) -> Hand:
        return replace(hand, prompt=self.prompt)


@dataclass(frozen=True)
class Answered(Secret):
    """A seat's prompt is dealt with. `move` is None once the step is resolved."""

    seat: int
    move: Move | None
    type: Literal["answered"] = tag("answered")
    kept = False

    def show(self, hand: Hand) -> Hand:
        return replace(hand, prompt=None, answer=self.move)


# By seat. They are the same in every turn, so they are made once.
MOVED = tuple(SeatMoved(seat) for seat in range(MAX_PLAYERS))
RESOLVED = tuple(Answered(seat, None) for seat in range(MAX_PLAYERS))
