"""The night: each seat learns its role and what that role sees."""

from avalon.engine.deal import delusion_of
from avalon.engine.frozen import replace
from avalon.engine.powers import Sight, role_told, sight_of
from avalon.engine.roles import Role
from avalon.engine.state import Automatic, Referee
from avalon.engine.traits import Side
from avalon.engine.view import Board, Event, Hand, Secret, Sees


class RoleDealt(Secret, tag="role_dealt"):
    seat: int
    role: Role
    sees: Sees
    dagger: bool
    kept = False

    def show(self, hand: Hand) -> Hand:
        side = self.role.side
        return replace(hand, role=self.role, side=side, sees=self.sees, dagger=self.dagger)


class RoleSeen(Secret, tag="role_seen"):
    seat: int
    target: int
    role: Role


class SideChanged(Secret, tag="side_changed"):
    seat: int
    side: Side

    def show(self, hand: Hand) -> Hand:
        return replace(hand, side=self.side)


class LeaderCrowned(Event, tag="leader_crowned"):
    seat: int
    kept = False

    def show(self, board: Board) -> Board:
        return replace(board, leader=self.seat)


def seen_at_night(roles: tuple[Role, ...], viewer: int, sight: Sight) -> Sees:
    others = [seat for seat in range(len(roles)) if seat != viewer]
    return Sees(
        evil=tuple(seat for seat in others if roles[seat] in sight.evil),
        merlin=tuple(seat for seat in others if roles[seat] in sight.merlin),
        lancelots=tuple(seat for seat in others if roles[seat] in sight.lancelots) or None,
    )


class DealRoles(Automatic):
    def run(self, referee: Referee) -> None:
        deal = referee.deal
        for seat, role in enumerate(deal.roles):
            if role.traits.believes:
                _delude(referee, seat)
            else:
                _wake(referee, seat, deal.roles, dagger=seat == deal.dagger)


def _wake(referee: Referee, seat: int, roles: tuple[Role, ...], dagger: bool) -> None:
    sight = sight_of(roles[seat], referee.board.options)
    referee.tell(RoleDealt(seat, roles[seat], seen_at_night(roles, seat, sight), dagger))
    for target, shown in enumerate(roles):
        if shown in sight.known and target != seat:
            referee.tell(RoleSeen(seat, target, shown))


def _delude(referee: Referee, seat: int) -> None:
    """Play the seat's night on a false deal, so that it cannot differ from the real role's."""
    deal, setup = referee.deal, referee.board.setup
    told = role_told(deal.roles[seat], setup.deck)
    imagined = delusion_of(seat, setup, deal) | {seat: told}
    roles = tuple(imagined.get(other, Role.SERVANT) for other in range(setup.players))
    _wake(referee, seat, roles, dagger=deal.dagger is not None and deal.roles[deal.dagger] is told)


class CrownFirstLeader(Automatic):
    def run(self, referee: Referee) -> None:
        referee.announce(LeaderCrowned(referee.deal.leader))
