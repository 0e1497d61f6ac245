"""The night: each seat learns its role and what that role sees."""

from dataclasses import dataclass
from typing import Literal

from avalon.engine.frozen import replace, tag
from avalon.engine.roles import SIGHT_BY_VARIANT, Role, Side, Sight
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
class RoleSeen(Secret):
    seat: int
    target: int
    role: Role
    type: Literal["role_seen"] = tag("role_seen")


@dataclass(frozen=True)
class SideChanged(Secret):
    seat: int
    side: Side
    type: Literal["side_changed"] = tag("side_changed")

    def show(self, hand: Hand) -> Hand:
        return replace(hand, side=self.side)


@dataclass(frozen=True)
class LeaderCrowned(Event):
    seat: int
    type: Literal["leader_crowned"] = tag("leader_crowned")
    kept = False

    def show(self, board: Board) -> Board:
        return replace(board, leader=self.seat)


def seen_at_night(roles: tuple[Role, ...], viewer: int, sight: Sight) -> Sees:
    others = [seat for seat in range(len(roles)) if seat != viewer]
    return Sees(
        evil=tuple(seat for seat in others if roles[seat] in sight.evil),
        merlin=tuple(seat for seat in others if roles[seat] in sight.merlin),
    )


class DealRoles(Automatic):
    def run(self, referee: Referee) -> None:
        deal = referee.deal
        sights = SIGHT_BY_VARIANT[referee.board.options.lancelot]
        for seat, role in enumerate(deal.roles):
            sight = sights[role]
            sees = seen_at_night(deal.roles, seat, sight)
            referee.tell(RoleDealt(seat, role, sees, dagger=seat == deal.dagger))
            for target, shown in enumerate(deal.roles):
                if shown in sight.known and target != seat:
                    referee.tell(RoleSeen(seat, target, shown))


class CrownFirstLeader(Automatic):
    def run(self, referee: Referee) -> None:
        referee.announce(LeaderCrowned(referee.deal.leader))
