"""Who is who in a room, and who may do what. docs/people.md states the rules in plain words."""

from typing import NamedTuple

from avalon.rooms.room import Member, Person, Room
from avalon.rooms.text import look_alike


class Introduction(NamedTuple):
    """In some room, the profile `by` has confirmed that a visitor is the profile `stands_for`."""

    stands_for: str
    by: str


class Visitor(NamedTuple):
    """A profile on one of its devices."""

    profile: str
    device: str
    name: str = ""
    introductions: tuple[Introduction, ...] = ()


def owner_of(room: Room) -> int | None:
    return room.host if room.owner is None else room.owner or None


def is_owner(room: Room, member_id: int) -> bool:
    return _acts_as(room, member_id, owner_of(room))


def is_admin(room: Room, member_id: int) -> bool:
    """Whether they are the owner, or someone whom the owner has named."""
    return any(_acts_as(room, member_id, other) for other in (owner_of(room), *room.admins))


def has_rank(room: Room, member_id: int) -> bool:
    """Whether the place is an owner's or an admin's, whoever is in it now."""
    return member_id in (room.owner, *room.admins) or is_admin(room, member_id)


def _acts_as(room: Room, member_id: int, other_id: int | None) -> bool:
    """One profile can be two members: a player, and the shared screen that they opened."""
    person, other = room.person(member_id), room.person(other_id)
    if person and not person.is_confirmed:
        return False
    if member_id == other_id:
        return True
    return bool(person and other and person.holder in trusted_profiles(other))


def trusted_profiles(person: Person | None) -> set[str]:
    """The profiles that carry this person's name and powers."""
    if person is None:
        return set()
    admitted = person.holder if person.is_confirmed else None
    return {profile for profile in (person.profile, admitted) if profile}


def is_owners_profile(room: Room, profile: str) -> bool:
    return profile in trusted_profiles(room.person(room.owner))


def profile_behind(room: Room, member_id: int) -> str | None:
    """The profile that answers for a member: their own or, for a guest, that of their device."""
    person = room.person(member_id)
    if person and (own := person.holder or person.profile):
        return own
    return next((k.profile for k in room.keys if k.member == member_id and k.profile), None)


def places_of(room: Room, profile: str) -> list[Person]:
    """The places that a profile can walk into. One that it was let into comes before its own."""
    admitted = [each for each in room.people if each.admission and each.holder == profile]
    own = [each for each in room.people if each.profile == profile and each not in admitted]
    return admitted + own


def place_of(room: Room, visitor: Visitor | None, screen: bool = False) -> Person | None:
    places = places_of(room, visitor.profile) if visitor else []
    return next((person for person in places if person.screen == screen), None)


def introduced_place(room: Room, visitor: Visitor) -> Person | None:
    """The place that this room's owner has said, in another of their rooms, is the visitor's."""
    known_as = {
        each.stands_for for each in visitor.introductions if is_owners_profile(room, each.by)
    }
    for person in room.people if known_as else ():
        if not person.screen and may_return(room, person) and known_as & trusted_profiles(person):
            return person
    return None


def dormant_tokens(room: Room, member_id: int) -> tuple[str, ...]:
    """Those of a guest with a rank, while someone whom no admin has confirmed is in their place."""
    return tuple(keys.token for keys in room.keys if keys.member == member_id and keys.dormant)


def may_return(room: Room, person: Person) -> bool:
    """Whether they walk past a lock. A banned player may see out the game that they are in."""
    return room.has_member(person.id) or not (person.removed or room.is_banned(person.id))


def seat_kept_for(room: Room, member_id: int | None) -> int | None:
    """Their seat in the running game, or the one that they left to a bot and may have back."""
    if not (room.match and room.running) or member_id is None or member_id in room.replaced:
        return None
    last_holders = {stint.seat: stint.member for stint in room.stints}
    for index, seat in enumerate(room.match.seats):
        if member_id == (seat.member or last_holders.get(index)):
            return index
    return None


def device_owner(room: Room, member_id: int) -> int:
    """The first member on this member's device. All who share a device have the same one."""
    carriers = {member.id: member.carrier for member in room.members}
    seen = {member_id}
    while (carrier := carriers.get(member_id)) and carrier not in seen:
        seen.add(carrier)
        member_id = carrier
    # Two members who have each moved to the other's device make a ring.
    return min(seen) if carrier else member_id


def is_muted(room: Room, member_id: int) -> bool:
    alias = room.alias_of(member_id)
    return member_id in room.muted or room.is_banned(member_id) or bool(alias and alias.muted)


def namesake(room: Room, name: str, but: int | None = None) -> Member | None:
    others = (member for member in room.members if member.name and member.id != but)
    return next((member for member in others if look_alike(member.name, name)), None)


def absent_regulars(room: Room) -> list[Person]:
    """Those who have played here and left, the latest to join first."""
    return [
        person
        for person in reversed(room.people)
        if person.has_played
        and person.merged_into is None
        and not room.has_member(person.id)
        and may_return(room, person)
    ]
