"""What every command is given, and the checks and facts that several of them share."""

from collections.abc import Callable
from random import Random
from typing import Annotated, ClassVar, NamedTuple

from msgspec import Meta, Struct

from avalon.rooms.access import is_admin, is_muted, is_owner
from avalon.rooms.facts import Fact
from avalon.rooms.facts.chat import LineAdded
from avalon.rooms.facts.control import CooldownSet
from avalon.rooms.refusal import RefusedError
from avalon.rooms.room import Cooldown, Line, Notice, Person, Room

MAX_COMMAND_ID = 128
# In milliseconds: how long a question that was not agreed to cannot be asked again.
COOLDOWN = 120_000

# PostgreSQL cannot keep a NUL in text.
CommandId = Annotated[str, Meta(max_length=MAX_COMMAND_ID, pattern=r"^[^\x00]+$")]


class Context(NamedTuple):
    """All that a decision needs from outside the room."""

    member: int
    now: int
    rng: Random
    # Whether a member has been out of touch for long enough that the table may act without them.
    is_gone: Callable[[int], bool]
    # Scales the waits that the server sets by itself.
    pace: float = 1.0
    # The language models that this server offers, such as `hybrid=NAME`.
    models: tuple[str, ...] = ()


class Command(Struct, frozen=True, kw_only=True):
    id: CommandId

    open_to_applicants: ClassVar[bool] = False
    works_in_deleted_room: ClassVar[bool] = False

    def decide(self, room: Room, context: Context) -> list[Fact]:
        """The facts that this command comes to. Raises AvalonError to refuse it."""
        raise NotImplementedError


def require_host(room: Room, context: Context) -> None:
    if context.member != room.host:
        raise RefusedError("host_only")


def require_host_or_admin(room: Room, context: Context) -> None:
    if not is_admin(room, context.member):
        require_host(room, context)


def require_admin(room: Room, context: Context) -> None:
    if not is_admin(room, context.member):
        # A mere member gets the code that the first release gave them for deleting a room.
        raise RefusedError("admins_only" if context.member == room.host else "host_only")


def require_owner(room: Room, context: Context) -> None:
    if not is_owner(room, context.member):
        raise RefusedError("owner_only")


def require_voice(room: Room, context: Context) -> None:
    if is_muted(room, context.member):
        raise RefusedError("muted")


def require_person(room: Room, member_id: int) -> Person:
    """Someone whom the room remembers. A bot is not one."""
    person = room.person(member_id)
    if person is None:
        raise RefusedError("not_a_person" if room.has_member(member_id) else "no_such_member")
    return person


def require_no_cooldown(room: Room, question: str, context: Context) -> None:
    for cooldown in room.cooldowns:
        if cooldown.question == question and cooldown.until > context.now:
            raise RefusedError("asked_recently", seconds=(cooldown.until - context.now) // 1000 + 1)


def cooling_down(question: str, context: Context) -> Fact:
    return CooldownSet(Cooldown(question, context.now + COOLDOWN))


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
