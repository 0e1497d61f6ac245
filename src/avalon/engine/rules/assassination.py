"""After three successes, evil has one try at naming Merlin."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Literal

from avalon.engine.frozen import tag
from avalon.engine.moves import Targeted, TargetPrompt
from avalon.engine.roles import Role, Side
from avalon.engine.rules.ending import end_game
from avalon.engine.setup import Setup
from avalon.engine.state import Referee
from avalon.engine.step import Automatic, Decision
from avalon.engine.view import Board, Event, Hand

DAGGER = "dagger"


@dataclass(frozen=True)
class Assassinate(Targeted):
    type: Literal["assassinate"] = tag("assassinate")


@dataclass(frozen=True)
class AssassinatePrompt(TargetPrompt):
    type: Literal["assassinate"] = tag("assassinate")

    def moves(self) -> list[Assassinate]:
        return [Assassinate(target) for target in self.targets]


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
    type: Literal["dagger_used"] = tag("dagger_used")


class ShowDagger(Automatic):
    def in_play(self, setup: Setup) -> bool:
        return Role.MERLIN in setup.deck

    def run(self, referee: Referee) -> None:
        assert referee.deal.dagger is not None
        referee.announce(DaggerShown(referee.deal.dagger))


class NameMerlin(Decision):
    phase = "assassinate"

    def in_play(self, setup: Setup) -> bool:
        return Role.MERLIN in setup.deck

    def actors(self, board: Board) -> tuple[int, ...]:
        holder = board.holder(DAGGER)
        assert holder is not None
        return (holder,)

    def prompt(self, board: Board, hand: Hand) -> AssassinatePrompt:
        # Evil seats too: leaving them out would show Oberon to the assassin.
        others = tuple(seat for seat in range(board.players) if seat != hand.seat)
        return AssassinatePrompt(board.turn, others)

    def resolve(self, referee: Referee, moves: Mapping[int, Assassinate]) -> None:
        [(seat, move)] = moves.items()
        referee.announce(DaggerUsed(seat, move.target))
        if referee.deal.roles[move.target] is Role.MERLIN:
            end_game(referee, Side.EVIL, "assassination")
