"""Role: the Cleric checks the first leader's side at night."""

from avalon.engine.roles import Role
from avalon.engine.rules.checks import SideChecked, show_side
from avalon.engine.setup import Setup
from avalon.engine.state import Referee
from avalon.engine.step import Automatic


class CheckFirstLeader(Automatic):
    def in_play(self, setup: Setup) -> bool:
        return Role.CLERIC in setup.deck

    def run(self, referee: Referee) -> None:
        # Even if the Cleric leads: leaving the check out would say so.
        leader = referee.board.leader
        referee.announce(SideChecked(None, leader, "cleric"))
        show_side(referee, referee.deal.roles.index(Role.CLERIC), leader, "cleric")
