"""Option: the leader gives Excalibur to a team member, who may flip another member's card."""

from avalon.engine.moves import Offered, OfferPrompt, Targeted, TargetPrompt
from avalon.engine.rules.quest import face_down, peek
from avalon.engine.state import Referee, Solo
from avalon.engine.traits import FAIL, SUCCESS
from avalon.engine.view import Board, Event, Hand

EXCALIBUR = "excalibur"
FLIPPED = "flipped"


class GiveExcalibur(Targeted, tag="give_excalibur"):
    """Give Excalibur to `target`."""


class GiveExcaliburPrompt(TargetPrompt, tag="give_excalibur"):
    private = False


class UseExcalibur(Offered, tag="use_excalibur"):
    """Flip `target`'s card, or pass."""


class UseExcaliburPrompt(OfferPrompt, tag="use_excalibur"):
    private = False


class ExcaliburGiven(Event, tag="excalibur_given"):
    seat: int
    target: int

    def show(self, board: Board) -> Board:
        return board.with_badge(EXCALIBUR, self.target)


class ExcaliburUsed(Event, tag="excalibur_used"):
    """`target` is whose card was flipped, or None if the holder passed."""

    seat: int
    target: int | None

    def show(self, board: Board) -> Board:
        return board if self.target is None else board.with_badge(FLIPPED, self.target)


class AssignExcalibur(Solo):
    phase = "give_excalibur"
    needs = ("excalibur",)

    def prompt(self, board: Board, hand: Hand) -> GiveExcaliburPrompt:
        others = tuple(seat for seat in board.team if seat != hand.seat)
        return GiveExcaliburPrompt(board.turn, others)

    def act(self, referee: Referee, seat: int, move: GiveExcalibur) -> None:
        referee.announce(ExcaliburGiven(seat, move.target))


class WieldExcalibur(Solo):
    phase = "use_excalibur"
    needs = ("excalibur",)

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
            flipped = FAIL if referee.pile[move.target].success else SUCCESS
            referee.pile = {**referee.pile, move.target: flipped}
