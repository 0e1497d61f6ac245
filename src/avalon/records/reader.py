"""Reading games, whichever format they are in."""

import os
from collections.abc import Iterator
from pathlib import Path
from typing import IO, Any

from avalon.records.errors import RecordError, UnreadableFileError
from avalon.records.record import Record, read_record
from avalon.records.site_log import is_site_log, read_site_log
from avalon.records.stream import json_values
from avalon.records.text import text_chunks


def read_game(fields: Any) -> Record:
    """Replay one parsed record or log. Raises RecordError."""
    if isinstance(fields, dict) and is_site_log(fields):
        return read_site_log(fields)
    if isinstance(fields, dict) and "format" in fields:
        return read_record(fields)
    message = 'This is neither a record (no "format") nor an avalongame.online log (no "missions").'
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


def game_or_refusal(value: Any) -> Record | RecordError:
    """What one of `json_values` comes to."""
    try:
        return value if isinstance(value, RecordError) else read_game(value)
    except RecordError as error:
        return error
    except UnicodeError:
        return RecordError("not_unicode", "The game holds text that is not valid Unicode.")


def _games(stream: IO[bytes]) -> Iterator[Record | RecordError]:
    return map(game_or_refusal, json_values(text_chunks(stream)))
