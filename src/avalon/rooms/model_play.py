"""What a room keeps for the language models in its game. No view shows any of it."""

from msgspec import Struct
from msgspec.structs import replace

from avalon.records.record import Fallback


class ModelSeat(Struct, frozen=True, omit_defaults=True):
    seat: int
    notes: str = ""
    # How many events the history had when it was last asked to speak.
    listened_to: int = 0
    # The last turn in which it was asked to speak, and how often.
    turn: int = 0
    times: int = 0

    def times_in(self, turn: int) -> int:
        return self.times if turn == self.turn else 0


class ModelPlay(Struct, frozen=True, omit_defaults=True):
    seats: tuple[ModelSeat, ...] = ()
    # No typed line before this index of the history is left for a hybrid's model to read.
    read_to: int = 0
    fallbacks: tuple[Fallback, ...] = ()

    def seat(self, index: int) -> ModelSeat:
        return next((each for each in self.seats if each.seat == index), ModelSeat(index))

    def with_seat(self, changed: ModelSeat) -> "ModelPlay":
        others = (each for each in self.seats if each.seat != changed.seat)
        return replace(self, seats=(*others, changed))
