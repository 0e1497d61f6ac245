"""The end: every role and card is shown, and nothing moves again."""

from avalon.engine.frozen import replace
from avalon.engine.roles import Role
from avalon.engine.state import Automatic, QuestCards, Referee
from avalon.engine.traits import Side
from avalon.engine.view import Board, Event, Reason


class GameEnded(Event, tag="game_ended"):
    winner: Side
    reason: Reason
    roles: tuple[Role, ...]
    sides: tuple[Side, ...]
    dagger: int | None
    cards: tuple[QuestCards, ...]

    @property
    def winners(self) -> tuple[int, ...]:
        """The seats that won. Use this rather than compare sides, so that a rule can narrow it."""
        return tuple(seat for seat, side in enumerate(self.sides) if side is self.winner)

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
