"""The team plays its cards, and the number of fails is shown."""

from collections.abc import Mapping
from typing import Literal

from avalon.engine.errors import IllegalMoveError
from avalon.engine.frozen import replace
from avalon.engine.moves import Move, Prompt, check_boolean
from avalon.engine.powers import cards_allowed
from avalon.engine.rules.ending import end_game
from avalon.engine.state import Automatic, Decision, QuestCards, Referee
from avalon.engine.table import QUESTS, QUESTS_TO_WIN
from avalon.engine.traits import FAIL, SUCCESS, Card, Side
from avalon.engine.view import Board, Event, Hand, Result, Secret

# The badge of a member whose card everyone is shown.
FACE_UP = "face_up"


class Quest(Move, tag="quest"):
    """Play a quest card."""

    success: bool

    def __post_init__(self) -> None:
        check_boolean(self.success, "success")


_MOVES = {True: Quest(True), False: Quest(False)}


def card_of(move: Quest) -> Card:
    return SUCCESS if move.success else FAIL


class QuestPrompt(Prompt, tag="quest"):
    id: int
    success: tuple[bool, ...]
    # Whether it is the seat's role, rather than being good, that leaves it only one card.
    bound: bool = False

    def moves(self) -> list[Quest]:
        return [_MOVES[success] for success in self.success]

    def check(self, move: Quest) -> None:
        if move.success in self.success:
            return
        if not self.bound:
            raise IllegalMoveError("good_must_succeed", "A good player must play success.")
        if move.success:
            raise IllegalMoveError("role_must_fail", "This role must play fail.")
        raise IllegalMoveError("role_must_succeed", "This role must play success on this quest.")


class CardPlayed(Secret, tag="card_played"):
    seat: int
    quest: int
    success: bool


Peek = Literal["excalibur", "ambush", "trapper"]


class CardSeen(Secret, tag="card_seen"):
    """A look at `target`'s card, as it lay at that moment."""

    seat: int
    target: int
    quest: int
    success: bool
    by: Peek


def peek(referee: Referee, seat: int, target: int, by: Peek) -> None:
    quest = referee.cards[-1].quest
    referee.tell(CardSeen(seat, target, quest, referee.pile[target].success, by))


def face_down(board: Board, but: int) -> tuple[int, ...]:
    """The team's members, except `but`, whose cards the table has not been shown."""
    shown = board.badged(FACE_UP)
    return tuple(seat for seat in board.team if seat != but and seat not in shown)


class QuestEnded(Event, tag="quest_ended"):
    quest: int
    team: tuple[int, ...]
    # None only in a record whose source does not give the count.
    fails: int | None
    result: Result

    @property
    def fewest_fails(self) -> int:
        """The count of fails or, where that is unknown, 1 for a failed quest and otherwise 0."""
        return int(self.result == "fail") if self.fails is None else self.fails

    def possible_fails(self, board: Board) -> range:
        if self.fails is not None:
            return range(self.fails, self.fails + 1)
        needed = board.fails_needed[self.quest - 1]
        return range(needed, len(self.team) + 1) if self.result == "fail" else range(needed)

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
        bound = hand.side is Side.EVIL and len(cards) == 1
        return QuestPrompt(board.turn, tuple(card.success for card in cards), bound)

    def resolve(self, referee: Referee, moves: Mapping[int, Quest]) -> None:
        quest = referee.board.quest
        assert quest is not None
        for seat, card in moves.items():
            referee.tell(CardPlayed(seat, quest, card.success))
        success = tuple(seat for seat, card in moves.items() if card.success)
        fail = tuple(seat for seat, card in moves.items() if not card.success)
        referee.cards += (QuestCards(quest, success, fail),)
        referee.pile = {seat: card_of(move) for seat, move in moves.items()}


class RevealCards(Automatic):
    def run(self, referee: Referee) -> None:
        quest = referee.cards[-1].quest
        fails = sum(not card.success for card in referee.pile.values())
        failed = fails >= referee.board.fails_needed[quest - 1]
        result: Result = "fail" if failed else "success"
        referee.announce(QuestEnded(quest, referee.board.team, fails, result))


class EndRound(Automatic):
    """A rule that ends the game on a quest's result in some other way goes just before this."""

    def run(self, referee: Referee) -> None:
        results = referee.board.quests
        if results.count("fail") == QUESTS_TO_WIN:
            end_game(referee, Side.EVIL, "quests")
        elif results.count("success") == QUESTS_TO_WIN:
            referee.go_to(referee.plan.finale)
        else:
            referee.go_to(referee.plan.round)
