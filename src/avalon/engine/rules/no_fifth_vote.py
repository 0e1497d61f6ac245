"""House rule: a round's fifth team goes without a vote."""

from dataclasses import dataclass
from typing import Literal

from avalon.engine.frozen import tag
from avalon.engine.rules.vote import Voting, pass_crown
from avalon.engine.setup import Setup
from avalon.engine.state import Referee
from avalon.engine.step import Automatic
from avalon.engine.table import MAX_REJECTIONS
from avalon.engine.view import Board, Event


@dataclass(frozen=True)
class VoteWaived(Event):
    type: Literal["vote_waived"] = tag("vote_waived")


class WaiveVote(Automatic):
    def in_play(self, setup: Setup) -> bool:
        return setup.options.no_fifth_vote

    def due(self, board: Board) -> bool:
        return board.rejections == MAX_REJECTIONS - 1

    def run(self, referee: Referee) -> None:
        referee.announce(VoteWaived())
        referee.skip(Voting)
        pass_crown(referee)
