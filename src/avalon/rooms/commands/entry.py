"""Ways into a room. Each ends in a new token, so each has a route rather than a command type."""

from msgspec.structs import replace

from avalon.engine.table import MAX_PLAYERS
from avalon.rooms.commands.base import Command, Context, notice
from avalon.rooms.commands.motions import Ask
from avalon.rooms.facts import Fact, HostSet, MemberSet, SeatingSet, SeatSet, after
from avalon.rooms.refusal import RefusedError
from avalon.rooms.room import MAX_MEMBERS, Keys, Member, Room
from avalon.rooms.text import clean_name, look_alike


class Join(Command, frozen=True):
    """The context's member, unless it is the server, is someone already on the same device."""

    token: str
    name: str
    screen: bool = False
    # They say that they are the player of this name, on another device.
    returning: bool = False

    def decide(self, room: Room, context: Context) -> list[Fact]:
        if len(room.members) >= MAX_MEMBERS:
            raise RefusedError("room_full", limit=MAX_MEMBERS)
        name = "" if self.screen else clean_name(self.name)
        member = Member(room.last_member + 1, name, None, self.screen, context.member or None)
        facts: list[Fact] = [MemberSet(member, Keys(member.id, self.token))]

        namesake = next((other for other in room.members if look_alike(other.name, name)), None)
        if name and namesake:
            return facts + self._ask_for_seat(after(room, facts, context.now), namesake, context)
        if room.locked and context.member != room.host:
            raise RefusedError("room_locked")
        if member.is_person and not room.running and len(room.seating) < MAX_PLAYERS:
            facts.append(SeatingSet((*room.seating, member.id)))
        if room.host is None:
            facts.append(HostSet(member.id))
        return facts

    def _ask_for_seat(self, room: Room, namesake: Member, context: Context) -> list[Fact]:
        if not (namesake.is_person and room.is_playing(namesake.id)):
            raise RefusedError("name_taken", name=namesake.name)
        if not self.returning:
            raise RefusedError("name_playing", name=namesake.name)
        ask = Ask(id=self.id, motion="seat", seat=room.seat_of(namesake.id))
        return ask.decide(room, context._replace(member=room.last_member))


class MakeLink(Command, frozen=True):
    link: str

    def decide(self, room: Room, context: Context) -> list[Fact]:
        [keys] = (keys for keys in room.keys if keys.member == context.member)
        return [MemberSet(room.member(context.member), replace(keys, link=self.link))]


class FollowLink(Command, frozen=True):
    """Move a member to this device. The link and the old device's token stop working."""

    token: str
    link: str

    def decide(self, room: Room, context: Context) -> list[Fact]:
        keys = next((keys for keys in room.keys if keys.link == self.link), None)
        if keys is None:
            raise RefusedError("link_used")
        carrier = room.member(context.member) if context.member not in (0, keys.member) else None
        member = replace(room.member(keys.member), carrier=carrier.id if carrier else None)
        facts: list[Fact] = [MemberSet(member, Keys(member.id, self.token))]

        index = room.seat_of(member.id)
        if room.match and room.running and index is not None:
            facts.append(SeatSet(index, replace(room.match.seats[index], handed_over=True)))
        if carrier:
            return [*facts, notice("seat_moved_to_device", member.name, carrier.name)]
        return [*facts, notice("seat_moved", member.name)]
