"""What a seat may say or type, and how a typed line may be changed afterwards."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import overload

from avalon.engine.frozen import replace
from avalon.engine.moves import whole_number
from avalon.engine.roles import Role
from avalon.engine.rules.checks import SideChecked
from avalon.engine.rules.lady import LadyUsed
from avalon.engine.talk.phrases import (
    ADDRESSED,
    REPORTS,
    SEATS_NAMED,
    Heard,
    Phrase,
    Said,
    TalkReason,
    Typed,
    with_history,
    wrong_phrase,
)
from avalon.engine.talk.reasons import ABOUT_TALK, check_reason, is_true
from avalon.engine.view import Board, View

# The most characters in a typed line, phrases heard in it, and lines from one seat in a game.
MAX_TEXT = 500
MAX_HEARD = 4
MAX_TYPED_LINES = 200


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
    legal = []
    for phrase, (fewest, most) in SEATS_NAMED.items():
        if phrase in REPORTS:
            seats = reportable_seats(view, view.seat)
        elif phrase in ADDRESSED:
            seats = view.others(view.seat)
        else:
            seats = tuple(range(view.players)) if most else ()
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


@overload
def normalised(line: Said) -> Said: ...
@overload
def normalised(line: Typed) -> Typed: ...
def normalised(line: object) -> Said | Typed:
    """Normalise talk from a user's code, whose seats may be in a list or be NumPy's."""
    if isinstance(line, Typed):
        if not isinstance(line.text, str):
            raise wrong_phrase(f"A typed line's `text` is a string, not {line.text!r}.")
        return Typed(whole_number(line.seat, "seat"), line.text, _normalised_heard(line.heard))
    if not isinstance(line, Said):
        raise wrong_phrase(f"A phrase is a `Said`, whose `seats` lists seats, not {line!r}.")
    seat, seats = whole_number(line.seat, "seat"), _normalised_seats(line)
    return Said(seat, line.phrase, seats, line.role, _normalised_reason(line.reason))


def _normalised_seats(phrase: Said | Heard) -> tuple[int, ...]:
    if not isinstance(phrase.seats, Iterable):
        raise wrong_phrase(f"A phrase's `seats` lists seats, not {phrase.seats!r}.")
    return tuple(whole_number(seat, "seats") for seat in phrase.seats)


def _normalised_heard(heard: object) -> tuple[Heard, ...]:
    if not isinstance(heard, list | tuple) or not all(isinstance(one, Heard) for one in heard):
        raise wrong_phrase(f"`heard` is a list of `Heard`, not {heard!r}.")
    return tuple(Heard(one.phrase, _normalised_seats(one), one.role) for one in heard)


def _normalised_reason(reason: object) -> TalkReason | None:
    if reason is None:
        return None
    if not isinstance(reason, TalkReason):
        raise wrong_phrase(f"A reason is a `TalkReason`, not {reason!r}.")
    numbers = {
        name: whole_number(getattr(reason, name), name)
        for name in ("seat", "quest", "proposal", "other")
        if getattr(reason, name) is not None
    }
    return TalkReason(reason.kind, role=reason.role, **numbers)


def check_said(board: Board, said: Said) -> None:
    if not isinstance(said.phrase, str) or said.phrase not in SEATS_NAMED:
        raise wrong_phrase(f"There is no phrase {said.phrase!r}.")
    fewest, most = SEATS_NAMED[said.phrase]
    named = set(said.seats)
    if len(named) != len(said.seats) or not fewest <= len(named) <= most:
        count = fewest if fewest == most else f"{fewest} to {most}"
        raise wrong_phrase(f"`{said.phrase}` names {count} of the seats, and none twice.")
    if not named <= set(range(board.players)):
        raise wrong_phrase(f"The seats are 0 to {board.players - 1}.")
    if said.phrase in ADDRESSED and said.seat in named:
        raise wrong_phrase(f"`{said.phrase}` is said to another seat.")
    if (said.phrase == "claim") != (said.role is not None):
        raise wrong_phrase("`claim`, and no other phrase, names a role.")
    if said.role is not None and said.role not in board.deck:
        raise wrong_phrase(f"There is no {said.role} in this deck.")
    if said.phrase in REPORTS and said.seats[0] not in reportable_seats(board, said.seat):
        raise wrong_phrase(f"Seat {said.seat} has not been shown the side of seat {said.seats[0]}.")
    if said.reason is not None:
        check_reason(board, said.seat, said.reason)


def check_typed(board: Board, typed: Typed) -> None:
    if len(typed.text) > MAX_TEXT:
        raise wrong_phrase(f"A typed line has at most {MAX_TEXT} characters.")
    if any("\ud800" <= character <= "\udfff" for character in typed.text):
        raise wrong_phrase("A typed line cannot hold half of a surrogate pair.")
    earlier = sum(isinstance(event, Typed) and event.seat == typed.seat for event in board.history)
    if earlier >= MAX_TYPED_LINES:
        raise wrong_phrase(f"A seat may type at most {MAX_TYPED_LINES} lines in a game.")
    if len(typed.heard) > MAX_HEARD:
        raise wrong_phrase(f"At most {MAX_HEARD} phrases are heard in a line.")
    for heard in typed.heard:
        check_said(board, heard.said_by(typed.seat))


def amended(
    board: Board, at: int, *, text: str | None = None, heard: Iterable[Heard] | None = None
) -> Board:
    """The board with a new `text` or `heard` for the typed line at this index of its history.

    No event moves, because secrets point into the history. A later phrase loses its reason if the
    change makes that untrue, since the game's record could not be replayed otherwise.
    """
    history = list(board.history)
    old = history[at] if 0 <= at < len(history) else None
    if not isinstance(old, Typed):
        raise wrong_phrase(f"There is no typed line at index {at} of the history.")
    text = old.text if text is None else text
    new = normalised(Typed(old.seat, text, old.heard if heard is None else tuple(heard)))
    check_typed(replace(board, history=board.history[:at]), new)
    history[at] = new

    if new.heard != old.heard:
        for later in range(at + 1, len(history)):
            said = history[later]
            if isinstance(said, Said) and said.reason and _cites_talk(said.reason):
                then = with_history(board, history[:later])
                if not is_true(then, said.seat, said.reason):
                    history[later] = Said(said.seat, said.phrase, said.seats, said.role)
    return replace(board, history=tuple(history))


def _cites_talk(reason: TalkReason) -> bool:
    # The team in question may be one that was only suggested.
    return reason.kind in (*ABOUT_TALK, "on_team", "not_on_team")
