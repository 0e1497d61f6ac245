"""What a club does to its rooms. The server sends these commands, and members cannot."""

from typing import NamedTuple

from msgspec.structs import replace

from avalon.rooms.access import Visitor, is_owners_profile, place_of
from avalon.rooms.commands.base import Command, Context, require_no_game
from avalon.rooms.commands.members import departure, making_space
from avalon.rooms.facts import Fact, after
from avalon.rooms.facts.control import AdminsSet, ClubSet, HostSet, OwnerSet
from avalon.rooms.facts.game import SeatingSet, SettingsSet
from avalon.rooms.facts.people import MemberGone, MemberSet, PersonSet
from avalon.rooms.refusal import RefusedError
from avalon.rooms.room import Member, Person, Room
from avalon.rooms.settings import Settings
from avalon.rooms.text import free_name


class ClubPlayer(NamedTuple):
    name: str
    profile: str | None
    is_admin: bool = False


class OpenForClub(Command, frozen=True):
    """The first command of a room that is made for club nights. It belongs to the club's owner."""

    club: str
    owner: ClubPlayer

    def decide(self, room: Room, context: Context) -> list[Fact]:
        owner = Person(1, self.owner.name, profile=self.owner.profile)
        # This deck follows the number of players, which changes from round to round.
        settings = Settings(roles="recommended")
        return [PersonSet(owner), OwnerSet(owner.id), ClubSet(self.club), SettingsSet(settings)]


class JoinClub(Command, frozen=True):
    club: str
    # Who asks. They must own the room.
    profile: str
    # Whether they may bring games that have already been played.
    with_record: bool

    def decide(self, room: Room, context: Context) -> list[Fact]:
        if not is_owners_profile(room, self.profile):
            raise RefusedError("not_your_room")
        if room.club not in (None, self.club):
            raise RefusedError("in_another_club")
        if room.listing:
            raise RefusedError("club_not_listable")
        if room.games_finished and not self.with_record:
            raise RefusedError("club_admins_only")
        return [] if room.club else [ClubSet(self.club)]


class LeaveClub(Command, frozen=True):
    works_in_deleted_room = True

    club: str

    def decide(self, room: Room, context: Context) -> list[Fact]:
        return [ClubSet(None)] if room.club == self.club else []


class SeatPlayers(Command, frozen=True):
    """Seat exactly these players, and put everyone else out but the shared screens.

    Each has a place and a seat before their phone arrives, and walks into it by their profile.
    Those with no profile play on the host's phone.
    """

    players: tuple[ClubPlayer, ...]

    def decide(self, room: Room, context: Context) -> list[Fact]:
        require_no_game(room)
        facts: list[Fact] = []

        def add(*more: Fact) -> None:
            nonlocal room
            facts.extend(more)
            room = after(room, list(more), context.now)

        places = [_place_of(room, player) for player in self.players]
        wanted = {place.id for place in places if place}
        if room.host not in wanted:
            # So that those who go do not pass the hosting on, each time with a notice.
            add(HostSet(None))
        for member in room.members:
            if member.bot:
                add(MemberGone(member.id))
            elif member.is_person and member.id not in wanted:
                add(*departure(room, member.id, context))

        seated: dict[int, ClubPlayer] = {}
        for player, place in zip(self.players, places, strict=True):
            if place and room.is_banned(place.id):
                continue
            if not (place and room.has_member(place.id)):
                add(*making_space(room))
                place = _arriving(room, player, place)
                add(PersonSet(place), MemberSet(Member(place.id, place.name)))
            seated[place.id] = player

        staying = [member for member in room.seating if member in seated]
        add(SeatingSet((*staying, *(member for member in seated if member not in staying))))
        add(*_with_host(room, seated))
        return facts


def _place_of(room: Room, player: ClubPlayer) -> Person | None:
    if player.profile:
        return place_of(room, Visitor(player.profile, device=""))
    guests = (each for each in room.people if each.holder is None and room.has_member(each.id))
    return next((guest for guest in guests if guest.name == player.name), None)


def _arriving(room: Room, player: ClubPlayer, place: Person | None) -> Person:
    name = free_name(player.name, [member.name for member in room.members])
    if place:
        return replace(place, name=name, removed=False)
    return Person(room.last_member + 1, name, profile=player.profile)


def _with_host(room: Room, seated: dict[int, ClubPlayer]) -> list[Fact]:
    """The club's admins are the room's too, and one of them hosts if there is one."""
    admins = [member for member, player in seated.items() if player.is_admin]
    with_phones = [member for member, player in seated.items() if player.profile]
    host = room.host if room.host in with_phones else next(iter(admins + with_phones), None)
    facts: list[Fact] = [HostSet(host), AdminsSet(tuple(admins))]
    for member in map(room.member, seated):
        if member.id not in with_phones and member.carrier not in with_phones:
            facts.append(MemberSet(replace(member, carrier=host)))
    return facts
