"""What travels on a socket and in the bodies of requests, and reading it safely."""

from typing import Any

import msgspec
from msgspec import Struct

from avalon.engine import AvalonError
from avalon.records.codec import encode
from avalon.rooms.changes import Changes
from avalon.rooms.refusal import RefusedError

MAX_MESSAGE_BYTES = 16 * 1024
MAX_DEPTH = 8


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


def read_json(data: bytes) -> dict[str, Any]:
    try:
        fields = msgspec.json.decode(data, type=dict[str, Any])
    except RecursionError:
        raise RefusedError("too_deep", limit=MAX_DEPTH) from None
    except (msgspec.MsgspecError, UnicodeError) as error:
        raise RefusedError("invalid_request", cause=str(error)[:200]) from None
    if data.count(b"[") + data.count(b"{") > MAX_DEPTH and _deeper_than(fields, MAX_DEPTH):
        raise RefusedError("too_deep", limit=MAX_DEPTH)
    return fields


def _deeper_than(value: Any, depth: int) -> bool:
    if not isinstance(value, dict | list):
        return False
    items = value.values() if isinstance(value, dict) else value
    return depth == 0 or any(_deeper_than(item, depth - 1) for item in items)
