"""Checks, in which one player is shown another's side."""

from dataclasses import dataclass
from typing import Literal

from avalon.engine.deal import disguise_of
from avalon.engine.frozen import Sparse
from avalon.engine.moves import ChoicePrompt, Chosen
from avalon.engine.powers import sides_shown
from avalon.engine.roles import Role
from avalon.engine.state import FollowUp, Referee
from avalon.engine.traits import Side
from avalon.engine.view import Board, Event, Hand, Secret

Check = Literal[
    "lady",
    "cleric",
    "are_you_the_one",
    "show_your_true_nature",
    "show_your_strength",
    "lady_of_the_sea",
    "ref_of_the_rain",
    "sire_of_the_sea",
    "witch",
]


class ShowSide(Chosen, tag="show_side"):
    """The side to show to a check."""


class ShowSidePrompt(ChoicePrompt, tag="show_side"):
    """Pick one of the sides that the role may show."""


class SideChecked(Event, tag="side_checked"):
    """`seat` is shown the side of `target`. `seat` is None if who looks is a secret."""

    seat: int | None
    target: int
    by: Check


class LoyaltySeen(Sparse, Secret, tag="loyalty_seen"):
    omitted = ("role",)

    seat: int
    target: int
    side: Side
    by: Check = "lady"
    # The check's index in the history, since sides can change. Older stored games lack it.
    at: int | None = None
    # The Lady of the Sea also shows the role of whoever shows evil.
    role: Role | None = None


class SideShown(Secret, tag="side_shown"):
    """What a seat chose to show to the check at this place in the history."""

    seat: int
    side: Side
    at: int


def show_side(referee: Referee, seat: int, target: int, by: Check) -> None:
    """Carry out the check that has just been announced."""
    board = referee.board
    at = len(board.history) - 1
    if anyone_may_choose(board):
        referee.push(ChooseSide(target, seat, by, at))
    else:
        _show(referee, seat, target, by, at)


def _show(
    referee: Referee, seat: int, target: int, by: Check, at: int, chosen: Side | None = None
) -> None:
    role = referee.deal.roles[target]
    sides = sides_shown(role, referee.side_of(target))
    # A deluded player chooses from the sides that they believe they have, but shows the true one.
    side = chosen if chosen and chosen in sides else sides[0]
    if by != "lady_of_the_sea" or side is Side.GOOD:
        referee.tell(LoyaltySeen(seat, target, side, by, at))
        return
    if referee.side_of(target) is Side.GOOD:
        role = disguise_of(referee.board.setup, referee.deal)
    referee.tell(LoyaltySeen(seat, target, side, by, at, role))


def check_openly(referee: Referee, seat: int, target: int, by: Check) -> None:
    referee.announce(SideChecked(seat, target, by))
    show_side(referee, seat, target, by)


def anyone_may_choose(board: Board) -> bool:
    """Whether some role chooses what to show. If so, everyone who is checked is prompted, so that a
    prompt reveals nothing."""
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
        _show(referee, self.viewer, seat, self.by, self.at, side)
