"""The frames that a room's subscribers are sent."""

from typing import Any

from msgspec import Struct

from avalon.engine import AvalonError
from avalon.records.codec import encode
from avalon.rooms.changes import Changes


class Change(Struct, tag="change", omit_defaults=True):
    """New values by path, such as `game.phase`, and items to add to the ends of lists."""

    set: dict[str, Any] = {}
    add: dict[str, Any] = {}


class Ack(Struct, tag="ack"):
    id: str


class Refusal(Struct, tag="refusal", omit_defaults=True):
    error: str
    message: str
    details: dict[str, int | str] = {}
    # The command that is refused. Without one, it is the frame or the connection.
    id: str | None = None


class Pong(Struct, tag="pong"):
    now: int


def change_frame(shared: Changes, own: Changes | None = None) -> bytes:
    if own is None:
        return encode(Change(shared.set, shared.add))
    return encode(Change(shared.set | own.set, shared.add | own.add))


def room_frame(view: dict[str, Any]) -> bytes:
    return encode({"type": "room", **view})


def refusal_frame(error: AvalonError, command_id: str | None = None) -> bytes:
    return encode(Refusal(error.code, error.message, error.details, command_id))
