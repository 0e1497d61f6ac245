"""Option: the Lady of the Lake shows one player's side to her holder, then passes to them."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Literal

from avalon.engine.frozen import tag
from avalon.engine.moves import Targeted, TargetPrompt
from avalon.engine.roles import Side
from avalon.engine.setup import Setup
from avalon.engine.state import Referee
from avalon.engine.step import Automatic, Decision
from avalon.engine.view import Board, Event, Hand, Secret

LADY = "lady"
AFTER_QUESTS = (2, 3, 4)


@dataclass(frozen=True)
class Examine(Targeted):
    type: Literal["examine"] = tag("examine")


@dataclass(frozen=True)
class ExaminePrompt(TargetPrompt):
    type: Literal["examine"] = tag("examine")

    def moves(self) -> list[Examine]:
        return [Examine(target) for target in self.targets]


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


@dataclass(frozen=True)
class LoyaltySeen(Secret):
    seat: int
    target: int
    side: Side
    type: Literal["loyalty_seen"] = tag("loyalty_seen")


class PlaceLady(Automatic):
    def in_play(self, setup: Setup) -> bool:
        return setup.options.lady

    def run(self, referee: Referee) -> None:
        board = referee.board
        referee.announce(LadyPlaced((board.leader - 1) % board.players))


class UseLady(Decision):
    phase = "examine"
    once_a_round = True

    def in_play(self, setup: Setup) -> bool:
        return setup.options.lady

    def due(self, board: Board) -> bool:
        return sum(result is not None for result in board.quests) in AFTER_QUESTS

    def actors(self, board: Board) -> tuple[int, ...]:
        holder = board.holder(LADY)
        assert holder is not None
        return (holder,)

    def prompt(self, board: Board, hand: Hand) -> ExaminePrompt:
        held = {event.seat for event in board.history if isinstance(event, LadyUsed)}
        fresh = (seat for seat in range(board.players) if seat != hand.seat and seat not in held)
        return ExaminePrompt(board.turn, tuple(fresh))

    def resolve(self, referee: Referee, moves: Mapping[int, Examine]) -> None:
        [(seat, move)] = moves.items()
        side = referee.hands[move.target].side
        assert side is not None
        referee.announce(LadyUsed(seat, move.target))
        referee.tell(LoyaltySeen(seat, move.target, side))
