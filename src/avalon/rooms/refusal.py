from avalon.engine import AvalonError
from avalon.text import catalogue, fill


class RefusedError(AvalonError):
    """A room or the server says no. Its message is the catalogue's, under `error.CODE`."""

    def __init__(self, code: str, /, **details: int | str) -> None:
        super().__init__(code, fill(catalogue("en")[f"error.{code}"], details), **details)


def room_deleted() -> AvalonError:
    """Programs know a room that is gone by this code, so only the message and details differ."""
    return AvalonError("no_such_room", catalogue("en")["error.room_deleted"], deleted=1)
