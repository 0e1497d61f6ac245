"""Errors carry a code, so that programs can match them and clients can translate them."""


class AvalonError(ValueError):
    """Something was refused. `code` is stable, `details` are the facts behind the message."""

    def __init__(self, code: str, message: str, /, **details: int | str) -> None:
        super().__init__(code, message)
        self.code = code
        self.message = message
        self.details = details

    def __str__(self) -> str:
        return self.message


class InvalidSetupError(AvalonError):
    """No game can be played with this deck, these options or this deal."""


class InvalidMoveError(AvalonError):
    """The move is malformed: it would be wrong in any game, at any time."""


class IllegalMoveError(AvalonError):
    """The move is well formed, but the rules do not allow it here."""
