"""The night: each seat learns its role and what that role sees."""

from dataclasses import dataclass
from typing import Literal

from avalon.engine.frozen import replace, tag
from avalon.engine.roles import SIGHT, Role
from avalon.engine.state import Referee
from avalon.engine.step import Automatic
from avalon.engine.view import Board, Event, Hand, Secret, Sees


@dataclass(frozen=True)
class RoleDealt(Secret):
    seat: int
    role: Role
    sees: Sees
    dagger: bool
    type: Literal["role_dealt"] = tag("role_dealt")
    kept = False

    def show(self, hand: Hand) -> Hand:
        side = self.role.side
        return replace(hand, role=self.role, side=side, sees=self.sees, dagger=self.dagger)


@dataclass(frozen=True)
class LeaderCrowned(Event):
    seat: int
    type: Literal["leader_crowned"] = tag("leader_crowned")
    kept = False

    def show(self, board: Board) -> Board:
        return replace(board, leader=self.seat)


def seen_at_night(roles: tuple[Role, ...], viewer: int) -> Sees:
    sight = SIGHT[roles[viewer]]
    others = [seat for seat in range(len(roles)) if seat != viewer]
    return Sees(
        evil=tuple(seat for seat in others if roles[seat] in sight.evil),
        merlin=tuple(seat for seat in others if roles[seat] in sight.merlin),
    )


class DealRoles(Automatic):
    def run(self, referee: Referee) -> None:
        deal = referee.deal
        for seat, role in enumerate(deal.roles):
            sees = seen_at_night(deal.roles, seat)
            referee.tell(RoleDealt(seat, role, sees, dagger=seat == deal.dagger))


class CrownFirstLeader(Automatic):
    def run(self, referee: Referee) -> None:
        referee.announce(LeaderCrowned(referee.deal.leader))
