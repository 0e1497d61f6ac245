"""Option: teams are one larger, and their leader looks at one card and sets it aside."""

from dataclasses import dataclass
from typing import Literal

from avalon.engine.frozen import replace, tag
from avalon.engine.moves import Targeted, TargetPrompt
from avalon.engine.rules.proposal import acting_leader
from avalon.engine.rules.quest import peek
from avalon.engine.setup import Setup
from avalon.engine.state import Referee
from avalon.engine.step import Automatic, Solo
from avalon.engine.view import Board, Event, Hand


@dataclass(frozen=True)
class Trap(Targeted):
    type: Literal["trap"] = tag("trap")


@dataclass(frozen=True)
class TrapPrompt(TargetPrompt):
    type: Literal["trap"] = tag("trap")
    move = Trap


@dataclass(frozen=True)
class TeamsEnlarged(Event):
    type: Literal["teams_enlarged"] = tag("teams_enlarged")
    kept = False

    def show(self, board: Board) -> Board:
        return replace(board, team_sizes=tuple(size + 1 for size in board.team_sizes))


@dataclass(frozen=True)
class CardTrapped(Event):
    seat: int
    target: int
    type: Literal["card_trapped"] = tag("card_trapped")


class EnlargeTeams(Automatic):
    def in_play(self, setup: Setup) -> bool:
        return setup.options.trapper

    def run(self, referee: Referee) -> None:
        referee.announce(TeamsEnlarged())


class SetTrap(Solo):
    phase = "trap"

    def in_play(self, setup: Setup) -> bool:
        return setup.options.trapper

    def actor(self, board: Board) -> int:
        return acting_leader(board)

    def prompt(self, board: Board, hand: Hand) -> TrapPrompt:
        return TrapPrompt(board.turn, board.team)

    def act(self, referee: Referee, seat: int, move: Trap) -> None:
        referee.announce(CardTrapped(seat, move.target))
        peek(referee, seat, move.target, "trapper")
        referee.pile = {owner: card for owner, card in referee.pile.items() if owner != move.target}
