"""Taking a place in the room and giving it up, names, the lock, and who hosts."""

from msgspec.structs import replace

from avalon.bots import DEFAULT_BOT
from avalon.engine.table import MAX_PLAYERS
from avalon.rooms.access import (
    dormant_tokens,
    has_rank,
    is_admin,
    is_muted,
    is_owner,
    namesake,
    seat_kept_for,
)
from avalon.rooms.commands.base import (
    Command,
    Context,
    notice,
    require_host,
    require_person,
    require_voice,
)
from avalon.rooms.facts import Fact
from avalon.rooms.facts.anonymous import AliasSet, KeysHandedIn
from avalon.rooms.facts.control import AdminsSet, HostSet, LockSet, OwnerSet
from avalon.rooms.facts.game import Abandoned, SeatingSet, SeatSet
from avalon.rooms.facts.people import MemberGone, MemberSet, PersonForgotten, PersonSet, Renamed
from avalon.rooms.refusal import RefusedError
from avalon.rooms.room import MAX_MEMBERS, NOBODY, Alias, Keys, Member, Person, Room
from avalon.rooms.text import clean_name, free_name, look_alike

# How many people a room remembers, those who have left included.
MAX_PEOPLE = 1000


class Leave(Command, frozen=True, tag="leave"):
    """Leave the room. In a running game a bot takes the seat, until the same profile returns."""

    open_to_applicants = True

    def decide(self, room: Room, context: Context) -> list[Fact]:
        if room.applicant(context.member):
            return [MemberGone(context.member)]
        return departure(room, context.member, context)


class Rename(Command, frozen=True, tag="rename"):
    """Change one's name in this room. Its record follows."""

    name: str

    def decide(self, room: Room, context: Context) -> list[Fact]:
        require_voice(room, context)
        person = require_person(room, context.member)
        if person.screen:
            raise RefusedError("screen_cannot")
        if not person.is_confirmed:
            raise RefusedError("not_confirmed")
        return renaming(room, person, clean_name(self.name))


class Lock(Command, frozen=True, tag="lock"):
    locked: bool = True

    def decide(self, room: Room, context: Context) -> list[Fact]:
        require_host(room, context)
        return [] if self.locked == room.locked else [LockSet(self.locked)]


class MakeHost(Command, frozen=True, tag="make_host"):
    """The host hands over to `member`. Admins can take over, and anyone while the host is gone."""

    member: int

    def decide(self, room: Room, context: Context) -> list[Fact]:
        heir = room.member(self.member)
        if heir.id == context.member and is_admin(room, heir.id):
            return [] if heir.id == room.host else _crown(heir)
        vacant = room.host is None or context.is_gone(room.host)
        if vacant and heir.id == context.member:
            # If a host could mute everyone and go, nobody would be left to start a game.
            if room.is_banned(heir.id) or _is_anyone_here_unmuted(room, context):
                require_voice(room, context)
        else:
            require_host(room, context)
        if not heir.is_person:
            raise RefusedError("not_a_person")
        if heir.id == room.host:
            return []
        if is_owner(room, context.member) and _is_guest(room, room.owner):
            # Programs with no profile know only hosting, and expect every power to go with it.
            return [*_crown(heir), AdminsSet(tuple(sorted({*room.admins, heir.id})))]
        return _crown(heir)


def _is_anyone_here_unmuted(room: Room, context: Context) -> bool:
    here = (each for each in room.members if each.is_person and not context.is_gone(each.id))
    return any(not is_muted(room, member.id) for member in here)


def renaming(room: Room, person: Person, name: str) -> list[Fact]:
    if name == person.name:
        return []
    # A seat that its player has left to a bot still shows their name.
    seats = room.match.seats if room.match and room.running else ()
    own_seat = seat_kept_for(room, person.id)
    in_use = [seat.name for index, seat in enumerate(seats) if index != own_seat]
    if namesake(room, name, but=person.id) or any(look_alike(name, other) for other in in_use):
        raise RefusedError("name_taken", name=name)
    told = [notice("renamed", person.name, name)] if room.has_member(person.id) else []
    return [Renamed(person.id, name), *told]


def making_space(room: Room) -> list[Fact]:
    """Refuse a newcomer to a full room. One that remembers too many people forgets one."""
    if len(room.members) >= MAX_MEMBERS:
        raise RefusedError("room_full", limit=MAX_MEMBERS)
    if len(room.people) < MAX_PEOPLE:
        return []
    for person in room.people:
        if not room.has_member(person.id) and _can_be_forgotten(room, person):
            return [PersonForgotten(person.id)]
    raise RefusedError("room_full", limit=MAX_PEOPLE)


