"""The one way in which a seat is shown another's side, whichever rule allows it."""

from dataclasses import dataclass
from typing import Literal

from avalon.engine.frozen import tag
from avalon.engine.moves import ChoicePrompt, Chosen
from avalon.engine.powers import sides_shown
from avalon.engine.roles import Side
from avalon.engine.state import Referee
from avalon.engine.step import FollowUp
from avalon.engine.view import Board, Event, Hand, Secret

Check = Literal["lady", "cleric", "are_you_the_one", "show_your_true_nature", "show_your_strength"]


@dataclass(frozen=True)
class ShowSide(Chosen):
    type: Literal["show_side"] = tag("show_side")


@dataclass(frozen=True)
class ShowSidePrompt(ChoicePrompt):
    type: Literal["show_side"] = tag("show_side")
    move = ShowSide


@dataclass(frozen=True)
class SideChecked(Event):
    """`seat` is shown the side of `target`. It is None where the table may not know who looks."""

    seat: int | None
    target: int
    by: Check
    type: Literal["side_checked"] = tag("side_checked")


@dataclass(frozen=True)
class LoyaltySeen(Secret):
    seat: int
    target: int
    side: Side
    by: Check = "lady"
    # Where in the history the check stands, since sides can change. Older games do not say.
    at: int | None = None
    type: Literal["loyalty_seen"] = tag("loyalty_seen")


@dataclass(frozen=True)
class SideShown(Secret):
    """What a seat chose to show to the check at this place in the history."""

    seat: int
    side: Side
    at: int
    type: Literal["side_shown"] = tag("side_shown")


def show_side(referee: Referee, seat: int, target: int, by: Check) -> None:
    """Carry out the check that has just been announced."""
    board = referee.board
    at = len(board.history) - 1
    if anyone_may_choose(board):
        referee.push(ChooseSide(target, seat, by, at))
    else:
        [side] = _choices(referee.hands[target])
        referee.tell(LoyaltySeen(seat, target, side, by, at))


def check_openly(referee: Referee, seat: int, target: int, by: Check) -> None:
    referee.announce(SideChecked(seat, target, by))
    show_side(referee, seat, target, by)


def anyone_may_choose(board: Board) -> bool:
    """If so, everyone who is checked is asked, or being asked would give that role away."""
    return any(len(sides_shown(role, role.side)) > 1 for role in board.deck)


def _choices(hand: Hand) -> tuple[Side, ...]:
    assert hand.role and hand.side
    return sides_shown(hand.role, hand.side)


@dataclass(frozen=True)
class ChooseSide(FollowUp):
    viewer: int
    by: Check
    at: int
    phase = "show_side"

    def prompt(self, board: Board, hand: Hand) -> ShowSidePrompt:
        return ShowSidePrompt(board.turn, tuple(side.value for side in _choices(hand)))

    def act(self, referee: Referee, seat: int, move: ShowSide) -> None:
        side = Side(move.choice)
        referee.tell(SideShown(seat, side, self.at))
        referee.tell(LoyaltySeen(self.viewer, seat, side, self.by, self.at))
