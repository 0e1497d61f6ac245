"""What takes the table's consent: a new deal, giving up a game, or a bot in someone's seat.

More than half of the players must agree. Those whose phones are asleep count too at first, so that
nobody can end a game behind their backs. After a minute only those who are present count.
"""

from typing import Literal

from msgspec.structs import replace

from avalon.bots import DEFAULT_BOT
from avalon.engine import Setup
from avalon.rooms.access import device_owner, has_rank, is_admin, is_muted, is_owner
from avalon.rooms.commands import requests
from avalon.rooms.commands.base import (
    Command,
    Context,
    cooling_down,
    notice,
    require_host_or_admin,
    require_no_cooldown,
    require_seat,
    require_voice,
)
from avalon.rooms.commands.lobby import deal
from avalon.rooms.facts import Fact, after
from avalon.rooms.facts.control import CooldownSet, Decided, MotionSet
from avalon.rooms.facts.game import Abandoned, Replaced, SeatingSet, SeatSet
from avalon.rooms.facts.people import MemberGone
from avalon.rooms.refusal import RefusedError
from avalon.rooms.room import Cooldown, Motion, Person, Room

# After this many milliseconds a motion no longer blocks a new one, nor waits for those away.
_MOTION_STANDS = 60_000


class Ask(Command, frozen=True, tag="ask"):
    """Put a motion.

    `bot` asks for a stand-in at that seat, and `replace` for a bot to play it to the end. `seat`
    asks for it for oneself. A `redeal` may name a `request` to grant along with the new deal.
    """

    motion: Literal["redeal", "abandon", "seat", "bot", "replace"]
    seat: int | None = None
    request: int | None = None

    def decide(self, room: Room, context: Context) -> list[Fact]:
        seats = room.game()[0].seats
        index = None if self.motion in ("redeal", "abandon") else self.seat
        if self.motion not in ("redeal", "abandon") and index not in range(len(seats)):
            raise RefusedError("no_such_seat")
        if self.motion == "seat":
            assert index is not None
            return requests.asking_for_seat(room, index, context)
        if self.motion == "bot" and index == room.seat_of(context.member):
            assert index is not None
            return _standing_in(room, index)

        require_voice(room, context)
        if self.motion == "replace":
            require_host_or_admin(room, context)
        elif context.member != room.host and not is_admin(room, context.member):
            require_seat(room, context)
        holder = None if index is None else seats[index].member
        if self.motion == "bot":
            requests.require_unused(room, holder, context)
        if self.motion == "replace":
            require_may_moderate(room, holder, context)

        if room.motion and context.now < room.motion.opened_at + _MOTION_STANDS:
            is_own_doing = self.motion == "replace" and room.motion.by == holder
            if not is_own_doing:
                raise RefusedError("motion_open")
        motion = Motion(room.last_motion + 1, self.motion, context.member, (), context.now, index)
        require_no_cooldown(room, _question(motion), context)
        if self.motion == "redeal" and self.request is not None:
            request = _request_with_id(room, self.request)
            requests.require_unused(room, request.member, context)
            motion = replace(motion, request=request.id, name=request.name, member=request.member)
        return opening(room, motion, context)


class Consent(Command, frozen=True, tag="consent"):
    """Answer a motion or request. A no from whoever put it, or whose seat it is about, ends it."""

    open_to_applicants = True

    motion: int
    agree: bool

    def decide(self, room: Room, context: Context) -> list[Fact]:
        if applicant := room.applicant(context.member):
            if self.agree or self.motion != applicant.request:
                raise RefusedError("not_admitted")
            return [MemberGone(applicant.id)]
        if room.last_decided == (self.motion, self.agree):
            # It came a moment after the question was settled the same way, which is no mistake.
            return []
        motion = room.motion
        if motion is None or motion.id != self.motion:
            request = _request_with_id(room, self.motion)
            return requests.answering(room, request, self.agree, context)

        holder = None if motion.seat is None else room.game()[0].seats[motion.seat].member
        may_veto = context.member == holder and motion.kind == "bot"
        if not self.agree and (context.member == motion.by or may_veto):
            return _dismissal(motion, context)
        players = requests.players_but(room, motion.seat)
        if context.member not in players:
            raise RefusedError("not_playing")
        if context.member in motion.yes + motion.no:
            raise RefusedError("already_moved")
        # Someone who was away when the voters were counted has a say all the same.
        voters = tuple(each for each in players if each in (*motion.voters, context.member))
        motion = requests.with_answer(replace(motion, voters=voters), context.member, self.agree)
        return _count(room, motion, context)


class CloseMotion(Command, frozen=True):
    """The wait for those who are away is over."""

    motion: int

    def decide(self, room: Room, context: Context) -> list[Fact]:
        if room.motion is None or room.motion.id != self.motion:
            raise RefusedError("too_late")
        motion = replace(room.motion, closes_at=None)
        if context.is_gone(motion.by):
            return [MotionSet(motion)]
        answered = motion.yes + motion.no
        players = requests.players_but(room, motion.seat)
        voters = tuple(each for each in players if each in answered or not context.is_gone(each))
        motion = replace(motion, voters=voters)
        if len(answered) < len(voters) or _is_back(room, motion, context):
            return [MotionSet(motion)]
        return _count(room, motion, context)


class Resume(Command, frozen=True, tag="resume"):
    """Take one's own seat back from its stand-in."""

    def decide(self, room: Room, context: Context) -> list[Fact]:
        index = require_seat(room, context)
        seat = room.game()[0].seats[index]
        if seat.bot is None:
            return []
        return [SeatSet(index, replace(seat, bot=None)), notice("player_back", seat.name)]


