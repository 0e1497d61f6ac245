"""Role: the Untrustworthy Servant, if the Assassin finds them, turns evil and takes the dagger."""

from avalon.engine.frozen import replace
from avalon.engine.moves import Targeted, TargetPrompt
from avalon.engine.roles import Role
from avalon.engine.rules.assassination import DAGGER, DaggerDecision
from avalon.engine.rules.night import SideChanged
from avalon.engine.state import Referee
from avalon.engine.traits import Side
from avalon.engine.view import Board, Event, Hand, Secret


class Recruit(Targeted, tag="recruit"):
    """Name `target` as the Untrustworthy Servant."""


class RecruitPrompt(TargetPrompt, tag="recruit"):
    private = False


class RecruitNamed(Event, tag="recruit_named"):
    seat: int
    target: int
    found: bool

    def show(self, board: Board) -> Board:
        return board.with_token(DAGGER, self.target) if self.found else board


class DaggerPassed(Secret, tag="dagger_passed"):
    seat: int
    holder: int
    kept = False

    def show(self, hand: Hand) -> Hand:
        return replace(hand, dagger=self.seat == self.holder)


class GuessServant(DaggerDecision):
    phase = "recruit"
    needs = ("merlin", "untrustworthy_servant")

    def prompt(self, board: Board, hand: Hand) -> RecruitPrompt:
        return RecruitPrompt(board.turn, board.others(hand.seat))

    def act(self, referee: Referee, seat: int, move: Recruit) -> None:
        found = referee.deal.roles[move.target] is Role.UNTRUSTWORTHY_SERVANT
        referee.announce(RecruitNamed(seat, move.target, found))
        if found:
            referee.tell(SideChanged(move.target, Side.EVIL))
            referee.tell(DaggerPassed(seat, move.target))
            referee.tell(DaggerPassed(move.target, move.target))
