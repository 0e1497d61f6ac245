"""Role: the Cleric checks the first leader's side at night."""

from avalon.engine.roles import Role
from avalon.engine.rules.checks import SideChecked, show_side
from avalon.engine.state import Automatic, Referee


class CheckFirstLeader(Automatic):
    needs = ("cleric",)

    def run(self, referee: Referee) -> None:
        # This happens even if the Cleric leads, because leaving it out would give that away.
        leader = referee.board.leader
        referee.announce(SideChecked(None, leader, "cleric"))
        show_side(referee, referee.deal.roles.index(Role.CLERIC), leader, "cleric")
