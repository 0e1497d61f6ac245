"""What was hidden during a game: each seat's side as it changed, and what it alone saw."""

from collections.abc import Iterator, Sequence
from typing import Literal

from msgspec import Struct

from avalon.engine import Board, Event, LoyaltySeen, Role, Side, View
from avalon.engine.roles import LANCELOTS
from avalon.engine.rules.excalibur import ExcaliburUsed
from avalon.engine.rules.lancelot import LoyaltyTurned
from avalon.engine.rules.plot.held import PlotPlayed
from avalon.engine.rules.quest import CardSeen
from avalon.engine.rules.secret_votes import VoteCast
from avalon.engine.rules.trapper import CardTrapped
from avalon.engine.rules.untrustworthy import RecruitNamed
from avalon.engine.traits import Card

Sides = tuple[Side, ...]


class PrivateObservation(Struct, frozen=True, omit_defaults=True):
    """What `seat` alone learned from the event at `moment`: a side, a card, or its own vote."""

    moment: int
    seat: int
    what: Literal["good", "evil", "success", "fail", "approve", "reject"]
    # Which special card it was, if it was one.
    card: Card | None = None
    # The role that the Lady of the Sea showed with the side.
    role: Role | None = None


def sides_by_moment(board: Board, roles: Sequence[Role]) -> tuple[Sides, ...]:
    """Every seat's side, after each number of events."""
    sides = [role.side for role in roles]
    timeline = [tuple(sides)]
    for event in board.history:
        match event:
            case LoyaltyTurned(card="switch"):
                for seat in map(roles.index, LANCELOTS):
                    sides[seat] = sides[seat].other
            case RecruitNamed(target=recruit, found=True):
                sides[recruit] = Side.EVIL
        timeline.append(tuple(sides))
    return tuple(timeline)


def private_observations(view: View) -> Iterator[PrivateObservation]:
    # A seen card does not record its place in the history, but they come in the same order.
    peeks = (at for at, event in enumerate(view.history) if _peeker(event) == view.seat)
    for secret in view.secrets:
        match secret:
            case LoyaltySeen(seat=seat, side=side, at=int(at), role=role):
                is_good = side is Side.GOOD
                yield PrivateObservation(at + 1, seat, "good" if is_good else "evil", role=role)
            case CardSeen(seat=seat, success=success, card=card):
                moment = next(peeks) + 1
                yield PrivateObservation(moment, seat, "success" if success else "fail", card)
            case VoteCast(seat, approve, at):
                yield PrivateObservation(at + 1, seat, "approve" if approve else "reject")


def _peeker(event: Event) -> int | None:
    match event:
        case ExcaliburUsed(seat, int()) | PlotPlayed(seat, "ambush") | CardTrapped(seat):
            return seat
    return None
