"""Picking one game out of an uploaded file, with a bounded amount of work."""

import io
from collections.abc import Iterator
from typing import Any

from avalon.records import Record, RecordError, UnreadableFileError
from avalon.records.reader import game_or_refusal, game_values, is_meant_as_game
from avalon.records.stream import text_chunks
from avalon.rooms.refusal import RefusedError

# deploy/nginx.conf has this limit too.
MAX_UPLOAD_BYTES = 256 * 1024
# A small gzipped file can hold any amount of text.
_MAX_CHARACTERS = 10_000_000
_MAX_GAMES = 5000
# Each costs far more than a sound game, because its line number has to be counted.
_MAX_BROKEN_LINES = 200
# Several times what a long and talkative game has.
_MAX_MOVES_AND_PHRASES = 1500


def pick_game(file: bytes, number: int) -> tuple[Record, int]:
    """The game of that number, from 1, and how many the file holds. Only that one is replayed."""
    value, games = _find(file, number)

    def refusal(reason: str, cause: str) -> RefusedError:
        """`reason` is one of a few words that the client translates. `cause` is in English."""
        return RefusedError("unreadable_game", reason=reason, cause=cause, games=games)

    if number > games:
        raise refusal("file", f"It holds no game {number}.")
    game = game_or_refusal(value)
    if isinstance(game, RecordError):
        if game.move is not None:
            raise refusal("move", f"Move {game.move}: {game.message}")
        reason = game.code if game.code in ("too_large", "unknown_version") else "game"
        raise refusal(reason, game.message)
    if len(game.game.played) > _MAX_MOVES_AND_PHRASES:
        raise refusal("too_large", f"It has over {_MAX_MOVES_AND_PHRASES} moves and phrases.")
    return game, games


def _find(file: bytes, number: int) -> tuple[Any, int]:
    """The value of that number and the true count, or else a refusal of the whole file."""
    chosen, games, broken, has_game = None, 0, 0, False
    for games, value in enumerate(_values(file), start=1):
        if games == number:
            chosen = value
        has_game = has_game or is_meant_as_game(value)
        broken += isinstance(value, RecordError)
        if games > _MAX_GAMES:
            raise _whole_file("too_large", f"It holds over {_MAX_GAMES:,} games. Split it.")
        if broken > _MAX_BROKEN_LINES:
            raise _whole_file("file", f"It has over {_MAX_BROKEN_LINES} broken lines.")
    if not has_game:
        raise _whole_file("file", "It holds no game.")
    return chosen, games


def _values(file: bytes) -> Iterator[Any]:
    try:
        values = game_values(_bounded(text_chunks(io.BytesIO(file))))
    except UnreadableFileError as error:
        reason = "too_large" if error.code == "too_large" else "file"
        raise _whole_file(reason, error.message) from None
    try:
        yield from values
    except UnreadableFileError as error:
        if error.code == "too_large":
            raise _whole_file("too_large", error.message) from None
        # The file is cut short or damaged here. The games before that can still be reviewed.
        yield RecordError(error.code, error.message)


def _bounded(chunks: Iterator[str]) -> Iterator[str]:
    characters = 0
    for chunk in chunks:
        characters += len(chunk)
        if characters > _MAX_CHARACTERS:
            cause = f"It holds over {_MAX_CHARACTERS:,} characters. Split it."
            raise _whole_file("too_large", cause)
        yield chunk


def _whole_file(reason: str, cause: str) -> RefusedError:
    return RefusedError("unreadable_game", reason=reason, cause=cause)
