"""Ways into a room. Each ends in a token, so each has a route rather than a command type."""

from msgspec import field
from msgspec.structs import replace

from avalon.rooms.access import (
    Visitor,
    absent_regulars,
    device_owner,
    dormant_tokens,
    has_rank,
    introduced_place,
    is_admin,
    may_return,
    namesake,
    place_of,
    places_of,
    seat_kept_for,
)
from avalon.rooms.commands.base import Command, Context, notice, require_person, require_voice
from avalon.rooms.commands.members import arrival, making_space
from avalon.rooms.commands.requests import applying, handing_place, require_unused
from avalon.rooms.facts import Fact, after
from avalon.rooms.facts.control import DeletedSet, HostSet, OwnerSet
from avalon.rooms.facts.game import Abandoned, SeatingSet
from avalon.rooms.facts.people import KeysRemoved, KeysSet, MemberSet, PersonSet
from avalon.rooms.refusal import RefusedError
from avalon.rooms.room import Admission, Applicant, Keys, Person, Room
from avalon.rooms.text import clean_name, look_alike


class _Entry(Command, frozen=True, kw_only=True):
    """The context's member, unless it is the server, is someone already on the same device."""

    visitor: Visitor | None = None
    # By member, a token for each one who may turn out to be a guest on the visitor's device.
    guest_tokens: dict[int, str] = field(default_factory=dict)

    def _keys(self, member_id: int, token: str) -> Keys:
        if self.visitor is None:
            return Keys(member_id, token)
        return Keys(member_id, token, profile=self.visitor.profile, device=self.visitor.device)

    def _bringing_guests(self, room: Room, member_id: int, *, has_tokens: bool) -> list[Fact]:
        """Those who play on someone's phone come along to that person's next one."""
        facts: list[Fact] = []
        for guest in room.members if self.visitor else ():
            token = self.guest_tokens.get(guest.id)
            if token is None or guest.id == member_id or room.keys_with(token):
                continue
            new = self._keys(guest.id, token)
            held = [keys for keys in room.keys if keys.member == guest.id]
            if has_tokens and any(keys.device == new.device for keys in held):
                continue
            if any(keys.profile == new.profile for keys in held):
                facts.append(KeysSet(new))
            elif device_owner(room, guest.id) == member_id and _is_free_to_move(room, guest.id):
                facts.append(MemberSet(guest, new))
        return facts


def _is_free_to_move(room: Room, guest_id: int) -> bool:
    """Whether a profile that has never held this guest would gain no secret and no power."""
    return not (room.is_playing(guest_id) or has_rank(room, guest_id))


