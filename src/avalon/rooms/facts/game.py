"""Facts about the next game, and the running one."""

from msgspec.structs import replace

from avalon.engine import Options
from avalon.engine.deal import Deal
from avalon.rooms.facts.base import Fact
from avalon.rooms.model_play import ModelPlay
from avalon.rooms.play import Act, Play, StoredPlay
from avalon.rooms.room import Draft, Match, Room, Seat, Stint
from avalon.rooms.settings import Settings


class SeatingSet(Fact, frozen=True, tag="seating_set"):
    seating: tuple[int, ...]

    def apply(self, room: Room, at: int) -> Room:
        return replace(room, seating=self.seating)


class SettingsSet(Fact, frozen=True, tag="settings_set"):
    settings: Settings

    def apply(self, room: Room, at: int) -> Room:
        return replace(room, settings=self.settings)


class Dealt(Fact, frozen=True, tag="dealt"):
    id: str
    seats: tuple[Seat, ...]
    deal: Deal
    options: Options

    def apply(self, room: Room, at: int) -> Room:
        number = room.games_dealt + 1
        room = replace(
            room,
            games_dealt=number,
            models=ModelPlay(),
            match=Match(number, self.seats),
            play=Play.restore(StoredPlay(self.id, self.deal, self.options, room.last_turn)),
            seat_holders=tuple(seat.member for seat in self.seats if seat.member),
            stints=first_stints(self.seats),
            replaced=(),
            motion=None,
            gallery=(),
            afterwords_from=None,
        )
        return _open_turn(_noting_who_has_played(room), at)


def first_stints(seats: tuple[Seat, ...]) -> tuple[Stint, ...]:
    return tuple(Stint(index, seat.name, seat.member, seat.bot) for index, seat in enumerate(seats))


def _noting_who_has_played(room: Room) -> Room:
    if all(person.has_played for person in room.people if person.id in room.seat_holders):
        return room
    people = tuple(
        replace(person, has_played=True) if person.id in room.seat_holders else person
        for person in room.people
    )
    return replace(room, people=people)


class Played(Fact, frozen=True, tag="played"):
    act: Act

    def apply(self, room: Room, at: int) -> Room:
        assert room.match and room.play
        play = room.play.after(self.act)
        board = play.state.board
        if board.winner:
            match = Match(room.match.number, room.match.seats)
            has_bots = any(seat.bot for seat in match.seats)
            return replace(
                room,
                play=play,
                match=match,
                motion=None,
                games_finished=room.games_finished + 1,
                afterwords_from=at if has_bots and room.settings.bot_talk == "full" else None,
            )
        if self.act.move is None:
            return replace(room, play=play, last_said_at=at)
        if board.turn != room.last_turn:
            return _open_turn(replace(room, play=play), at)
        # A changed vote must not move the bots' votes, or their timing would give it away.
        seat = self.act.seat
        is_first_vote = board.phase == "vote" and seat not in room.retracted
        if is_first_vote and not room.match.seats[seat].bot:
            return replace(room, play=play, last_voted_at=at)
        return replace(room, play=play)


class Retracted(Fact, frozen=True, tag="retracted"):
    seat: int

    def apply(self, room: Room, at: int) -> Room:
        assert room.play
        earlier = tuple(seat for seat in room.retracted if seat != self.seat)
        play = room.play.without_last_move(self.seat)
        # The new vote is made by whoever plays the seat now.
        made = play.moves_by(self.seat)
        stints = tuple(
            replace(stint, first_move=min(stint.first_move, made))
            if stint.seat == self.seat
            else stint
            for stint in room.stints
        )
        return replace(room, play=play, retracted=(*earlier, self.seat), stints=stints)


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


class PauseSet(Fact, frozen=True, tag="pause_set"):
    paused: bool

    def apply(self, room: Room, at: int) -> Room:
        match = room.match
        assert match
        time_left = match.time_left if match.deadline is None else max(match.deadline - at, 0)
        return replace(room, match=_with_time(replace(match, paused=self.paused), time_left, at))


class DraftSet(Fact, frozen=True, tag="draft_set"):
    draft: Draft

    def apply(self, room: Room, at: int) -> Room:
        assert room.match
        return replace(room, match=replace(room.match, draft=self.draft))


class SeatSet(Fact, frozen=True, tag="seat_set"):
    index: int
    seat: Seat

    def apply(self, room: Room, at: int) -> Room:
        assert room.match
        seats = list(room.match.seats)
        seats[self.index] = self.seat
        holders = {*room.seat_holders, *(seat.member for seat in seats if seat.member)}
        room = replace(
            room,
            match=replace(room.match, seats=tuple(seats)),
            seat_holders=tuple(sorted(holders)),
            stints=self._stints_after(room),
        )
        return _noting_who_has_played(room)

    def _stints_after(self, room: Room) -> tuple[Stint, ...]:
        assert room.match and room.play
        stints = room.stints or first_stints(room.match.seats)
        earlier = [stint for stint in stints if stint.seat == self.index]
        last = earlier[-1]
        member, made = self.seat.member or last.member, room.play.moves_by(self.index)
        if (member, self.seat.bot) == (last.member, last.bot):
            return stints
        if len(earlier) > 1 and (last.member, last.first_move) == (member, made):
            # A stint with no move is not kept, or handing a seat to and fro would pile them up.
            stints = tuple(stint for stint in stints if stint is not last)
        return (*stints, Stint(self.index, self.seat.name, member, self.seat.bot, made))


class Replaced(Fact, frozen=True, tag="replaced"):
    member: int

    def apply(self, room: Room, at: int) -> Room:
        return replace(room, replaced=(*room.replaced, self.member))


class Abandoned(Fact, frozen=True, tag="abandoned"):
    def apply(self, room: Room, at: int) -> Room:
        return replace(room, match=None, play=None, motion=None, seat_holders=(), stints=())
