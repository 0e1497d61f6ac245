"""The end: every role and card is shown, and nothing moves again."""

from dataclasses import dataclass
from typing import Literal

from avalon.engine.frozen import replace, tag
from avalon.engine.roles import Role, Side
from avalon.engine.state import QuestCards, Referee
from avalon.engine.step import Automatic
from avalon.engine.view import Board, Event, Reason


@dataclass(frozen=True)
class GameEnded(Event):
    winner: Side
    reason: Reason
    roles: tuple[Role, ...]
    sides: tuple[Side, ...]
    dagger: int | None
    cards: tuple[QuestCards, ...]
    type: Literal["game_ended"] = tag("game_ended")

    def show(self, board: Board) -> Board:
        board = replace(board, phase="over", waiting=(), open_quests=())
        return replace(board, winner=self.winner, reason=self.reason)


def end_game(referee: Referee, winner: Side, reason: Reason) -> None:
    deal = referee.deal
    sides = tuple(hand.side for hand in referee.hands if hand.side)
    referee.announce(GameEnded(winner, reason, deal.roles, sides, deal.dagger, referee.cards))
    referee.go_to(())


class GoodPrevails(Automatic):
    """Reached when three quests have succeeded and evil has found no way out."""

    def run(self, referee: Referee) -> None:
        end_game(referee, Side.GOOD, "quests")
