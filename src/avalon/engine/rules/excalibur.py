"""Option: the leader gives Excalibur to a team member, who may flip another member's card."""

from dataclasses import dataclass
from typing import Literal

from avalon.engine.frozen import tag
from avalon.engine.moves import Offered, OfferPrompt, Targeted, TargetPrompt
from avalon.engine.rules.quest import face_down, peek
from avalon.engine.setup import Setup
from avalon.engine.state import Referee
from avalon.engine.step import Solo
from avalon.engine.view import Board, Event, Hand

EXCALIBUR = "excalibur"
FLIPPED = "flipped"


@dataclass(frozen=True)
class GiveExcalibur(Targeted):
    type: Literal["give_excalibur"] = tag("give_excalibur")


@dataclass(frozen=True)
class GiveExcaliburPrompt(TargetPrompt):
    type: Literal["give_excalibur"] = tag("give_excalibur")
    move = GiveExcalibur


@dataclass(frozen=True)
class UseExcalibur(Offered):
    type: Literal["use_excalibur"] = tag("use_excalibur")


@dataclass(frozen=True)
class UseExcaliburPrompt(OfferPrompt):
    type: Literal["use_excalibur"] = tag("use_excalibur")
    move = UseExcalibur


@dataclass(frozen=True)
class ExcaliburGiven(Event):
    seat: int
    target: int
    type: Literal["excalibur_given"] = tag("excalibur_given")

    def show(self, board: Board) -> Board:
        return board.with_badge(EXCALIBUR, self.target)


@dataclass(frozen=True)
class ExcaliburUsed(Event):
    """`target` is whose card was flipped, or None if the holder passed."""

    seat: int
    target: int | None
    type: Literal["excalibur_used"] = tag("excalibur_used")

    def show(self, board: Board) -> Board:
        return board if self.target is None else board.with_badge(FLIPPED, self.target)


class HandOver(Solo):
    phase = "give_excalibur"

    def in_play(self, setup: Setup) -> bool:
        return setup.options.excalibur

    def actor(self, board: Board) -> int:
        return board.leader

    def prompt(self, board: Board, hand: Hand) -> GiveExcaliburPrompt:
        others = tuple(seat for seat in board.team if seat != hand.seat)
        return GiveExcaliburPrompt(board.turn, others)

    def act(self, referee: Referee, seat: int, move: GiveExcalibur) -> None:
        referee.announce(ExcaliburGiven(seat, move.target))


class Wield(Solo):
    phase = "use_excalibur"

    def in_play(self, setup: Setup) -> bool:
        return setup.options.excalibur

    def due(self, board: Board) -> bool:
        return bool(face_down(board, but=self.actor(board)))

    def actor(self, board: Board) -> int:
        [holder] = board.badged(EXCALIBUR)
        return holder

    def prompt(self, board: Board, hand: Hand) -> UseExcaliburPrompt:
        return UseExcaliburPrompt(board.turn, face_down(board, but=self.actor(board)))

    def act(self, referee: Referee, seat: int, move: UseExcalibur) -> None:
        referee.announce(ExcaliburUsed(seat, move.target))
        if move.target is not None:
            peek(referee, seat, move.target, "excalibur")
            referee.pile = {**referee.pile, move.target: not referee.pile[move.target]}
