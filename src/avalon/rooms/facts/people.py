"""Facts about who is in the room, who was, and who waits to be let in."""

from msgspec.structs import replace

from avalon.rooms.access import namesake
from avalon.rooms.facts.base import Fact
from avalon.rooms.facts.game import first_stints
from avalon.rooms.room import NOBODY, Applicant, Keys, Member, Person, Room
from avalon.text.names import name_key

# Enough for each of a profile's devices. Beyond it the oldest token stops working.
_MOST_KEYS = 40
DEPARTED_KEPT = 20


class MemberSet(Fact, frozen=True, tag="member_set"):
    """Someone joins, or moves to another device. Their earlier tokens stop working.

    A dormant token stays, here and when the member goes. Otherwise whoever was let into a guest's
    place could take away that guest's only means of getting it back.
    """

    member: Member
    keys: Keys | None = None

    def apply(self, room: Room, at: int) -> Room:
        member_id = self.member.id
        others = [member for member in room.members if member.id != member_id]
        members = tuple(sorted([*others, self.member], key=lambda member: member.id))
        keys = _without_tokens_of(room, member_id)
        keys += (self.keys,) if self.keys else ()
        last_member = max(room.last_member, member_id)
        return replace(room, members=members, keys=keys, last_member=last_member)


class MemberGone(Fact, frozen=True, tag="member_gone"):
    member: int

    def apply(self, room: Room, at: int) -> Room:
        own = (keys for keys in room.keys if keys.member == self.member)
        tokens = tuple(keys.token for keys in own if not keys.dormant)
        return replace(
            room,
            members=tuple(member for member in room.members if member.id != self.member),
            keys=_without_tokens_of(room, self.member),
            seating=tuple(member for member in room.seating if member != self.member),
            applicants=tuple(each for each in room.applicants if each.id != self.member),
            requests=tuple(each for each in room.requests if each.by != self.member),
            departed=(room.departed + tokens)[-DEPARTED_KEPT:],
        )


def _without_tokens_of(room: Room, member_id: int) -> tuple[Keys, ...]:
    return tuple(keys for keys in room.keys if keys.member != member_id or keys.dormant)


class ApplicantAdded(Fact, frozen=True, tag="applicant_added"):
    applicant: Applicant
    keys: Keys

    def apply(self, room: Room, at: int) -> Room:
        return replace(
            room,
            applicants=(*room.applicants, self.applicant),
            keys=(*room.keys, self.keys),
            last_member=self.applicant.id,
            last_motion=self.applicant.request,
        )


class KeysSet(Fact, frozen=True, tag="keys_set"):
    """A token is added, or its details change. The member's other tokens go on working."""

    keys: Keys

    def apply(self, room: Room, at: int) -> Room:
        rest = [keys for keys in room.keys if keys.token != self.keys.token]
        others = [keys for keys in rest if keys.member != self.keys.member]
        own = [keys for keys in rest if keys.member == self.keys.member] + [self.keys]
        return replace(room, keys=(*others, *own[-_MOST_KEYS:]))


class KeysRemoved(Fact, frozen=True, tag="keys_removed"):
    tokens: tuple[str, ...]

    def apply(self, room: Room, at: int) -> Room:
        kept = tuple(keys for keys in room.keys if keys.token not in self.tokens)
        return replace(room, keys=kept)


class PersonSet(Fact, frozen=True, tag="person_set"):
    person: Person

    def apply(self, room: Room, at: int) -> Room:
        others = [person for person in room.people if person.id != self.person.id]
        people = tuple(sorted([*others, self.person], key=lambda person: person.id))
        return replace(room, people=people, last_member=max(room.last_member, self.person.id))


class PersonForgotten(Fact, frozen=True, tag="person_forgotten"):
    id: int

    def apply(self, room: Room, at: int) -> Room:
        return replace(
            room,
            people=tuple(person for person in room.people if person.id != self.id),
            muted=tuple(member for member in room.muted if member != self.id),
        )


class Renamed(Fact, frozen=True, tag="renamed"):
    member: int
    name: str

    def apply(self, room: Room, at: int) -> Room:
        members = tuple(
            replace(member, name=self.name) if member.id == self.member else member
            for member in room.members
        )
        people = tuple(
            replace(person, name=self.name, renamed=True) if person.id == self.member else person
            for person in room.people
        )
        room = replace(room, members=members, people=people)
        if room.match is None or room.aliases:
            return room
        last_holders = {stint.seat: stint.member for stint in room.stints}
        seats = tuple(
            replace(seat, name=self.name) if last_holders.get(index) == self.member else seat
            for index, seat in enumerate(room.match.seats)
        )
        return replace(room, match=replace(room.match, seats=seats))


class Upgraded(Fact, frozen=True, tag="upgraded"):
    """A room from database version 1 gets an owner, and begins to remember its members."""

    def apply(self, room: Room, at: int) -> Room:
        room = _with_request_for_motion(room)
        # Its record went by name, so each member keeps all the games under theirs.
        people = tuple(
            Person(
                member.id,
                member.name,
                member.screen,
                has_played=member.is_person and bool(room.games_dealt),
                alias=name_key(member.name) or None,
            )
            for member in room.members
            if member.bot is None
        )
        stints = room.stints or first_stints(room.match.seats if room.match else ())
        return replace(room, owner=room.host or NOBODY, people=people, stints=stints)


def _with_request_for_motion(room: Room) -> Room:
    """Version 1 asked for a seat by a motion, and let a returning player in to ask it."""
    motion = room.motion
    if motion is None or motion.kind != "seat":
        return room
    asker = room.member(motion.by)
    claimed = namesake(room, asker.name, but=asker.id)
    request = replace(motion, name=asker.name, carrier=asker.carrier, member=claimed and claimed.id)
    room = replace(room, motion=None, requests=(request,))
    if claimed is None:
        return room
    applicant = Applicant(
        asker.id, asker.name, motion.id, motion.opened_at, returning=True, carrier=asker.carrier
    )
    members = tuple(member for member in room.members if member is not asker)
    return replace(room, members=members, applicants=(applicant,))
