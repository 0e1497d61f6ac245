"""Set phrases: talk that every player reads in their own language. Anyone may lie."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal

from avalon.engine.errors import IllegalMoveError
from avalon.engine.frozen import replace, tag
from avalon.engine.moves import whole_number
from avalon.engine.roles import Role
from avalon.engine.rules.checks import SideChecked
from avalon.engine.rules.lady import LadyUsed
from avalon.engine.view import Board, Event

Phrase = Literal["trust", "suspect", "team", "merlin", "claim", "saw_good", "saw_evil"]

# The fewest and the most seats that each phrase names.
SEATS_NAMED: dict[Phrase, tuple[int, int]] = {
    "trust": (1, 9),
    "suspect": (1, 9),
    "team": (1, 6),
    "merlin": (1, 1),
    "claim": (0, 0),
    "saw_good": (1, 1),
    "saw_evil": (1, 1),
}


@dataclass(frozen=True)
class Said(Event):
    """`seat` said a phrase about `seats`, or, with `claim`, said that they are `role`."""

    seat: int
    phrase: Phrase
    seats: tuple[int, ...] = ()
    role: Role | None = None
    type: Literal["said"] = tag("said")


def with_plain_seats(said: object) -> Said:
    """A phrase from anyone's code, whose seats may be a list or NumPy's, as a history keeps it."""
    if not isinstance(said, Said) or not isinstance(said.seats, Iterable):
        raise _wrong(f"A phrase is a `Said`, whose `seats` lists seats, not {said!r}.")
    seats = tuple(whole_number(seat, "seats") for seat in said.seats)
    return replace(said, seat=whole_number(said.seat, "seat"), seats=seats)


def check_said(board: Board, said: Said) -> None:
    if said.phrase not in SEATS_NAMED:
        raise _wrong(f"There is no phrase {said.phrase!r}.")
    fewest, most = SEATS_NAMED[said.phrase]
    named = set(said.seats)
    if len(named) != len(said.seats) or not fewest <= len(named) <= most:
        count = fewest if fewest == most else f"{fewest} to {most}"
        raise _wrong(f"`{said.phrase}` names {count} of the seats, and none twice.")
    if not named <= set(range(board.players)):
        raise _wrong(f"The seats are 0 to {board.players - 1}.")
    if (said.phrase == "claim") != (said.role is not None):
        raise _wrong("`claim`, and no other phrase, names a role.")
    if said.role is not None and said.role not in board.deck:
        raise _wrong(f"There is no {said.role} in this deck.")
    reports = said.phrase in ("saw_good", "saw_evil")
    if reports and not _may_have_seen(board, said.seat, said.seats[0]):
        raise _wrong(f"Seat {said.seat} has not been shown the side of seat {said.seats[0]}.")


def _may_have_seen(board: Board, seat: int, target: int) -> bool:
    """As far as the table knows. So anyone may pose as the Cleric, and a report proves nothing."""
    checks = (event for event in board.history if isinstance(event, LadyUsed | SideChecked))
    lookers = {check.seat for check in checks if check.target == target}
    return seat != target and (seat in lookers or None in lookers)


def _wrong(message: str) -> IllegalMoveError:
    return IllegalMoveError("wrong_phrase", message)
