"""Leaving, removing, locking, and who hosts."""

from msgspec.structs import replace

from avalon.bots import DEFAULT_BOT
from avalon.rooms.commands.base import Command, Context, notice, require_host
from avalon.rooms.facts import Abandoned, Fact, HostSet, LockSet, MemberGone, MotionSet, SeatSet
from avalon.rooms.refusal import RefusedError
from avalon.rooms.room import Member, Room


class Leave(Command, frozen=True, tag="leave"):
    """Leave for good. In a running game, a bot takes the seat."""

    def decide(self, room: Room, context: Context) -> list[Fact]:
        facts: list[Fact] = []
        index = room.seat_of(context.member)
        if room.match and room.running and index is not None:
            seat = replace(room.match.seats[index], member=None, bot=DEFAULT_BOT)
            facts += [SeatSet(index, seat), notice("bot_stands_in", seat.name)]
        return facts + departure(room, context.member, context)


class Remove(Command, frozen=True, tag="remove"):
    member: int

    def decide(self, room: Room, context: Context) -> list[Fact]:
        require_host(room, context)
        room.member(self.member)
        if room.is_playing(self.member):
            raise RefusedError("player_in_game")
        return departure(room, self.member, context)


class Lock(Command, frozen=True, tag="lock"):
    locked: bool = True

    def decide(self, room: Room, context: Context) -> list[Fact]:
        require_host(room, context)
        return [LockSet(self.locked)]


class MakeHost(Command, frozen=True, tag="make_host"):
    """The host hands over to `member`. While the host is gone, anyone seated may take over."""

    member: int

    def decide(self, room: Room, context: Context) -> list[Fact]:
        heir = room.member(self.member)
        vacant = room.host is None or context.is_gone(room.host)
        if not (vacant and heir.id == context.member and heir.id in room.seating):
            require_host(room, context)
        if not heir.is_person:
            raise RefusedError("not_a_person")
        return _crown(heir)


def departure(room: Room, member_id: int, context: Context) -> list[Fact]:
    facts: list[Fact] = [MemberGone(member_id)]
    if room.motion and member_id in (room.motion.by, *room.motion.voters):
        facts.append(MotionSet(None))
    if room.running and all(keys.member == member_id for keys in room.keys):
        # Or the bots would finish it for nobody, and a room with a finished game is kept for ever.
        facts += [Abandoned(), notice("game_abandoned")]
    if member_id != room.host:
        return facts

    def claim(member: Member) -> tuple[bool, bool]:
        return not context.is_gone(member.id), member.id in room.seating

    heirs = [member for member in room.members if member.is_person and member.id != member_id]
    return facts + (_crown(max(heirs, key=claim)) if heirs else [HostSet(None)])


def _crown(heir: Member) -> list[Fact]:
    return [HostSet(heir.id), notice("new_host", heir.name)]