def arrival(room: Room, person: Person, keys: Keys, carrier: int | None = None) -> list[Fact]:
    """Put a person in their place and seat, on the device with these keys and no other."""
    is_member = room.has_member(person.id)
    name = person.name
    if not (is_member or person.screen):
        # Someone else may have taken their name while they were away.
        name = free_name(name, [member.name for member in room.members])
    member = Member(person.id, name, None, person.screen, carrier)
    facts: list[Fact] = [
        PersonSet(replace(person, name=name, removed=False)),
        MemberSet(member, replace(keys, member=person.id)),
    ]

    index = seat_kept_for(room, person.id)
    # In an anonymous game, a change at the seat would show that it is theirs.
    if room.match and index is not None and not room.aliases:
        seat = room.match.seats[index]
        handed_over = is_member or seat.handed_over or person.admission is not None
        seat = replace(seat, name=name, member=person.id, bot=None, handed_over=handed_over)
        facts.append(SeatSet(index, seat))
    may_sit = member.is_person and (index is not None or not room.running)
    if may_sit and not is_member and len(room.seating) < MAX_PLAYERS:
        place = len(room.seating) if index is None else index
        facts.append(SeatingSet((*room.seating[:place], person.id, *room.seating[place:])))
    if room.host is None:
        facts.append(HostSet(person.id))
    return facts


def departure(room: Room, member_id: int, context: Context) -> list[Fact]:
    if room.running and (alias := room.alias_of(member_id)):
        return leaving_unseen(room, alias)
    facts: list[Fact] = []
    index = room.seat_of(member_id)
    if room.match and room.running and index is not None:
        seat = replace(room.match.seats[index], member=None, bot=DEFAULT_BOT)
        facts += [SeatSet(index, seat), notice("bot_stands_in", seat.name)]
        # A program that asks for a seat expects its request to end when a player leaves.
        programs = (each for each in room.applicants if not (each.profile or each.carrier))
        facts += [MemberGone(each.id) for each in programs if each.returning]
    facts.append(MemberGone(member_id))

    others = [member for member in room.members if not member.bot and member.id != member_id]
    if room.running and not others:
        # Or the bots would finish it for nobody, and a room with a finished game is kept for ever.
        facts += [Abandoned(), notice("game_abandoned")]

    def claim(member: Member) -> tuple[bool, bool, bool]:
        is_here = not context.is_gone(member.id)
        return is_here, is_admin(room, member.id), member.id in room.seating

    heirs = [member for member in others if member.is_person and not room.is_banned(member.id)]
    heirs.sort(key=claim, reverse=True)
    if member_id == room.host:
        facts += _crown(heirs[0]) if heirs else [HostSet(None)]
    if _is_guest(room, member_id) and not dormant_tokens(room, member_id):
        facts += _guest_gone(room, member_id, heirs)
    return facts


def leaving_unseen(room: Room, alias: Alias) -> list[Fact]:
    """A bot takes the seat of an anonymous player, who stays a member until the game ends."""
    facts: list[Fact] = [AliasSet(replace(alias, has_left=True)), KeysHandedIn(alias.member)]
    for index, seat in enumerate(room.game()[0].seats):
        if seat.member == alias.member and not seat.bot:
            facts.append(SeatSet(index, replace(seat, bot=DEFAULT_BOT)))
            facts.append(notice("bot_stands_in", alias.name))
    return facts


def _guest_gone(room: Room, member_id: int, heirs: list[Member]) -> list[Fact]:
    """A guest has no way back into their place, so whatever rank they had must not stay there."""
    facts: list[Fact] = []
    if member_id in room.admins:
        facts.append(AdminsSet(tuple(admin for admin in room.admins if admin != member_id)))
    person = require_person(room, member_id)
    if member_id == room.owner:
        ids = [heir.id for heir in heirs]
        facts.append(OwnerSet(next_owner(room, ids) if person.is_confirmed else NOBODY))
    elif not person.has_played and _can_be_forgotten(room, person):
        facts.append(PersonForgotten(member_id))
    return facts


def next_owner(room: Room, candidates: list[int]) -> int:
    """An admin if there is one. A room with a record never goes to someone who has not played."""
    people = [person for each in candidates if (person := room.person(each))]
    people.sort(key=lambda person: person.id not in room.admins)
    for person in people:
        has_a_stake = person.id in room.admins or person.has_played or not room.games_finished
        if has_a_stake and person.is_confirmed:
            return person.id
    return NOBODY


def _is_guest(room: Room, member_id: int | None) -> bool:
    person = room.person(member_id)
    return person is not None and person.profile is None and person.holder is None


def _can_be_forgotten(room: Room, person: Person) -> bool:
    """Whether nothing would be lost. The record finds a guest's games by their name."""
    if has_rank(room, person.id) or room.is_banned(person.id):
        return False
    if person.alias or person.merged_into or any(p.merged_into == person.id for p in room.people):
        return False
    return not person.has_played or (_is_guest(room, person.id) and not person.renamed)


def _crown(heir: Member) -> list[Fact]:
    return [HostSet(heir.id), notice("new_host", heir.name)]
