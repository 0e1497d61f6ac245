"""Option: the Lady of the Lake shows one player's side to her holder, then passes to them."""

from dataclasses import dataclass
from typing import Literal

from avalon.engine.frozen import tag
from avalon.engine.moves import Targeted, TargetPrompt
from avalon.engine.rules.checks import show_side
from avalon.engine.setup import Setup
from avalon.engine.state import Referee
from avalon.engine.step import Automatic, Solo
from avalon.engine.view import Board, Event, Hand

LADY = "lady"
AFTER_QUESTS = (2, 3, 4)


@dataclass(frozen=True)
class Examine(Targeted):
    type: Literal["examine"] = tag("examine")


@dataclass(frozen=True)
class ExaminePrompt(TargetPrompt):
    type: Literal["examine"] = tag("examine")
    move = Examine


@dataclass(frozen=True)
class LadyPlaced(Event):
    seat: int
    type: Literal["lady_placed"] = tag("lady_placed")
    kept = False

    def show(self, board: Board) -> Board:
        return board.with_token(LADY, self.seat)


@dataclass(frozen=True)
class LadyUsed(Event):
    seat: int
    target: int
    type: Literal["lady_used"] = tag("lady_used")

    def show(self, board: Board) -> Board:
        return board.with_token(LADY, self.target)


class PlaceLady(Automatic):
    def in_play(self, setup: Setup) -> bool:
        return setup.options.lady

    def run(self, referee: Referee) -> None:
        board = referee.board
        referee.announce(LadyPlaced((board.leader - 1) % board.players))


class UseLady(Solo):
    phase = "examine"
    once_a_round = True

    def in_play(self, setup: Setup) -> bool:
        return setup.options.lady

    def due(self, board: Board) -> bool:
        return board.round - 1 in AFTER_QUESTS

    def actor(self, board: Board) -> int:
        holder = board.holder(LADY)
        assert holder is not None
        return holder

    def prompt(self, board: Board, hand: Hand) -> ExaminePrompt:
        held = {event.seat for event in board.history if isinstance(event, LadyUsed)}
        fresh = (seat for seat in board.others(hand.seat) if seat not in held)
        return ExaminePrompt(board.turn, tuple(fresh))

    def act(self, referee: Referee, seat: int, move: Examine) -> None:
        referee.announce(LadyUsed(seat, move.target))
        show_side(referee, seat, move.target, "lady")
