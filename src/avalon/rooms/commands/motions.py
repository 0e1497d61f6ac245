"""What takes the table's consent: a new deal, giving up a game, or handing a seat over.

The host has no more say here than any player, because handing over a seat shows its secrets.
"""

from msgspec.structs import replace

from avalon.bots import DEFAULT_BOT
from avalon.engine import Setup
from avalon.rooms.commands.base import Command, Context, notice, require_seat
from avalon.rooms.commands.lobby import deal
from avalon.rooms.commands.members import departure
from avalon.rooms.facts import Abandoned, Fact, HostSet, MemberGone, MotionSet, SeatingSet, SeatSet
from avalon.rooms.refusal import RefusedError
from avalon.rooms.room import Member, Motion, MotionKind, Room, Seat
from avalon.rooms.text import look_alike

# After this many milliseconds an unanswered motion no longer blocks a new one.
_MOTION_STANDS = 60_000


class Ask(Command, frozen=True, tag="ask"):
    """Put a motion. `seat` asks for that seat for oneself; `bot` asks for a stand-in there."""

    motion: MotionKind
    seat: int | None = None

    def decide(self, room: Room, context: Context) -> list[Fact]:
        room.game()
        if room.motion and context.now < room.motion.opened_at + _MOTION_STANDS:
            raise RefusedError("motion_open")
        if self.motion == "seat":
            _check_may_take_a_seat(room, room.member(context.member), self.seat)
        elif context.member != room.host:
            require_seat(room, context)

        about_a_seat = self.motion in ("seat", "bot")
        if about_a_seat:
            _check_seat_is_free(room, self.seat, context)
        voters = _voters(room, self.motion, self.seat, context)
        motion = Motion(
            id=room.last_motion + 1,
            kind=self.motion,
            by=context.member,
            voters=voters,
            opened_at=context.now,
            seat=self.seat if about_a_seat else None,
            yes=(context.member,) if context.member in voters else (),
        )
        lapsed = _dismissal() if room.motion else []
        return lapsed + _count(room, motion, context)


class Consent(Command, frozen=True, tag="consent"):
    """Answer a motion. A no from whoever put it, or whose seat it is about, ends it."""

    motion: int
    agree: bool

    def decide(self, room: Room, context: Context) -> list[Fact]:
        match, _ = room.game()
        motion = room.motion
        if motion is None or motion.id != self.motion:
            raise RefusedError("too_late")
        owner = None if motion.seat is None else match.seats[motion.seat].member
        if not self.agree and context.member in (motion.by, owner):
            return _dismissal()
        if context.member not in motion.voters:
            raise RefusedError("not_playing")
        if context.member in motion.yes + motion.no:
            raise RefusedError("already_moved")
        if self.agree:
            return _count(room, replace(motion, yes=(*motion.yes, context.member)), context)
        return _count(room, replace(motion, no=(*motion.no, context.member)), context)


class Resume(Command, frozen=True, tag="resume"):
    """Take one's own seat back from its stand-in."""

    def decide(self, room: Room, context: Context) -> list[Fact]:
        index = require_seat(room, context)
        seat = room.game()[0].seats[index]
        if seat.bot is None:
            return []
        return [SeatSet(index, replace(seat, bot=None)), notice("player_back", seat.name)]


def showing_out(motion: Motion, room: Room, context: Context) -> list[Fact]:
    """Whoever was let in under a player's name, to ask for that seat, goes when the question does.

    The motion is one that was open before the command that led to this room.
    """
    if motion.kind != "seat" or (room.motion and room.motion.by == motion.by):
        return []
    asker = next((member for member in room.members if member.id == motion.by), None)
    # A name can look like two that do not look like each other, so a namesake may outlast a yes.
    if asker is None or room.is_playing(asker.id) or not _namesake(room, asker):
        return []
    return departure(room, asker.id, context)


