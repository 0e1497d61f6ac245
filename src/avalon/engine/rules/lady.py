"""Option: the Lady of the Lake shows one player's side to her holder, then passes to them."""

from avalon.engine.moves import Targeted, TargetPrompt
from avalon.engine.rules.checks import show_side
from avalon.engine.state import Automatic, Referee, Solo
from avalon.engine.view import Board, Event, Hand

LADY = "lady"
AFTER_QUESTS = (2, 3, 4)


class Examine(Targeted, tag="examine"):
    """Check `target`'s side, and pass the Lady to them."""


class ExaminePrompt(TargetPrompt, tag="examine"):
    """Pick a player who has not held the Lady."""


class LadyPlaced(Event, tag="lady_placed"):
    seat: int
    kept = False

    def show(self, board: Board) -> Board:
        return board.with_token(LADY, self.seat)


class LadyUsed(Event, tag="lady_used"):
    seat: int
    target: int

    def show(self, board: Board) -> Board:
        return board.with_token(LADY, self.target)


class PlaceLady(Automatic):
    needs = ("lady",)

    def run(self, referee: Referee) -> None:
        board = referee.board
        referee.announce(LadyPlaced((board.leader - 1) % board.players))


class UseLady(Solo):
    phase = "examine"
    once_a_round = True
    needs = ("lady",)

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
