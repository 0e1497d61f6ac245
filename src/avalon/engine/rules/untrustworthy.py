"""Role: the Untrustworthy Servant, if the Assassin finds them, turns evil and takes the dagger."""

from dataclasses import dataclass
from typing import Literal

from avalon.engine.frozen import replace, tag
from avalon.engine.moves import Targeted, TargetPrompt
from avalon.engine.roles import Role, Side
from avalon.engine.rules.assassination import DAGGER, DaggerDecision
from avalon.engine.rules.night import SideChanged
from avalon.engine.setup import Setup
from avalon.engine.state import Referee
from avalon.engine.view import Board, Event, Hand, Secret


@dataclass(frozen=True)
class Recruit(Targeted):
    type: Literal["recruit"] = tag("recruit")


@dataclass(frozen=True)
class RecruitPrompt(TargetPrompt):
    type: Literal["recruit"] = tag("recruit")
    move = Recruit


@dataclass(frozen=True)
class RecruitNamed(Event):
    seat: int
    target: int
    found: bool
    type: Literal["recruit_named"] = tag("recruit_named")

    def show(self, board: Board) -> Board:
        return board.with_token(DAGGER, self.target) if self.found else board


@dataclass(frozen=True)
class DaggerPassed(Secret):
    seat: int
    holder: int
    type: Literal["dagger_passed"] = tag("dagger_passed")
    kept = False

    def show(self, hand: Hand) -> Hand:
        return replace(hand, dagger=self.seat == self.holder)


class GuessServant(DaggerDecision):
    phase = "recruit"

    def in_play(self, setup: Setup) -> bool:
        return super().in_play(setup) and Role.UNTRUSTWORTHY_SERVANT in setup.deck

    def prompt(self, board: Board, hand: Hand) -> RecruitPrompt:
        return RecruitPrompt(board.turn, board.others(hand.seat))

    def act(self, referee: Referee, seat: int, move: Recruit) -> None:
        found = referee.deal.roles[move.target] is Role.UNTRUSTWORTHY_SERVANT
        referee.announce(RecruitNamed(seat, move.target, found))
        if found:
            referee.tell(SideChanged(move.target, Side.EVIL))
            referee.tell(DaggerPassed(seat, move.target))
            referee.tell(DaggerPassed(move.target, move.target))
