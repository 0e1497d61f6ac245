"""Read a model's replies. An error's message goes back to the model, so it says what to mend."""

import re
from collections.abc import Sequence
from typing import Any, NamedTuple

import msgspec

from avalon.engine import AvalonError, Board, Heard
from avalon.engine.talk import MAX_HEARD, MAX_TEXT, check_said
from avalon.prose.replies import objects_in

MAX_NOTES = 1000

# Notes, or a heading, which shows that the model is copying out its prompt.
_NOT_SPEECH = re.compile(r"^(\W*notes?\W*:|# )", re.IGNORECASE | re.MULTILINE)


class Chances(NamedTuple):
    """By seat: the chance of being evil, and of being Merlin."""

    evil: Sequence[float]
    merlin: Sequence[float]


def without_thinking(reply: str) -> str:
    """Reasoning models think aloud before they answer. That is private, and is no answer."""
    return reply.rpartition("</think>")[2].partition("<think>")[0]


def read_notes(reply: str) -> str | None:
    """None if the reply leaves the notes as they were."""
    notes = _last("notes", reply)
    return _one_line(notes, MAX_NOTES) if isinstance(notes, str) else None


def read_speech(reply: str) -> str:
    """The words to say aloud. They are empty if the model chooses to say nothing."""
    text = _last("text", reply)
    if isinstance(text, str):
        return _one_line(text, MAX_TEXT)
    # Plain words will do. But broken JSON, notes or a copy of the prompt may hold secrets.
    words = _one_line(reply.strip().strip('"'), MAX_TEXT)
    if words and "{" not in reply and not _NOT_SPEECH.search(reply):
        return words
    raise _invalid("The reply holds no JSON object with a `text`.")


def read_wording(reply: str) -> str:
    if words := read_speech(reply):
        return words
    raise _invalid("The `text` is empty.")


def read_heard(reply: str, board: Board, speaker: int) -> tuple[Heard, ...]:
    try:
        heard = msgspec.convert(_last("heard", reply), tuple[Heard, ...])[:MAX_HEARD]
    except msgspec.ValidationError as error:
        raise _invalid(f"`heard` must be a list of the phrases given: {error}.") from None
    for phrase in heard:
        check_said(board, phrase.said_by(speaker))
    # Only in `swap` does the order of the seats mean something.
    return tuple(
        each if each.phrase == "swap" else Heard(each.phrase, tuple(sorted(each.seats)), each.role)
        for each in heard
    )


def read_chances(reply: str, players: int) -> Chances:
    return checked_chances(_last("evil", reply), _last("merlin", reply), players)


def checked_chances(evil: Any, merlin: Any, players: int) -> Chances:
    try:
        chances = Chances([float(each) for each in evil], [float(each) for each in merlin])
    except (TypeError, ValueError, OverflowError):
        chances = Chances((), ())
    if not all(len(row) == players and all(0 <= each <= 1 for each in row) for row in chances):
        raise _invalid(f"`evil` and `merlin` must each list {players} numbers from 0 to 1.")
    return chances


def _last(key: str, reply: str) -> Any:
    return next((each[key] for each in objects_in(reply) if key in each), None)


def _one_line(text: str, longest: int) -> str:
    line = " ".join(text.split())[: 2 * longest]
    line = "".join(filter(str.isprintable, line)).strip()
    return line if len(line) <= longest else line[: longest - 1] + "…"


def _invalid(message: str) -> AvalonError:
    return AvalonError("invalid_reply", message)
