"""What a change to a profile does in each room where it has a place."""

from msgspec.structs import replace

from avalon.rooms.access import is_muted, may_return, places_of, trusted_profiles
from avalon.rooms.commands.base import Command, Context
from avalon.rooms.commands.members import departure, leaving_unseen, next_owner, renaming
from avalon.rooms.commands.moderation import clearing_lines
from avalon.rooms.commands.ownership import deletion
from avalon.rooms.facts import Fact, after
from avalon.rooms.facts.control import AdminsSet, OwnerSet
from avalon.rooms.facts.people import KeysRemoved, KeysSet, MemberGone, PersonSet, Renamed
from avalon.rooms.refusal import RefusedError
from avalon.rooms.room import NOBODY, Keys, Person, Room


class RenameProfile(Command, frozen=True):
    works_in_deleted_room = True

    profile: str
    name: str

    def decide(self, room: Room, context: Context) -> list[Fact]:
        for person in places_of(room, self.profile):
            if self.profile in trusted_profiles(person) and not person.screen:
                if is_muted(room, person.id):
                    raise RefusedError("muted")
                return renaming(room, person, self.name)
        return []


class SignOut(Command, frozen=True):
    """Every token that a device was given stops working."""

    works_in_deleted_room = True

    device: str

    def decide(self, room: Room, context: Context) -> list[Fact]:
        withdrawn = [keys for keys in room.keys if keys.device == self.device]
        facts = _withdrawing(room, withdrawn)
        # In mid-game, a phone's guests follow only a profile that has keys to their seats. So it
        # keeps such keys, under a text that is no token's hash, for its next phone to find.
        carried = {member.id for member in room.members if member.carrier}
        for keys in withdrawn:
            if keys.member in carried and room.is_playing(keys.member):
                unusable = f"signed out {keys.member} {keys.profile}"
                facts.append(KeysSet(Keys(keys.member, unusable, profile=keys.profile)))
        return facts


class ForgetProfile(Command, frozen=True):
    """The profile is being deleted. Its games stay in the others' record, under a number."""

    works_in_deleted_room = True

    profile: str

    def decide(self, room: Room, context: Context) -> list[Fact]:
        facts = _withdrawing(room, [keys for keys in room.keys if keys.profile == self.profile])
        for person in places_of(room, self.profile):
            if person.profile == self.profile:
                facts += forgetting(after(room, facts, context.now), person, context)
            else:
                facts.append(PersonSet(replace(person, admission=None)))
        return facts


def _withdrawing(room: Room, withdrawn: list[Keys]) -> list[Fact]:
    applicants = [MemberGone(keys.member) for keys in withdrawn if room.applicant(keys.member)]
    tokens = tuple(keys.token for keys in withdrawn)
    return [KeysRemoved(tokens), *applicants] if tokens else []


def forgetting(room: Room, person: Person, context: Context) -> list[Fact]:
    if person.admission and person.admission.profile and person.is_confirmed:
        # They have moved on to another profile, whose place it now is.
        return [PersonSet(replace(person, profile=person.holder, admission=None))]
    if alias := room.alias_of(person.id):
        return leaving_unseen(room, replace(alias, is_deleted=True))
    facts = departure(room, person.id, context) if room.has_member(person.id) else []
    facts += [
        *clearing_lines(after(room, facts, context.now), person),
        PersonSet(replace(person, profile=None, admission=None, removed=True, erased=True)),
        AdminsSet(tuple(admin for admin in room.admins if admin != person.id)),
    ]
    if not person.screen:
        facts.append(Renamed(person.id, f"#{person.id}"))
    if room.owner != person.id:
        return facts

    # Only someone who can get back in could look after the room.
    others = [
        other.id
        for other in room.people
        if other.profile != person.profile
        and not other.screen
        and may_return(room, other)
        and (other.holder or room.has_member(other.id))
    ]
    owner = next_owner(room, others)
    is_unwanted = owner == NOBODY and room.deleted_at is None
    ending = deletion(after(room, facts, context.now)) if is_unwanted else []
    return [*facts, OwnerSet(owner), *ending]
