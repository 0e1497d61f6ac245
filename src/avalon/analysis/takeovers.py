"""When a seat passed from one player to another, in the moments that a review counts in."""

from collections import Counter

from msgspec import Struct

from avalon.records.moments import MoveMoments
from avalon.records.record import Shift


class Takeover(Struct, frozen=True):
    """From `moment` on, the seat's choices were this person's, or a bot's in their name."""

    moment: int
    seat: int
    name: str
    bot: bool


def takeovers_of(shifts: tuple[Shift, ...], moments: MoveMoments) -> tuple[Takeover, ...]:
    made: Counter[int] = Counter()
    takeovers = []
    for shift in shifts:
        own = moments[shift.seat][made[shift.seat] :]
        is_first = shift.seat not in made
        made[shift.seat] += shift.moves
        if own and shift.moves and not is_first:
            takeovers.append(Takeover(own[0], shift.seat, shift.name, shift.bot))
    return tuple(sorted(takeovers, key=lambda takeover: takeover.moment))
