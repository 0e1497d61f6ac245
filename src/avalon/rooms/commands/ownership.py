"""What only a room's owner, and the admins that they name, can do."""

from msgspec.structs import replace

from avalon.rooms.access import (
    dormant_tokens,
    is_admin,
    is_owner,
    is_owners_profile,
    places_of,
    trusted_profiles,
)
from avalon.rooms.commands.base import (
    Command,
    Context,
    notice,
    require_admin,
    require_owner,
    require_person,
)
from avalon.rooms.commands.members import MAX_PEOPLE
from avalon.rooms.commands.requests import may_confirm
from avalon.rooms.facts import Fact, after
from avalon.rooms.facts.control import AdminsSet, DeletedSet, OwnerSet, VoidedSet
from avalon.rooms.facts.game import PauseSet
from avalon.rooms.facts.people import KeysRemoved, PersonSet
from avalon.rooms.record_names import Identity, RecordNames
from avalon.rooms.refusal import RefusedError
from avalon.rooms.room import Admission, Person, Room
from avalon.rooms.text import clean_name
from avalon.text.names import name_key

# In milliseconds: how long a deleted room can be restored.
RESTORABLE_FOR = 7 * 24 * 3_600_000


class MakeAdmin(Command, frozen=True, tag="make_admin"):
    """An admin can delete the room, change its record and lift bans."""

    member: int
    admin: bool = True

    def decide(self, room: Room, context: Context) -> list[Fact]:
        require_owner(room, context)
        person = require_person(room, self.member)
        if self.admin == (person.id in room.admins) or person.id == room.owner:
            return []
        if not self.admin:
            return [AdminsSet(tuple(admin for admin in room.admins if admin != person.id))]
        return [AdminsSet((*room.admins, person.id)), *_confirmation(room, person, context)]


class MakeOwner(Command, frozen=True, tag="make_owner"):
    """Give the room to another member. Its former owner stays an admin."""

    member: int

    def decide(self, room: Room, context: Context) -> list[Fact]:
        require_owner(room, context)
        heir = require_person(room, room.member(self.member).id)
        if heir.screen:
            raise RefusedError("not_a_person")
        if heir.id == room.owner:
            return []
        admins = {*room.admins, room.owner or context.member} - {heir.id}
        return [
            *_confirmation(room, heir, context),
            OwnerSet(heir.id),
            AdminsSet(tuple(sorted(admins))),
            notice("new_owner", heir.name),
        ]


class Confirm(Command, frozen=True, tag="confirm"):
    """Say that whoever was let into this member's place really is that person."""

    member: int

    def decide(self, room: Room, context: Context) -> list[Fact]:
        require_admin(room, context)
        if not may_confirm(room, context.member, self.member):
            raise RefusedError("owner_only")
        return _confirmation(room, require_person(room, self.member), context)


def _confirmation(room: Room, person: Person, context: Context) -> list[Fact]:
    if person.is_confirmed:
        return []
    if person.profile is None:
        person = replace(person, profile=person.holder, admission=None)
    else:
        by = require_person(room, context.member).holder
        person = replace(person, admission=Admission(person.holder, confirmed=True, by=by))
    return [PersonSet(person), KeysRemoved(dormant_tokens(room, person.id))]


class Merge(Command, frozen=True, tag="merge"):
    """Count one person's games as another's. Each is a member's id, or a guest's name.

    With no `into`, the person has their own line in the record again.
    """

    person: int | str
    into: int | str | None = None

    def decide(self, room: Room, context: Context) -> list[Fact]:
        require_admin(room, context)
        if self.into is None:
            person = require_person(room, self.person if isinstance(self.person, int) else 0)
            return [PersonSet(replace(person, merged_into=None))] if person.merged_into else []
        facts: list[Fact] = []
        people = []
        for given in (self.person, self.into):
            people.append(_remembered(after(room, facts, context.now), given))
            facts.append(PersonSet(people[-1]))
        person, into = people
        if person.id == into.id:
            return []
        return [*facts, PersonSet(replace(person, merged_into=into.id))]


def _remembered(room: Room, given: Identity) -> Person:
    """The person who holds that line of the record. One is made for a line that is only a name."""
    if isinstance(given, int):
        name = require_person(room, given).name
        identity = RecordNames(room).identity(given, name)
    else:
        name = clean_name(given)
        identity = RecordNames(room).identity(None, name)
    if isinstance(identity, int):
        return require_person(room, identity)
    for person in reversed(room.people):
        if person.profile is None and name_key(person.name) == identity:
            return replace(person, alias=identity)
    if len(room.people) >= MAX_PEOPLE:
        raise RefusedError("room_full", limit=MAX_PEOPLE)
    return Person(room.last_member + 1, name, has_played=True, alias=identity)


class Void(Command, frozen=True, tag="void"):
    """Leave a finished game, by its `number` in the record, out of all scores and ratings."""

    game: int
    void: bool = True

    def decide(self, room: Room, context: Context) -> list[Fact]:
        require_admin(room, context)
        if room.club:
            raise RefusedError("void_in_club")
        if not 1 <= self.game <= room.games_finished:
            raise RefusedError("no_such_game")
        if self.void == (self.game in room.voided):
            return []
        return [VoidedSet(tuple(sorted(set(room.voided) ^ {self.game})))]


class Delete(Command, frozen=True):
    def decide(self, room: Room, context: Context) -> list[Fact]:
        require_admin(room, context)
        return deletion(room)


def deletion(room: Room) -> list[Fact]:
    # Paused, so that a restored game does not begin by running out of time.
    has_deadline = room.running and room.match is not None and room.match.deadline is not None
    return [PauseSet(True), DeletedSet(True)] if has_deadline else [DeletedSet(True)]


class Restore(Command, frozen=True):
    """Bring back a deleted room."""

    works_in_deleted_room = True

    profile: str | None

    def decide(self, room: Room, context: Context) -> list[Fact]:
        by_profile = self.profile is not None and is_owners_profile(room, self.profile)
        if not (by_profile or is_owner(room, context.member)):
            raise RefusedError("owner_only")
        return [] if room.deleted_at is None else [DeletedSet(False)]


class Repair(Command, frozen=True):
    """Go on with what has been salvaged of a damaged room.

    It has no facts of its own: `avalon.live.room` stores the salvaged room along with any command
    that a damaged room allows.
    """

    profile: str | None

    def decide(self, room: Room, context: Context) -> list[Fact]:
        if not may_repair(room, context.member, self.profile):
            raise RefusedError("host_only")
        return []


def may_repair(room: Room, member_id: int, profile: str | None) -> bool:
    """The owner, an admin or the host may, whether they show a member's token or their profile."""
    places = places_of(room, profile) if profile else []
    own_ids = [member_id, *(each.id for each in places if profile in trusted_profiles(each))]
    return any(own == room.host or is_admin(room, own) for own in own_ids)
