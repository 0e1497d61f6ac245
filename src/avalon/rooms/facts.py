"""What a room's log holds. A fact has been decided already: applying it checks no room rule."""

from msgspec import Struct
from msgspec.structs import replace

from avalon.engine import Options
from avalon.engine.deal import Deal
from avalon.rooms.play import Act, Play, StoredPlay
from avalon.rooms.room import Draft, Keys, Line, Match, Member, Motion, Room, Seat
from avalon.rooms.settings import Settings

# Chat is cut back in blocks, so that a new line is nearly always just an addition.
_MOST_LINES = 150
_LINES_KEPT = 100


class _Fact(Struct, frozen=True, omit_defaults=True):
    pass


class MemberSet(_Fact, frozen=True, tag="member_set"):
    """Someone joins, or their details or keys change."""

    member: Member
    keys: Keys | None = None

    def apply(self, room: Room, at: int) -> Room:
        member_id = self.member.id
        others = [member for member in room.members if member.id != member_id]
        members = tuple(sorted([*others, self.member], key=lambda member: member.id))
        keys = tuple(keys for keys in room.keys if keys.member != member_id)
        keys += (self.keys,) if self.keys else ()
        last_member = max(room.last_member, member_id)
        return replace(room, members=members, keys=keys, last_member=last_member)


class MemberGone(_Fact, frozen=True, tag="member_gone"):
    member: int

    def apply(self, room: Room, at: int) -> Room:
        return replace(
            room,
            members=tuple(member for member in room.members if member.id != self.member),
            keys=tuple(keys for keys in room.keys if keys.member != self.member),
            seating=tuple(member for member in room.seating if member != self.member),
        )


class HostSet(_Fact, frozen=True, tag="host_set"):
    host: int | None

    def apply(self, room: Room, at: int) -> Room:
        return replace(room, host=self.host)


class SeatingSet(_Fact, frozen=True, tag="seating_set"):
    seating: tuple[int, ...]

    def apply(self, room: Room, at: int) -> Room:
        return replace(room, seating=self.seating)


class SettingsSet(_Fact, frozen=True, tag="settings_set"):
    settings: Settings

    def apply(self, room: Room, at: int) -> Room:
        return replace(room, settings=self.settings)


class LockSet(_Fact, frozen=True, tag="lock_set"):
    locked: bool

    def apply(self, room: Room, at: int) -> Room:
        return replace(room, locked=self.locked)


class Dealt(_Fact, frozen=True, tag="dealt"):
    id: str
    seats: tuple[Seat, ...]
    deal: Deal
    options: Options

    def apply(self, room: Room, at: int) -> Room:
        number = room.games_dealt + 1
        room = replace(
            room,
            games_dealt=number,
            match=Match(number, self.seats),
            play=Play.restore(StoredPlay(self.id, self.deal, self.options, room.last_turn)),
            seat_holders=tuple(seat.member for seat in self.seats if seat.member),
            motion=None,
            gallery=(),
        )
        return _open_turn(room, at)


class Played(_Fact, frozen=True, tag="played"):
    act: Act

    def apply(self, room: Room, at: int) -> Room:
        assert room.match and room.play
        play = room.play.after(self.act)
        board = play.state.board
        if board.winner:
            match = Match(room.match.number, room.match.seats)
            finished = room.games_finished + 1
            return replace(room, play=play, match=match, motion=None, games_finished=finished)
        room = replace(room, play=play)
        return room if board.turn == room.last_turn else _open_turn(room, at)


class Retracted(_Fact, frozen=True, tag="retracted"):
    seat: int

    def apply(self, room: Room, at: int) -> Room:
        assert room.play
        earlier = tuple(seat for seat in room.retracted if seat != self.seat)
        play = room.play.without_last_move(self.seat)
        return replace(room, play=play, retracted=(*earlier, self.seat))


def _open_turn(room: Room, at: int) -> Room:
    assert room.match and room.play
    board = room.play.state.board
    match = _with_time(replace(room.match, draft=None), _time_allowed(room, board.phase), at)
    return replace(room, match=match, last_turn=board.turn, turn_opened_at=at, retracted=())


def _time_allowed(room: Room, phase: str) -> int | None:
    seconds = room.settings.timers.of(phase)
    return seconds and seconds * 1000


def _with_time(match: Match, time_left: int | None, at: int) -> Match:
    if match.paused or time_left is None:
        return replace(match, deadline=None, time_left=time_left)
    return replace(match, deadline=at + time_left, time_left=None)


class PauseSet(_Fact, frozen=True, tag="pause_set"):
    paused: bool

    def apply(self, room: Room, at: int) -> Room:
        match = room.match
        assert match
        time_left = match.time_left if match.deadline is None else max(match.deadline - at, 0)
        return replace(room, match=_with_time(replace(match, paused=self.paused), time_left, at))


class DraftSet(_Fact, frozen=True, tag="draft_set"):
    draft: Draft

    def apply(self, room: Room, at: int) -> Room:
        assert room.match
        return replace(room, match=replace(room.match, draft=self.draft))


class SeatSet(_Fact, frozen=True, tag="seat_set"):
    index: int
    seat: Seat

    def apply(self, room: Room, at: int) -> Room:
        assert room.match
        seats = list(room.match.seats)
        seats[self.index] = self.seat
        holders = {*room.seat_holders, *(seat.member for seat in seats if seat.member)}
        match = replace(room.match, seats=tuple(seats))
        return replace(room, match=match, seat_holders=tuple(sorted(holders)))


class MotionSet(_Fact, frozen=True, tag="motion_set"):
    motion: Motion | None

    def apply(self, room: Room, at: int) -> Room:
        last_motion = self.motion.id if self.motion else room.last_motion
        return replace(room, motion=self.motion, last_motion=last_motion)


class Abandoned(_Fact, frozen=True, tag="abandoned"):
    def apply(self, room: Room, at: int) -> Room:
        return replace(room, match=None, play=None, motion=None, seat_holders=())


class LineAdded(_Fact, frozen=True, tag="line_added"):
    line: Line
    gallery: bool = False

    def apply(self, room: Room, at: int) -> Room:
        lines = room.gallery if self.gallery else room.chat
        line = replace(self.line, id=lines[-1].id + 1 if lines else 1)
        lines = (*(lines[-_LINES_KEPT:] if len(lines) >= _MOST_LINES else lines), line)
        return replace(room, gallery=lines) if self.gallery else replace(room, chat=lines)


Fact = (
    MemberSet
    | MemberGone
    | HostSet
    | SeatingSet
    | SettingsSet
    | LockSet
    | Dealt
    | Played
    | Retracted
    | PauseSet
    | DraftSet
    | SeatSet
    | MotionSet
    | Abandoned
    | LineAdded
)


def after(room: Room, facts: list[Fact], at: int) -> Room:
    for fact in facts:
        room = fact.apply(room, at)
    return room
