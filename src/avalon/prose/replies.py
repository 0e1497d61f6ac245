"""Find the move, or the talk, in a model's reply."""

import json
import re
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

import msgspec

from avalon.engine import IllegalMoveError, InvalidMoveError, Move, Said, Typed, View
from avalon.engine.kinds import MOVES
from avalon.engine.moves import check_phase
from avalon.engine.talk import Talk, check_said, check_typed
from avalon.records import codec

# The socket's commands for talk, and the events that they become.
TALK_TYPES = ("say", "chat", "said", "typed")

_OBJECT_START = re.compile(r'\{\s*"')
# Only so many objects from the end of a reply are tried, so that a runaway reply is cheap to read.
_MOST_OBJECTS = 200
# Models often put a real line break inside a string.
_decode = json.JSONDecoder(strict=False).raw_decode


def read_reply(view: View, reply: str) -> Move | Talk:
    """The last move that is written in a reply or, if it has none, its last line of talk.

    An error's message is fit to show to the model.
    """
    lines = [each for each in objects_in(reply) if each.get("type") in TALK_TYPES]
    if lines and (view.prompt is None or _last_move(reply) is None):
        return _read_talk(view, lines[0])
    return read_move(view, reply)


def read_move(view: View, reply: str) -> Move:
    if view.prompt is None:
        raise IllegalMoveError("not_your_turn", "This seat has no move to make.")
    fields, awaited = _last_move(reply), view.prompt.type
    if fields is None or not isinstance(fields["type"], str) or fields["type"] not in MOVES:
        message = f"The reply holds no move. The game awaits a JSON object of `type` `{awaited}`."
        raise InvalidMoveError("invalid_move", message)
    move = codec.read_move(fields)
    check_phase(move, awaited)
    view.prompt.check(move)
    return move


def objects_in(reply: str) -> Iterator[dict[str, Any]]:
    """The JSON objects in a text, the last first. One inside another counts too."""
    starts = [match.start() for match in _OBJECT_START.finditer(reply)]
    for start in reversed(starts[-_MOST_OBJECTS:]):
        with suppress(ValueError, RecursionError):
            yield _decode(reply, start)[0]


def _last_move(reply: str) -> dict[str, Any] | None:
    typed = (each for each in objects_in(reply) if "type" in each)
    return next((each for each in typed if each["type"] not in TALK_TYPES), None)


def _read_talk(view: View, fields: dict[str, Any]) -> Talk:
    if view.seat is None:
        raise IllegalMoveError("no_such_seat", "An onlooker cannot speak.")
    if view.winner:
        raise IllegalMoveError("game_over", "The game is over.")
    # Whatever the reply says, it speaks for its own seat.
    given = {key: value for key, value in fields.items() if value is not None and key != "type"}
    given["seat"] = view.seat
    try:
        if "phrase" in given:
            said = codec.convert(given, Said)
            check_said(view, said)
            return said
        typed = codec.convert(given, Typed)
    except msgspec.ValidationError as error:
        raise IllegalMoveError("wrong_phrase", f"The talk is malformed: {error}.") from None
    check_typed(view, typed)
    return typed