class Join(_Entry, frozen=True):
    """Walk back into one's place; or else come in as a newcomer; or else wait to be let in."""

    token: str
    name: str
    screen: bool = False
    # They say that they are the person of this name, on another device.
    returning: bool = False
    # A newcomer who does not want a seat.
    watching: bool = False

    def decide(self, room: Room, context: Context) -> list[Fact]:
        keys = room.keys_with(self.token)
        if keys and room.applicant(keys.member):
            return []
        if context.member:
            require_voice(room, context)
        known = places_of(room, self.visitor.profile) if self.visitor else []
        if any(room.is_banned(each.id) and not room.has_member(each.id) for each in known):
            raise RefusedError("banned")

        own = place_of(room, self.visitor, self.screen)
        # A second person on a device is its guest, and does not share its profile.
        is_guest = self.visitor is None or bool(known and context.member and not self.screen)
        if own and not is_guest and may_return(room, own) and not self._claims_other(own):
            return self._walk_back(room, own, context)
        if self.visitor and not (known or context.member or self.screen):
            place = introduced_place(room, self.visitor)
            if place and seat_kept_for(room, place.id) is None and not self._claims_other(place):
                return self._take_introduced_place(room, place, context)

        lets_in = context.member == room.host or is_admin(room, context.member)
        is_trusted = lets_in or (not is_guest and any(may_return(room, each) for each in known))
        return self._knock(room, None if is_guest else own, is_guest, is_trusted, context)

    def _claims_other(self, own: Person) -> bool:
        return self.returning and bool(self.name) and not look_alike(self.name, own.name)

    def _walk_back(self, room: Room, person: Person, context: Context) -> list[Fact]:
        assert self.visitor
        keys = self._keys(person.id, self.token)
        facts: list[Fact] = []
        if room.has_member(person.id) and person.holder == self.visitor.profile:
            facts = [] if room.keys_with(self.token) else [KeysSet(keys)]
        elif person.holder == self.visitor.profile:
            facts = arrival(room, person, keys)
            if seat_kept_for(room, person.id) is not None:
                facts.append(notice("player_back", person.name))
        else:
            # The person's own profile always wins over one that was let in.
            facts = arrival(room, replace(person, admission=None), keys)
            facts.append(notice("seat_moved", person.name))
        room = after(room, facts, context.now)
        return facts + self._bringing_guests(room, person.id, has_tokens=False)

    def _take_introduced_place(self, room: Room, person: Person, context: Context) -> list[Fact]:
        assert self.visitor
        require_unused(room, person.id, context)
        admission = Admission(self.visitor.profile, confirmed=True)
        facts = handing_place(room, person, admission, self._keys(0, self.token), None, context)
        room = after(room, facts, context.now)
        return facts + self._bringing_guests(room, person.id, has_tokens=False)

    def _knock(
        self, room: Room, former: Person | None, is_guest: bool, is_trusted: bool, context: Context
    ) -> list[Fact]:
        usual_name = self.visitor.name if self.visitor and not is_guest else ""
        name = "" if self.screen else clean_name(self.name or usual_name)
        applicant = Applicant(
            id=room.last_member + 1,
            name=name,
            request=room.last_motion + 1,
            since=context.now,
            returning=self.returning and not self.screen,
            screen=self.screen,
            carrier=context.member or None,
            profile=self.visitor.profile if self.visitor and not is_guest else None,
        )
        keys = self._keys(applicant.id, self.token)
        is_shut = (room.locked or room.settings.approve_newcomers) and not is_trusted
        claimed = known_by_name(room, name) if applicant.returning else None
        if applicant.returning and (claimed or (is_shut and room.locked)):
            # At a shut door the answer is the same for every name, so it confirms none.
            is_inside = context.member != 0
            return applying(
                room, applicant, keys, claimed, context, quiet=is_shut and not is_inside
            )
        if is_shut and room.locked:
            raise RefusedError("room_locked")

        if name and any(look_alike(name, ban.name) for ban in room.bans):
            raise RefusedError("banned")
        if name and (other := namesake(room, name)):
            is_player = other.is_person and room.is_playing(other.id)
            raise RefusedError("name_playing" if is_player else "name_taken", name=other.name)
        if is_shut:
            return applying(room, applicant, keys, None, context, as_newcomer=True)
        person = former or Person(applicant.id, name, self.screen, applicant.profile)
        facts = making_space(room) + arrival(
            room, replace(person, name=name), keys, applicant.carrier
        )
        if self.watching:
            facts = [fact for fact in facts if not isinstance(fact, SeatingSet)]
        return [*facts, OwnerSet(person.id)] if room.owner is None else facts


def known_by_name(room: Room, name: str) -> Person | None:
    """The person whom someone means by giving this name as their own."""
    present = [person for member in room.members if (person := room.person(member.id))]
    people = [each for each in present + absent_regulars(room) if not room.is_banned(each.id)]
    alike = [each for each in people if not each.screen and look_alike(each.name, name)]
    return next((each for each in alike if each.name == name), alike[0] if alike else None)


