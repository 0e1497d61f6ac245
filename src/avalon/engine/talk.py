"""Set phrases: talk that every player reads in their own language. Anyone may lie."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal

from avalon.engine.errors import IllegalMoveError
from avalon.engine.frozen import replace
from avalon.engine.moves import whole_number
from avalon.engine.roles import Role
from avalon.engine.rules.checks import SideChecked
from avalon.engine.rules.lady import LadyUsed
from avalon.engine.view import Board, Event, View

Phrase = Literal["trust", "suspect", "team", "merlin", "claim", "saw_good", "saw_evil"]

# The phrases that report the result of a check.
REPORTS = ("saw_good", "saw_evil")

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


class Said(Event, tag="said"):
    """`seat` said a phrase about `seats`, or, with `claim`, said that they are `role`."""

    seat: int
    phrase: Phrase
    seats: tuple[int, ...] = ()
    role: Role | None = None


@dataclass(frozen=True)
class LegalPhrase:
    """A phrase that may be said, with `fewest` to `most` of `seats`, and one of any `roles`."""

    phrase: Phrase
    seats: tuple[int, ...]
    fewest: int
    most: int
    roles: tuple[Role, ...]


def legal_phrases(view: View) -> tuple[LegalPhrase, ...]:
    """Exactly what this seat may say now. It depends on public facts alone."""
    if view.seat is None or view.winner:
        return ()
    everyone, reportable = tuple(range(view.players)), reportable_seats(view, view.seat)
    legal = []
    for phrase, (fewest, most) in SEATS_NAMED.items():
        seats = reportable if phrase in REPORTS else everyone if most else ()
        roles = tuple(dict.fromkeys(view.deck)) if phrase == "claim" else ()
        if len(seats) >= fewest:
            legal.append(LegalPhrase(phrase, seats, fewest, min(most, len(seats)), roles))
    return tuple(legal)


def reportable_seats(board: Board, seat: int) -> tuple[int, ...]:
    """The seats whose side this one may claim to have been shown.

    It goes by what the table knows, so that a report proves nothing. Nobody knows who made the
    Cleric's check, so anyone may report it.
    """
    checks = (event for event in board.history if isinstance(event, LadyUsed | SideChecked))
    return tuple(sorted({check.target for check in checks if check.seat in (seat, None)} - {seat}))


def with_plain_seats(said: object) -> Said:
    """Normalise a phrase from a user's code, whose seats may be in a list or be NumPy's."""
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
    if said.phrase in REPORTS and said.seats[0] not in reportable_seats(board, said.seat):
        raise _wrong(f"Seat {said.seat} has not been shown the side of seat {said.seats[0]}.")


def _wrong(message: str) -> IllegalMoveError:
    return IllegalMoveError("wrong_phrase", message)