def _check_may_take_a_seat(room: Room, member: Member, index: int | None) -> None:
    if not member.is_person:
        raise RefusedError("screen_cannot")
    if member.id in room.seat_holders:
        raise RefusedError("held_a_seat")
    if (namesake := _namesake(room, member)) and room.seat_of(namesake.id) != index:
        raise RefusedError("name_taken", name=namesake.name)


def _check_seat_is_free(room: Room, index: int | None, context: Context) -> None:
    seats = room.game()[0].seats
    if index is None or not 0 <= index < len(seats):
        raise RefusedError("no_such_seat")
    owner = _owner(room, seats[index])
    if owner and owner.id != context.member and not context.is_gone(owner.id):
        raise RefusedError("seat_in_use", name=owner.name)


def _owner(room: Room, seat: Seat) -> Member | None:
    """The person whose seat it is."""
    member = room.member(seat.member) if seat.member else None
    return member if member and member.is_person else None


def _voters(room: Room, kind: MotionKind, index: int | None, context: Context) -> tuple[int, ...]:
    seats = room.game()[0].seats
    owners = {place: owner.id for place, seat in enumerate(seats) if (owner := _owner(room, seat))}
    if kind in ("redeal", "abandon"):
        return tuple(owner for place, owner in owners.items() if seats[place].bot is None)
    others = tuple(owner for place, owner in owners.items() if place != index)
    if kind == "seat":
        # Those who are away count too, or one player could take a seat while the phones sleep.
        return others
    if index is not None and owners.get(index) == context.member:
        return ()
    return tuple(owner for owner in others if not context.is_gone(owner))


def _count(room: Room, motion: Motion, context: Context) -> list[Fact]:
    voters = len(motion.voters)
    if not voters or 2 * len(motion.yes) > voters:
        return [MotionSet(None), *_carry_out(room, motion, context)]
    if 2 * len(motion.no) >= voters:
        return _dismissal()
    return [MotionSet(motion)]


def _dismissal() -> list[Fact]:
    return [MotionSet(None), notice("motion_failed")]


def _namesake(room: Room, member: Member) -> Member | None:
    others = (other for other in room.members if other.id != member.id)
    return next((other for other in others if look_alike(other.name, member.name)), None)


def _carry_out(room: Room, motion: Motion, context: Context) -> list[Fact]:
    match, play = room.game()
    if motion.kind == "abandon":
        return [Abandoned(), notice("game_abandoned")]
    if motion.kind == "redeal":
        setup = Setup(play.dealt.deal.roles, play.dealt.options)
        seats = tuple(replace(seat, handed_over=False) for seat in match.seats)
        return [deal(setup, seats, context), notice("redealt")]

    assert motion.seat is not None
    seat = match.seats[motion.seat]
    if motion.kind == "bot":
        standing_in = replace(seat, bot=seat.bot or DEFAULT_BOT)
        return [SeatSet(motion.seat, standing_in), notice("bot_stands_in", seat.name)]
    return _hand_over(room, motion.seat, seat, room.member(motion.by))


def _hand_over(room: Room, index: int, seat: Seat, heir: Member) -> list[Fact]:
    facts: list[Fact] = [SeatSet(index, Seat(heir.name, heir.id, handed_over=True))]
    seating = [heir.id if member == seat.member else member for member in room.seating]
    if heir.id not in seating:
        seating.insert(index, heir.id)
    facts.append(SeatingSet(tuple(seating)))

    former = room.member(seat.member) if seat.member else None
    if former and (former.bot or former == _namesake(room, heir)):
        facts.append(MemberGone(former.id))
        if room.host == former.id:
            facts.append(HostSet(heir.id))

    carrier = next((member for member in room.members if member.id == heir.carrier), None)
    if carrier:
        return [*facts, notice("seat_taken_on_device", heir.name, seat.name, carrier.name)]
    return [*facts, notice("seat_taken", heir.name, seat.name)]
