"""After three successes, evil has one try at naming Merlin."""

from abc import ABC
from dataclasses import dataclass
from itertools import combinations
from typing import Literal

from avalon.engine.errors import IllegalMoveError
from avalon.engine.frozen import tag
from avalon.engine.moves import Targeted, TargetPrompt, whole_number
from avalon.engine.roles import Role, Side
from avalon.engine.rules.ending import end_game
from avalon.engine.setup import Setup
from avalon.engine.state import Referee
from avalon.engine.step import Automatic, Solo
from avalon.engine.view import Board, Event, Hand

DAGGER = "dagger"


@dataclass(frozen=True)
class Assassinate(Targeted):
    """Name `target` as Merlin; or, where the prompt takes `pairs`, name two players instead."""

    partner: int | None = None
    type: Literal["assassinate"] = tag("assassinate")

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.partner is not None:
            target, partner = sorted([self.target, whole_number(self.partner, "partner")])
            object.__setattr__(self, "target", target)
            object.__setattr__(self, "partner", partner)


@dataclass(frozen=True)
class AssassinatePrompt(TargetPrompt):
    pairs: bool = False
    type: Literal["assassinate"] = tag("assassinate")
    move = Assassinate

    def moves(self) -> list[Targeted]:
        pairs = combinations(self.targets, 2) if self.pairs else ()
        return [*super().moves(), *(Assassinate(*pair) for pair in pairs)]

    def check(self, move: Targeted) -> None:
        super().check(move)
        if move not in self.moves():
            message = "The dagger cannot name these two players together."
            raise IllegalMoveError("wrong_pair", message)


@dataclass(frozen=True)
class DaggerShown(Event):
    seat: int
    type: Literal["dagger_shown"] = tag("dagger_shown")

    def show(self, board: Board) -> Board:
        return board.with_token(DAGGER, self.seat)


@dataclass(frozen=True)
class DaggerUsed(Event):
    seat: int
    target: int
    partner: int | None = None
    type: Literal["dagger_used"] = tag("dagger_used")


class ShowDagger(Automatic):
    def in_play(self, setup: Setup) -> bool:
        return Role.MERLIN in setup.deck

    def run(self, referee: Referee) -> None:
        assert referee.deal.dagger is not None
        referee.announce(DaggerShown(referee.deal.dagger))


class DaggerDecision(Solo, ABC):
    """A decision for whoever holds the dagger now."""

    def in_play(self, setup: Setup) -> bool:
        return Role.MERLIN in setup.deck

    def actor(self, board: Board) -> int:
        holder = board.holder(DAGGER)
        assert holder is not None
        return holder


class NameMerlin(DaggerDecision):
    phase = "assassinate"

    def prompt(self, board: Board, hand: Hand) -> AssassinatePrompt:
        # Evil seats too: leaving them out would show Oberon to the assassin.
        return AssassinatePrompt(board.turn, board.others(hand.seat))

    def act(self, referee: Referee, seat: int, move: Assassinate) -> None:
        referee.announce(DaggerUsed(seat, move.target, move.partner))
        if self.hits(referee.deal.roles, move):
            end_game(referee, Side.EVIL, "assassination")

    def hits(self, roles: tuple[Role, ...], move: Assassinate) -> bool:
        return roles[move.target] is Role.MERLIN