def opening(room: Room, motion: Motion, context: Context) -> list[Fact]:
    """Put a motion to the table, in place of any that is open."""
    players = [each for each in requests.players_but(room, motion.seat) if each != motion.member]
    is_outsider = not (room.is_playing(motion.by) or is_admin(room, motion.by))

    def must_wait_for(player: int) -> bool:
        if not context.is_gone(player):
            return True
        if device_owner(room, player) == device_owner(room, motion.by):
            # They played on the asker's own phone, and were lost with it.
            return False
        # A stand-in shows no secret and can be undone, so it need not wait for anybody.
        return motion.kind != "bot" or is_outsider

    voters = tuple(filter(must_wait_for, players))
    people = [seat.member for seat in room.game()[0].seats if room.person(seat.member)]
    waits = bool(voters) or (is_outsider and bool(people))
    motion = replace(
        motion,
        voters=voters,
        yes=(motion.by,) if motion.by in voters else (),
        closes_at=context.now + round(_MOTION_STANDS * context.pace) if waits else None,
    )
    lapsed = _dismissal(room.motion, context) if room.motion else []
    return [*lapsed, cooling_down(_question(motion), context), *_count(room, motion, context)]


def keeping_motion_current(room: Room, context: Context) -> list[Fact]:
    """A motion goes with whoever put it, and a player who has gone no longer counts in it."""
    motion = room.motion
    if motion is None:
        return []
    if not room.has_member(motion.by) or is_muted(room, motion.by):
        return [MotionSet(None)]
    players = requests.players_but(room, motion.seat)
    if all(voter in players for voter in motion.voters):
        return []
    voters, yes, no = (
        tuple(each for each in ids if each in players)
        for ids in (motion.voters, motion.yes, motion.no)
    )
    return _count(room, replace(motion, voters=voters, yes=yes, no=no), context)


def require_may_moderate(room: Room, member_id: int | None, context: Context) -> None:
    """Anyone with the code can come to host an empty room, so a host's reach has limits."""
    person = room.person(member_id)
    if person is None:
        raise RefusedError("not_a_person" if member_id is None else "no_such_member")
    if person.id == context.member:
        raise RefusedError("protected", name=person.name)
    # Someone who was merely let into an admin's place has none of its protection.
    if person.is_confirmed:
        require_outranked(room, person, context)
    is_absent = not room.has_member(person.id) or context.is_gone(person.id)
    if is_absent and person.has_played and not is_admin(room, context.member):
        raise RefusedError("admins_only")


def require_outranked(room: Room, person: Person, context: Context) -> None:
    is_owners_place = person.id == room.owner or is_owner(room, person.id)
    if is_owners_place or (has_rank(room, person.id) and not is_owner(room, context.member)):
        raise RefusedError("protected", name=person.name)


def _request_with_id(room: Room, request_id: int) -> Motion:
    for request in room.requests:
        if request.id == request_id:
            return request
    raise RefusedError("too_late")


def _is_back(room: Room, motion: Motion, context: Context) -> bool:
    """Whether the player whom a stand-in was asked for has returned meanwhile."""
    if motion.kind != "bot" or motion.seat is None:
        return False
    holder = room.person(room.game()[0].seats[motion.seat].member)
    return holder is not None and not context.is_gone(holder.id)


def _count(room: Room, motion: Motion, context: Context) -> list[Fact]:
    voters = len(motion.voters)
    if 2 * len(motion.yes) > voters or not (voters or motion.closes_at):
        may_ask_again = CooldownSet(Cooldown(_question(motion), until=0))
        closing = [MotionSet(None), Decided(motion.id, agreed=True), may_ask_again]
        return closing + _carry_out(room, motion, context)
    if voters and 2 * len(motion.no) >= voters:
        return _dismissal(motion, context)
    return [MotionSet(motion)]


def _dismissal(motion: Motion, context: Context) -> list[Fact]:
    closing = [MotionSet(None), Decided(motion.id, agreed=False)]
    return [*closing, cooling_down(_question(motion), context), notice("motion_failed")]


def _question(motion: Motion) -> str:
    return f"{motion.kind} {motion.seat} by {motion.by}"


def _carry_out(room: Room, motion: Motion, context: Context) -> list[Fact]:
    if motion.kind == "abandon":
        return [Abandoned(), notice("game_abandoned")]
    if motion.kind == "redeal":
        return _dealing_again(room, motion, context)
    assert motion.seat is not None
    if motion.kind == "bot":
        return _standing_in(room, motion.seat)

    # The player may have left while the table decided, and must not be able to walk back in.
    seat = room.game()[0].seats[motion.seat]
    player = [stint.member for stint in room.stints if stint.seat == motion.seat][-1]
    return [
        SeatSet(motion.seat, replace(seat, member=None, bot=DEFAULT_BOT)),
        SeatingSet(tuple(member for member in room.seating if member != player)),
        Replaced(player or 0),
        notice("replaced", seat.name),
    ]


def _standing_in(room: Room, index: int) -> list[Fact]:
    seat = room.game()[0].seats[index]
    if seat.bot:
        return []
    return [SeatSet(index, replace(seat, bot=DEFAULT_BOT)), notice("bot_stands_in", seat.name)]


def _dealing_again(room: Room, motion: Motion, context: Context) -> list[Fact]:
    facts: list[Fact] = []
    for request in room.requests:
        if request.id == motion.request and request.member and context.is_gone(request.member):
            # The old deal is gone in the same step, so the new device never sees it.
            facts = requests.granting(room, request, context)
    match, play = after(room, facts, context.now).game()
    setup = Setup(play.dealt.deal.roles, play.dealt.options)
    seats = tuple(replace(seat, handed_over=False) for seat in match.seats)
    return [*facts, deal(setup, seats, context), notice("redealt")]
