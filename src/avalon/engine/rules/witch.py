"""Role: once a game, the Witch may hide a quest's result until it decides the game."""

from collections.abc import Mapping

from avalon.engine.moves import ChoicePrompt, Chosen
from avalon.engine.roles import Role
from avalon.engine.rules.passed_tokens import ask_to_examine
from avalon.engine.rules.proposal import last_result
from avalon.engine.rules.quest import QuestEnded, RevealCards, outcome, with_result
from avalon.engine.state import Automatic, Decision, Referee
from avalon.engine.table import QUESTS, QUESTS_TO_WIN
from avalon.engine.view import Board, Event, Hand


class HideResult(Chosen, tag="hide_result"):
    """Let the quest's result be shown, or hide it."""


class HideResultPrompt(ChoicePrompt, tag="hide_result"):
    """Every seat is asked, so that no wait shows the Witch, but only she may hide it."""


class QuestHidden(Event, tag="quest_hidden"):
    """In place of `QuestEnded`, which comes late: when the game is decided."""

    quest: int
    team: tuple[int, ...]

    def show(self, board: Board) -> Board:
        return with_result(board, self.quest, "hidden")


class OfferToHide(Decision):
    phase = "hide_result"
    needs = ("witch",)
    names_who_moved = False

    def due(self, board: Board) -> bool:
        # The last quest always decides the game, so it would be shown at once.
        return "hidden" not in board.quests and board.round < len(QUESTS)

    def actors(self, board: Board) -> tuple[int, ...]:
        return tuple(range(board.players))

    def prompt(self, board: Board, hand: Hand) -> HideResultPrompt:
        choices = ("show", "hide") if hand.role is Role.WITCH else ("show",)
        return HideResultPrompt(board.turn, choices)

    def resolve(self, referee: Referee, moves: Mapping[int, HideResult]) -> None:
        if any(move.choice == "hide" for move in moves.values()):
            ended = referee.withheld = outcome(referee.board, referee.pile)
            referee.announce(QuestHidden(ended.quest, ended.team))
            referee.skip(RevealCards)


class ShowOnceDecided(Automatic):
    needs = ("witch",)

    def run(self, referee: Referee) -> None:
        if isinstance(referee.withheld, QuestEnded):
            results = [*referee.board.quests, referee.withheld.result]
            if QUESTS_TO_WIN in (results.count("success"), results.count("fail")):
                referee.disclose()


class CheckAfterHiding(Automatic):
    """The table is given a check in return for the result that it has lost."""

    once_a_round = True
    needs = ("witch",)

    def due(self, board: Board) -> bool:
        return last_result(board) == "hidden"

    def run(self, referee: Referee) -> None:
        ask_to_examine(referee, referee.board.leader, "witch")
