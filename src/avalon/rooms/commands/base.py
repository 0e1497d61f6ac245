"""What every command is given, and the checks and facts that several of them share."""

from collections.abc import Callable
from random import Random
from typing import Annotated, NamedTuple

from msgspec import Meta, Struct

from avalon.rooms.facts import Fact, LineAdded
from avalon.rooms.refusal import RefusedError
from avalon.rooms.room import Line, Notice, Room

MAX_COMMAND_ID = 128

# PostgreSQL cannot keep a NUL in text.
CommandId = Annotated[str, Meta(max_length=MAX_COMMAND_ID, pattern=r"^[^\x00]+$")]


class Context(NamedTuple):
    """All that a decision needs from outside the room."""

    member: int
    now: int
    chance: Random
    # Whether a member has been out of touch for long enough that the table may act without them.
    is_gone: Callable[[int], bool]


class Command(Struct, frozen=True, kw_only=True):
    id: CommandId

    def decide(self, room: Room, context: Context) -> list[Fact]:
        """The facts that this command comes to. Raises AvalonError to refuse it."""
        raise NotImplementedError


def require_host(room: Room, context: Context) -> None:
    if context.member != room.host:
        raise RefusedError("host_only")


def require_no_game(room: Room) -> None:
    if room.running:
        raise RefusedError("game_running")


def require_seat(room: Room, context: Context) -> int:
    room.game()
    seat = room.seat_of(context.member)
    if seat is None:
        raise RefusedError("not_playing")
    return seat


def notice(kind: Notice, name: str = "", *names: str) -> Fact:
    return LineAdded(Line(0, name, notice=kind, names=names))