class LinkProfile(_Entry, frozen=True):
    """A guest's device has a profile now, and the guest's place becomes that profile's."""

    token: str

    def decide(self, room: Room, context: Context) -> list[Fact]:
        assert self.visitor
        profile = self.visitor.profile
        person = require_person(room, context.member)
        if person.holder == profile:
            return self._bringing_guests(room, person.id, has_tokens=True)
        other = place_of(room, self.visitor, person.screen)
        is_carried = room.member(person.id).carrier is not None and not person.screen
        if person.holder or is_carried or (other and room.has_member(other.id)):
            return []

        facts: list[Fact] = []
        if other:
            # They were here before under another name, and have left that place.
            merged_into = person.id if other.profile == profile else other.merged_into
            own = None if other.profile == profile else other.profile
            facts = [
                PersonSet(replace(other, profile=own, admission=None, merged_into=merged_into))
            ]
            facts += [OwnerSet(person.id)] if other.id == room.owner and own is None else []
        if person.admission:
            person = replace(person, admission=replace(person.admission, profile=profile))
        else:
            person = replace(person, profile=profile)
        facts.append(PersonSet(person))
        for keys in room.keys:
            is_on_device = person.admission is None and device_owner(room, keys.member) == person.id
            if keys.token == self.token or (is_on_device and keys.profile is None):
                facts.append(KeysSet(replace(keys, profile=profile, device=self.visitor.device)))
        return facts


class MakeLink(Command, frozen=True):
    link: str
    # The token of the device that asks. Without one, any of the member's will do.
    token: str | None = None

    def decide(self, room: Room, context: Context) -> list[Fact]:
        own = [keys for keys in room.keys if keys.member == context.member and not keys.dormant]
        chosen = next(keys for keys in own if self.token in (None, keys.token))
        # Only the latest link works.
        older = [replace(keys, link=None) for keys in own if keys.link and keys is not chosen]
        return [*map(KeysSet, older), KeysSet(replace(chosen, link=self.link))]


class FollowLink(_Entry, frozen=True):
    """Move a member to this device. The link and the member's other tokens stop working."""

    token: str
    link: str

    def decide(self, room: Room, context: Context) -> list[Fact]:
        old = next((keys for keys in room.keys if keys.link == self.link), None)
        if old is None:
            raise RefusedError("link_used")
        person = require_person(room, old.member)
        carrier = room.member(context.member) if context.member not in (0, person.id) else None
        keys = self._keys(person.id, self.token)
        if person.holder and (carrier or keys.profile != person.holder):
            # The link gives the place. The profile stays with its owner, who can take it back.
            person = replace(person, admission=Admission(None, person.is_confirmed))
        facts = arrival(room, person, keys, carrier.id if carrier else None)
        if carrier:
            return [*facts, notice("seat_moved_to_device", person.name, carrier.name)]
        return [*facts, notice("seat_moved", person.name)]


class Reclaim(Command, frozen=True):
    """A guest's dormant token has turned up, so whoever was let into their place is out again."""

    token: str

    def decide(self, room: Room, context: Context) -> list[Fact]:
        keys = room.keys_with(self.token)
        if keys is None or not keys.dormant:
            return []
        person = replace(require_person(room, keys.member), admission=None)
        facts = arrival(room, person, replace(keys, dormant=False))
        return [
            KeysRemoved(dormant_tokens(room, person.id)),
            *facts,
            notice("seat_moved", person.name),
        ]


class HandBack(_Entry, frozen=True):
    """Whoever runs the server gives the room to someone, under their old name or a new one."""

    works_in_deleted_room = True

    token: str
    name: str

    def decide(self, room: Room, context: Context) -> list[Fact]:
        name = clean_name(self.name)
        profile = self.visitor.profile if self.visitor else None
        keys = self._keys(0, self.token)
        facts: list[Fact] = [DeletedSet(False)]
        person = known_by_name(room, name) or place_of(room, self.visitor)
        if person is None:
            person = Person(room.last_member + 1, name, profile=profile)
            facts += arrival(room, person, keys)
        else:
            if seat_kept_for(room, person.id) is not None and profile != person.holder:
                # Not even this link shows a seat's secrets.
                facts += [Abandoned(), notice("game_abandoned")]
                room = after(room, facts, context.now)
            admission = Admission(profile, confirmed=True)
            facts += handing_place(room, person, admission, keys, None, context)
        return [*facts, OwnerSet(person.id), HostSet(person.id), notice("new_owner", person.name)]
