"""Games as files: our own records, and other programs' logs."""

from avalon.records.errors import RecordError, UnreadableFileError
from avalon.records.reader import read_game, read_games
from avalon.records.record import Record

__all__ = ["Record", "RecordError", "UnreadableFileError", "read_game", "read_games"]
