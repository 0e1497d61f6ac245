"""The team plays its cards, and the number of fails is shown."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Literal

from avalon.engine.errors import IllegalMoveError
from avalon.engine.frozen import replace, tag
from avalon.engine.moves import Move, Prompt, check_boolean
from avalon.engine.powers import cards_allowed
from avalon.engine.roles import Side
from avalon.engine.rules.ending import end_game
from avalon.engine.state import QuestCards, Referee
from avalon.engine.step import Automatic, Decision
from avalon.engine.table import QUESTS, QUESTS_TO_WIN
from avalon.engine.view import Board, Event, Hand, Result, Secret

# The badge of a member whose card everyone is shown.
FACE_UP = "face_up"


@dataclass(frozen=True)
class Quest(Move):
    """Play a quest card."""

    success: bool
    type: Literal["quest"] = tag("quest")

    def __post_init__(self) -> None:
        check_boolean(self.success, "success")


_CARDS = {True: Quest(True), False: Quest(False)}


@dataclass(frozen=True)
class QuestPrompt(Prompt):
    id: int
    success: tuple[bool, ...]
    # Whether it is the seat's role, rather than being good, that leaves it only one card.
    bound: bool = False
    type: Literal["quest"] = tag("quest")

    def moves(self) -> list[Quest]:
        return [_CARDS[success] for success in self.success]

    def check(self, move: Quest) -> None:
        if move.success in self.success:
            return
        if not self.bound:
            raise IllegalMoveError("good_must_succeed", "A good player must play success.")
        if move.success:
            raise IllegalMoveError("role_must_fail", "This role must play fail.")
        raise IllegalMoveError("role_must_succeed", "This role must play success on this quest.")


@dataclass(frozen=True)
class CardPlayed(Secret):
    seat: int
    quest: int
    success: bool
    type: Literal["card_played"] = tag("card_played")


Peek = Literal["excalibur", "ambush", "trapper"]


@dataclass(frozen=True)
class CardSeen(Secret):
    """Another's card, or one's own, as it lay at that moment."""

    seat: int
    target: int
    quest: int
    success: bool
    by: Peek
    type: Literal["card_seen"] = tag("card_seen")


def peek(referee: Referee, seat: int, target: int, by: Peek) -> None:
    quest = referee.cards[-1].quest
    referee.tell(CardSeen(seat, target, quest, referee.pile[target], by))


def face_down(board: Board, but: int) -> tuple[int, ...]:
    """The members, bar one, whose cards the table has not been shown."""
    shown = board.badged(FACE_UP)
    return tuple(seat for seat in board.team if seat != but and seat not in shown)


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
        return replace(board.without_team(), quests=tuple(quests), open_quests=unplayed[:1])


class PlayCards(Decision):
    phase = "quest"
    # Only evil has a choice to think about, so a slow card would give evil away.
    names_who_moved = False

    def actors(self, board: Board) -> tuple[int, ...]:
        return board.team

    def prompt(self, board: Board, hand: Hand) -> QuestPrompt:
        assert hand.role and hand.side and board.quest
        cards = cards_allowed(hand.role, hand.side, board.quest, board.options)
        return QuestPrompt(board.turn, cards, bound=hand.side is Side.EVIL and len(cards) == 1)

    def resolve(self, referee: Referee, moves: Mapping[int, Quest]) -> None:
        quest = referee.board.quest
        assert quest is not None
        for seat, card in moves.items():
            referee.tell(CardPlayed(seat, quest, card.success))
        success = tuple(seat for seat, card in moves.items() if card.success)
        fail = tuple(seat for seat, card in moves.items() if not card.success)
        referee.cards += (QuestCards(quest, success, fail),)
        referee.pile = {seat: card.success for seat, card in moves.items()}


class RevealCards(Automatic):
    def run(self, referee: Referee) -> None:
        quest = referee.cards[-1].quest
        fails = list(referee.pile.values()).count(False)
        failed = fails >= referee.board.fails_needed[quest - 1]
        result: Result = "fail" if failed else "success"
        referee.announce(QuestEnded(quest, referee.board.team, fails, result))

        if referee.board.quests.count(result) < QUESTS_TO_WIN:
            referee.go_to(referee.plan.round)
        elif failed:
            end_game(referee, Side.EVIL, "quests")
        else:
            referee.go_to(referee.plan.finale)
