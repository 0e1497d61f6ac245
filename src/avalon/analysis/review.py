"""One game, as each seat could have read it at each moment."""

from msgspec import Struct

from avalon.analysis.eyes import Eyes, eyes_of
from avalon.analysis.turning_points import TurningPoint, merlins_worst_vote, turning_points
from avalon.engine import Board, Role
from avalon.records import Record


class Review(Struct, frozen=True):
    names: tuple[str, ...]
    roles: tuple[Role, ...]
    dagger: int | None
    board: Board
    onlooker: Eyes
    seats: tuple[Eyes, ...]
    turning_points: tuple[TurningPoint, ...]
    merlins_worst_vote: TurningPoint | None


def review(record: Record) -> Review:
    game = record.game
    board, dagger = game.view(), game.deal.dagger
    onlooker = eyes_of(board)
    seats = tuple(eyes_of(game.view(seat)) for seat in range(board.players))
    worst_vote = None
    if dagger is not None:
        worst_vote = merlins_worst_vote(board, game.roles.index(Role.MERLIN), seats[dagger])
    points = turning_points(board, game.roles, onlooker, seats)
    return Review(
        tuple(record.players), game.roles, dagger, board, onlooker, seats, points, worst_vote
    )
