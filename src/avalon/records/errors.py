"""The two ways in which reading fails: for one game, or for the whole file."""

from avalon.engine import AvalonError


class RecordError(AvalonError):
    """One game is refused. `move` is the index of the move at fault, if a move is."""

    def __init__(self, code: str, message: str, move: int | None = None) -> None:
        super().__init__(code, message)
        self.move = move


class UnreadableFileError(AvalonError):
    """A file, or the rest of it, cannot be read as games at all."""
