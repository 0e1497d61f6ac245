"""Stopping a nuisance: muting, removing and banning."""

from msgspec.structs import replace

from avalon.engine import Typed
from avalon.rooms.access import device_owner, has_rank, is_admin, is_owner
from avalon.rooms.commands.base import (
    Command,
    Context,
    notice,
    require_admin,
    require_host_or_admin,
    require_person,
)
from avalon.rooms.commands.members import departure
from avalon.rooms.commands.motions import opening, require_may_moderate, require_outranked
from avalon.rooms.facts import Fact, after
from avalon.rooms.facts.anonymous import AliasSet
from avalon.rooms.facts.chat import LinesRemoved, TextsWithheld
from avalon.rooms.facts.control import AdminsSet, BansSet, MutedSet
from avalon.rooms.facts.people import PersonSet
from avalon.rooms.refusal import RefusedError
from avalon.rooms.room import BannedMember, Line, Motion, Person, Room

MAX_BANS = 200


class Mute(Command, frozen=True, tag="mute"):
    """A muted member still plays, but cannot talk, pause, change their name or put a motion."""

    member: int
    muted: bool = True

    def decide(self, room: Room, context: Context) -> list[Fact]:
        require_host_or_admin(room, context)
        for alias in room.aliases:
            # It lasts for this game, and nobody is protected from it: a refusal would show rank.
            if alias.id == self.member:
                told = notice("muted" if self.muted else "unmuted", alias.name)
                changed = replace(alias, muted=self.muted)
                return [] if changed == alias else [AliasSet(changed), told]
        person = require_person(room, self.member)
        if self.muted == (person.id in room.muted):
            return []
        if not self.muted:
            if person.id == context.member:
                require_admin(room, context)
            others = tuple(member for member in room.muted if member != person.id)
            return [MutedSet(others), notice("unmuted", person.name)]
        require_may_moderate(room, person.id, context)
        return [MutedSet((*room.muted, person.id)), notice("muted", person.name)]


class Remove(Command, frozen=True, tag="remove"):
    """Put a member out. They can come back as any newcomer can."""

    member: int

    def decide(self, room: Room, context: Context) -> list[Fact]:
        require_host_or_admin(room, context)
        member = room.member(self.member)
        if room.is_playing(member.id):
            raise RefusedError("player_in_game")
        person = room.person(member.id)
        if person and not person.is_confirmed:
            # Only whoever was let into the place goes. It is still there for its own person.
            return [
                PersonSet(replace(person, admission=None)),
                *departure(room, person.id, context),
            ]
        if has_rank(room, member.id) and not is_owner(room, context.member):
            raise RefusedError("protected", name=member.name)
        facts: list[Fact] = []
        person = None if has_rank(room, member.id) else room.person(member.id)
        # A host who is no admin can remove someone who has played here, but not lock them out.
        if person and (is_admin(room, context.member) or not person.has_played):
            facts = [PersonSet(replace(person, removed=True))]
        return facts + departure(room, member.id, context)


class Ban(Command, frozen=True, tag="ban"):
    """Put a member out for good, and clear their lines.

    A player is silenced at once, and the table is asked to give their seat to a bot. They are out
    when it agrees, or else when the game ends.
    """

    member: int

    def decide(self, room: Room, context: Context) -> list[Fact]:
        require_host_or_admin(room, context)
        person = require_person(room, self.member)
        if room.is_banned(person.id):
            return []
        require_may_moderate(room, person.id, context)
        # A ban holds for the place, so its rank protects it whoever is in it.
        require_outranked(room, person, context)
        if len(room.bans) >= MAX_BANS:
            raise RefusedError("too_many_bans", limit=MAX_BANS)
        facts: list[Fact] = [
            BansSet((*room.bans, BannedMember(person.id, person.name))),
            AdminsSet(tuple(admin for admin in room.admins if admin != person.id)),
            *clearing_lines(room, person),
            notice("banned", person.name),
        ]
        index = room.seat_of(person.id) if room.running else None
        if index is None:
            return facts
        motion = Motion(room.last_motion + 1, "replace", context.member, (), context.now, index)
        return facts + opening(after(room, facts, context.now), motion, context)


class Unban(Command, frozen=True, tag="unban"):
    member: int

    def decide(self, room: Room, context: Context) -> list[Fact]:
        require_admin(room, context)
        others = tuple(ban for ban in room.bans if ban.member != self.member)
        return [] if others == room.bans else [BansSet(others)]


def clearing_lines(room: Room, person: Person) -> list[Fact]:
    def is_theirs(line: Line) -> bool:
        if line.notice or line.member is None:
            # Notices, and lines from database version 1, go by name.
            return line.name == person.name or (bool(line.notice) and person.name in line.names)
        return line.member == person.id

    chat = tuple(line.id for line in room.chat if is_theirs(line))
    gallery = tuple(line.id for line in room.gallery if is_theirs(line))
    facts: list[Fact] = [LinesRemoved(chat, gallery)]

    seats = {stint.seat for stint in room.stints if stint.member == person.id}
    history = enumerate(room.play.state.board.history if room.play else ())
    typed = tuple(at for at, event in history if isinstance(event, Typed) and event.seat in seats)
    return [*facts, TextsWithheld(typed)] if typed else facts


def enforcing_bans(room: Room, context: Context) -> list[Fact]:
    """Whoever is banned goes as soon as they hold no seat, with any onlookers on their device."""
    banned = {ban.member for ban in room.bans}
    leaving = [
        member.id
        for member in room.members
        if not room.is_playing(member.id)
        and (member.id in banned or _came_with(room, member.id, banned))
    ]
    facts: list[Fact] = []
    for member_id in leaving:
        facts += departure(after(room, facts, context.now), member_id, context)
    return facts


def _came_with(room: Room, member_id: int, banned: set[int]) -> bool:
    return device_owner(room, member_id) in banned and not has_rank(room, member_id)
