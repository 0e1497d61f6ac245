"""The team plays its cards, and the number of fails is shown."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Literal

from avalon.engine.errors import IllegalMoveError
from avalon.engine.frozen import replace, tag
from avalon.engine.moves import Move, Prompt, check_boolean
from avalon.engine.roles import Side
from avalon.engine.rules.ending import end_game
from avalon.engine.state import QuestCards, Referee
from avalon.engine.step import Automatic, Decision
from avalon.engine.table import QUESTS, QUESTS_TO_WIN
from avalon.engine.view import Board, Event, Hand, Result, Secret


@dataclass(frozen=True)
class Quest(Move):
    """Play a quest card."""

    success: bool
    type: Literal["quest"] = tag("quest")

    def __post_init__(self) -> None:
        check_boolean(self.success, "success")


@dataclass(frozen=True)
class QuestPrompt(Prompt):
    id: int
    success: tuple[bool, ...]
    type: Literal["quest"] = tag("quest")

    def moves(self) -> list[Quest]:
        return [Quest(success) for success in self.success]

    def check(self, move: Quest) -> None:
        if move.success not in self.success:
            raise IllegalMoveError("good_must_succeed", "A good player must play success.")


@dataclass(frozen=True)
class CardPlayed(Secret):
    seat: int
    quest: int
    success: bool
    type: Literal["card_played"] = tag("card_played")


@dataclass(frozen=True)
class QuestEnded(Event):
    quest: int
    team: tuple[int, ...]
    fails: int
    result: Result
    type: Literal["quest_ended"] = tag("quest_ended")

    def show(self, board: Board) -> Board:
        quests = list(board.quests)
        quests[self.quest - 1] = self.result
        unplayed = tuple(quest for quest in QUESTS if quests[quest - 1] is None)
        return replace(board, quests=tuple(quests), open_quests=unplayed[:1], quest=None, team=())


class PlayCards(Decision):
    phase = "quest"
    # Only evil has a choice to think about, so a slow card would give evil away.
    names_who_moved = False

    def actors(self, board: Board) -> tuple[int, ...]:
        return board.team

    def prompt(self, board: Board, hand: Hand) -> QuestPrompt:
        return QuestPrompt(board.turn, (True, False) if hand.side is Side.EVIL else (True,))

    def resolve(self, referee: Referee, moves: Mapping[int, Quest]) -> None:
        quest = referee.board.quest
        assert quest is not None
        for seat, card in moves.items():
            referee.tell(CardPlayed(seat, quest, card.success))
        success = tuple(seat for seat, card in moves.items() if card.success)
        fail = tuple(seat for seat, card in moves.items() if not card.success)
        referee.cards += (QuestCards(quest, success, fail),)


class RevealCards(Automatic):
    def run(self, referee: Referee) -> None:
        cards = referee.cards[-1]
        fails = len(cards.fail)
        failed = fails >= referee.board.fails_needed[cards.quest - 1]
        result: Result = "fail" if failed else "success"
        referee.announce(QuestEnded(cards.quest, referee.board.team, fails, result))

        if referee.board.quests.count(result) < QUESTS_TO_WIN:
            referee.go_to(referee.plan.round)
        elif failed:
            end_game(referee, Side.EVIL, "quests")
        else:
            referee.go_to(referee.plan.finale)
