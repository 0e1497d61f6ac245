"""One game, as each seat could have read it at each moment."""

from collections.abc import Sequence

from msgspec import Struct

from avalon.analysis.belief_timeline import BeliefTimeline, belief_timeline
from avalon.analysis.hidden_info import (
    PrivateObservation,
    Sides,
    private_observations,
    sides_by_moment,
)
from avalon.analysis.proposals import settled_proposals
from avalon.analysis.takeovers import Takeover, takeovers_of
from avalon.analysis.turning_points import TurningPoint, merlins_worst_vote, turning_points
from avalon.bots.trained import judge_of
from avalon.engine import Board, Role, View
from avalon.engine.deal import Deal
from avalon.engine.rules.assassination import DAGGER
from avalon.engine.view import board_of
from avalon.records import Record
from avalon.records.moments import MoveMoments, move_moments
from avalon.records.record import Fallback, Origin, Shift


class Review(Struct, frozen=True):
    names: tuple[str, ...]
    roles: tuple[Role, ...]
    # Its last holder: a recruit takes it from the Assassin.
    dagger: int | None
    board: Board
    onlooker: BeliefTimeline
    seats: tuple[BeliefTimeline, ...]
    turning_points: tuple[TurningPoint, ...]
    merlins_worst_vote: TurningPoint | None
    # By moment.
    sides: tuple[Sides, ...]
    # What single seats saw in private.
    glimpses: tuple[PrivateObservation, ...]
    # The seats whose timeline shows what the bot that played there really believed.
    own_beliefs: tuple[int, ...]
    # How many there are to choose from, in the file that this one came from.
    games: int = 1
    # By seat, whether it was dealt to a bot; and who played the seats that changed hands.
    bots: tuple[bool, ...] = ()
    shifts: tuple[Shift, ...] = ()
    takeovers: tuple[Takeover, ...] = ()
    # The moves and lines that a bot made, because a language model gave none.
    fallbacks: tuple[Fallback, ...] = ()
    # The game is from another program's log, and lacks some of the checks that its players made.
    checks_left_out: bool = False


def review(record: Record, bots: Sequence[str | None] = ()) -> Review:
    """`bots` names, by seat, the bot that made all its moves, where that is known."""
    game, origin = record.game, record.origin
    views = [game.view(seat) for seat in range(len(game.roles))]
    moments = move_moments(game.deal, views[0].options, game.played) if origin.shifts else ()
    return review_of_views(record.players, game.deal, game.view(), views, origin, bots, moments)


def review_of_views(
    names: Sequence[str],
    deal: Deal,
    board: View,
    views: Sequence[View],
    origin: Origin,
    bots: Sequence[str | None],
    moments: MoveMoments,
) -> Review:
    """The review from what an onlooker and each seat knew. It plays no move through the rules."""
    models = {seat: model for seat, bot in enumerate(bots) if bot and (model := judge_of(bot))}
    onlooker = belief_timeline(board)
    seats = tuple(belief_timeline(view, model=models.get(seat)) for seat, view in enumerate(views))

    sides = sides_by_moment(board, deal.roles)
    observations = tuple(each for view in views for each in private_observations(view))
    proposals = settled_proposals(board, observations)
    shown = board.holder(DAGGER)
    dagger = deal.dagger if shown is None else shown
    worst_vote = None
    if dagger is not None:
        merlin = next(seat for seat, role in enumerate(deal.roles) if role.is_merlin)
        worst_vote = merlins_worst_vote(proposals, merlin, seats[dagger])
    return Review(
        names=tuple(names),
        roles=deal.roles,
        dagger=dagger,
        board=board_of(board),
        onlooker=onlooker,
        seats=seats,
        turning_points=turning_points(proposals, board, deal.roles, sides, onlooker, seats),
        merlins_worst_vote=worst_vote,
        sides=sides,
        glimpses=observations,
        own_beliefs=tuple(models),
        bots=tuple(seat in origin.bot_seats for seat in range(board.players)),
        shifts=origin.shifts,
        fallbacks=origin.fallbacks,
        takeovers=takeovers_of(origin.shifts, moments),
        checks_left_out=origin.checks_left_out,
    )
