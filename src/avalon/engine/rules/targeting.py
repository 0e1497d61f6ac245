"""Option: the leader also picks which quest the team is for."""

from dataclasses import dataclass
from typing import Literal

from avalon.engine.frozen import replace, tag
from avalon.engine.setup import Setup
from avalon.engine.state import Referee
from avalon.engine.step import Automatic
from avalon.engine.table import QUESTS
from avalon.engine.view import Board, Event

SUCCESSES_BEFORE_LAST_QUEST = 2


@dataclass(frozen=True)
class QuestsOpened(Event):
    quests: tuple[int, ...]
    type: Literal["quests_opened"] = tag("quests_opened")
    kept = False

    def show(self, board: Board) -> Board:
        return replace(board, open_quests=self.quests)


class OpenTargets(Automatic):
    once_a_round = True

    def in_play(self, setup: Setup) -> bool:
        return setup.options.targeting

    def run(self, referee: Referee) -> None:
        results = referee.board.quests
        last_is_open = results.count("success") >= SUCCESSES_BEFORE_LAST_QUEST
        reachable = QUESTS if last_is_open else QUESTS[:-1]
        unplayed = tuple(quest for quest in reachable if results[quest - 1] is None)
        referee.announce(QuestsOpened(unplayed))
