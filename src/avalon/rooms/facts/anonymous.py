"""Facts about the aliases of an anonymous game."""

from msgspec.structs import replace

from avalon.rooms.facts.base import Fact
from avalon.rooms.facts.people import DEPARTED_KEPT
from avalon.rooms.room import Alias, Room


class AliasSet(Fact, frozen=True, tag="alias_set"):
    alias: Alias

    def apply(self, room: Room, at: int) -> Room:
        others = [alias for alias in room.aliases if alias.id != self.alias.id]
        aliases = tuple(sorted([*others, self.alias], key=lambda alias: alias.id))
        return replace(room, aliases=aliases, last_member=max(room.last_member, self.alias.id))


class KeysHandedIn(Fact, frozen=True, tag="keys_handed_in"):
    """A player's tokens stop working as if they had gone, though they are still a member."""

    member: int

    def apply(self, room: Room, at: int) -> Room:
        own = [keys for keys in room.keys if keys.member == self.member and not keys.dormant]
        tokens = tuple(keys.token for keys in own)
        return replace(
            room,
            keys=tuple(keys for keys in room.keys if keys not in own),
            departed=(room.departed + tokens)[-DEPARTED_KEPT:],
        )


class AliasesRevealed(Fact, frozen=True, tag="aliases_revealed"):
    """Seats get their players' own names. Lines of chat keep the alias of their speaker."""

    def apply(self, room: Room, at: int) -> Room:
        names = {member.id: member.name for member in room.members if room.alias_of(member.id)}
        members = {alias.id: alias.member for alias in room.aliases}
        chat = tuple(
            replace(line, member=members[line.member]) if line.member in members else line
            for line in room.chat
        )
        room = replace(room, aliases=(), chat=chat)
        if room.match is None:
            return room
        seats = tuple(
            replace(seat, name=names.get(seat.member or 0, seat.name)) for seat in room.match.seats
        )
        stints = tuple(
            replace(stint, name=names.get(stint.member or 0, stint.name)) for stint in room.stints
        )
        return replace(room, match=replace(room.match, seats=seats), stints=stints)
