"""Reading games from a file, in any of the formats that we know."""

import os
from collections.abc import Iterator
from itertools import chain, islice
from pathlib import Path
from typing import IO, Any

from avalon.records.errors import RecordError, UnreadableFileError
from avalon.records.logs import reader_of
from avalon.records.record import Record, read_record
from avalon.records.stream import json_values, text_chunks

# A file is not one of games if this many of its first values are something else.
_MAX_VALUES_BEFORE_A_GAME = 200


def read_game(fields: Any) -> Record:
    """Replay one parsed record or log. Raises RecordError."""
    if isinstance(fields, dict) and (read_log := reader_of(fields)):
        return read_log(fields)
    if isinstance(fields, dict) and "format" in fields:
        return read_record(fields)
    message = 'This is neither a record (no "format") nor a log of a kind that can be read.'
    raise RecordError("not_a_game", message)


def read_games(source: str | os.PathLike[str] | IO[bytes]) -> Iterator[Record | RecordError]:
    """Each game of a file in turn, with a RecordError in place of each that is refused.

    Raises UnreadableFileError where the file, or the rest of it, cannot be read.
    """
    if not isinstance(source, str | os.PathLike):
        yield from _games(source)
        return
    try:
        stream = Path(source).open("rb")  # noqa: SIM115
    except OSError as error:
        raise UnreadableFileError("unreadable", f"{error.strerror or error}.") from None
    with stream:
        yield from _games(stream)


def game_values(chunks: Iterator[str]) -> Iterator[Any]:
    """Like `json_values`, but a photo, a spreadsheet or other JSON is refused once, as a whole."""
    values = json_values(chunks)
    skipped: list[Any] = []
    try:
        for value in islice(values, _MAX_VALUES_BEFORE_A_GAME):
            if is_meant_as_game(value):
                return chain(skipped, [value], values)
            skipped.append(value)
    except UnreadableFileError as error:
        if error.code != "not_json" and not skipped:
            raise
        skipped.append(RecordError(error.code, error.message))

    broken = next((value for value in skipped if isinstance(value, RecordError)), None)
    if broken:
        message = f"It is not a file of games, or is damaged. {broken.message}"
        raise UnreadableFileError(broken.code, message)
    if len(skipped) > 1:
        raise UnreadableFileError("not_a_game", "It is not a file of games.")
    # For a lone value, `read_game` can say what it lacks.
    return iter(skipped)


def is_meant_as_game(value: Any) -> bool:
    """Whether it is a record or a log, sound or not."""
    if isinstance(value, RecordError):
        return value.code == "not_unicode"
    return isinstance(value, dict) and (value.get("format") == "avalon" or bool(reader_of(value)))


def game_or_refusal(value: Any) -> Record | RecordError:
    """Replay one of `game_values`, returning its error instead of raising it."""
    try:
        return value if isinstance(value, RecordError) else read_game(value)
    except RecordError as error:
        return error
    except UnicodeError:
        return RecordError("not_unicode", "The game holds text that is not valid Unicode.")


def _games(stream: IO[bytes]) -> Iterator[Record | RecordError]:
    return map(game_or_refusal, game_values(text_chunks(stream)))
