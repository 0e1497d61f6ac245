"""Facts about the language models in the running game."""

from msgspec.structs import replace

from avalon.records.record import Fallback
from avalon.rooms.facts.base import Fact
from avalon.rooms.room import Room


class NotesSet(Fact, frozen=True, tag="notes_set"):
    seat: int
    notes: str

    def apply(self, room: Room, at: int) -> Room:
        seat = replace(room.models.seat(self.seat), notes=self.notes)
        return replace(room, models=room.models.with_seat(seat))


class ModelAsked(Fact, frozen=True, tag="model_asked"):
    """A model has had its chance to speak, whether or not it did."""

    seat: int
    listened_to: int

    def apply(self, room: Room, at: int) -> Room:
        seat, turn = room.models.seat(self.seat), room.last_turn
        seat = replace(seat, listened_to=self.listened_to, turn=turn, times=seat.times_in(turn) + 1)
        return replace(room, models=room.models.with_seat(seat))


class LineRead(Fact, frozen=True, tag="line_read"):
    """A hybrid's model has read the typed line at this index of the history."""

    index: int

    def apply(self, room: Room, at: int) -> Room:
        return replace(room, models=replace(room.models, read_to=self.index + 1))


class FellBack(Fact, frozen=True, tag="fell_back"):
    fallback: Fallback

    def apply(self, room: Room, at: int) -> Room:
        fallbacks = (*room.models.fallbacks, self.fallback)
        return replace(room, models=replace(room.models, fallbacks=fallbacks))
