"""When a seat passed from one player to another, in the moments that a review counts in."""

from collections import Counter

from msgspec import Struct

from avalon.engine import Move
from avalon.engine.talk import Talk
from avalon.engine.game import Game
from avalon.records import Record


class Takeover(Struct, frozen=True):
    """From `moment` on, the seat's choices were this person's, or a bot's in their name."""

    moment: int
    seat: int
    name: str
    bot: bool


def takeovers_of(record: Record) -> tuple[Takeover, ...]:
    if not record.origin.shifts:
        return ()
    moments = _moments_of_moves(record.game)
    made: Counter[int] = Counter()
    takeovers = []
    for shift in record.origin.shifts:
        own = moments[shift.seat][made[shift.seat] :]
        is_first = shift.seat not in made
        made[shift.seat] += shift.moves
        if own and shift.moves and not is_first:
            takeovers.append(Takeover(own[0], shift.seat, shift.name, shift.bot))
    return tuple(sorted(takeovers, key=lambda takeover: takeover.moment))


def _moments_of_moves(game: Game) -> list[list[int]]:
    """By seat, for each of its moves: the moment of the first thing that happened after it."""
    board = game.view()
    events = enumerate(board.history, start=1)
    apart_from_talk = [moment for moment, event in events if not isinstance(event, Talk)]
    replay = Game.from_deal(game.deal, board.options)
    moments: list[list[int]] = [[] for _ in game.roles]
    for seat, move in game.played:
        if isinstance(move, Move):
            # In an unfinished game, the last moves may have led to nothing yet.
            moments[seat] += apart_from_talk[len(replay.view().history) :][:1]
            replay.play(seat, move)
    return moments
