"""Picking one game out of a file that a stranger sent, with a bounded amount of work."""

import io
from collections.abc import Iterator
from typing import Any

from avalon.records import Record, RecordError, UnreadableFileError
from avalon.records.reader import game_or_refusal
from avalon.records.stream import json_values
from avalon.records.text import text_chunks
from avalon.rooms.refusal import RefusedError

MAX_UPLOAD_BYTES = 256 * 1024
_MAX_GAMES = 200
# A small gzipped file can hold any amount of text.
_MAX_CHARACTERS = 4_000_000
# More than a room allows.
_MAX_ACTS = 1500
_NO_GAME_AT_ALL = ("empty_file", "broken_gzip", "not_unicode", "not_json", "not_a_game")


def pick_game(file: bytes, number: int) -> tuple[Record, int]:
    """The game of that number, from 1, and how many there are to choose from."""
    # Only the chosen one is replayed.
    values = _values_in(file)

    def refusal(reason: str, cause: str) -> RefusedError:
        return RefusedError("unreadable_game", reason=reason, cause=cause, games=len(values))

    if number > len(values):
        raise refusal("file", f"It holds no game {number}." if values else "It holds no game.")
    game = game_or_refusal(values[number - 1])
    if isinstance(game, RecordError):
        if game.move is not None:
            raise refusal("move", f"Move {game.move}: {game.message}")
        raise refusal(_reason(game.code, len(values)), game.message)
    if len(game.game.played) > _MAX_ACTS:
        raise refusal("too_large", f"It has over {_MAX_ACTS} moves and phrases.")
    return game, len(values)


def _reason(code: str, games: int) -> str:
    """One of the few causes that the client can put into the reader's language."""
    if code in ("too_large", "unknown_version"):
        return code
    return "file" if code in _NO_GAME_AT_ALL and games == 1 else "game"


def _values_in(file: bytes) -> list[Any]:
    """Where reading stops early the reason comes last, so that no game goes missing unsaid."""
    values: list[Any] = []
    try:
        for value in json_values(_bounded(text_chunks(io.BytesIO(file)))):
            if len(values) == _MAX_GAMES:
                message = f"Only a file's first {_MAX_GAMES} games are read. Split it."
                raise UnreadableFileError("too_large", message)
            values.append(value)
    except UnreadableFileError as error:
        values.append(RecordError(error.code, error.message))
    return values


def _bounded(chunks: Iterator[str]) -> Iterator[str]:
    characters = 0
    for chunk in chunks:
        yield chunk
        characters += len(chunk)
        if characters > _MAX_CHARACTERS:
            message = f"Only a file's first {_MAX_CHARACTERS:,} characters are read. Split it."
            raise UnreadableFileError("too_large", message)
