"""A board's history as entries for a ledger."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from avalon.engine import Board, QuestEnded, TeamProposed, VotesShown
from avalon.engine.rules.no_fifth_vote import VoteWaived
from avalon.engine.rules.plot.charge import VotedOpenly
from avalon.engine.rules.secret_votes import VotesCounted
from avalon.inference.ledger import Turn
from avalon.inference.reader import Reading

_UNSEEN_VOTE = 0.5


@dataclass(frozen=True)
class Proposed:
    # The fields of a Turn.
    turn: tuple[int, ...]
    team: tuple[int, ...]

    def enter(self, reading: Reading) -> None:
        reading.ledger.open(Turn(*np.array(self.turn)[:, None]))
        reading.propose(np.array([[seat in self.team for seat in range(reading.ledger.players)]]))


@dataclass(frozen=True)
class Voted:
    approvals: tuple[float, ...]

    def enter(self, reading: Reading) -> None:
        reading.vote(np.array([self.approvals], np.float32))


@dataclass(frozen=True)
class Played:
    fails: int

    def enter(self, reading: Reading) -> None:
        reading.play(np.array([True]), np.array([self.fails]))


Entry = Proposed | Voted | Played


def entries_of(board: Board) -> Iterator[tuple[int, Entry]]:
    """Each with its moment: the number of events up to and including it."""
    seats = range(board.players)
    rejections, results = 0, {"success": 0, "fail": 0}
    open_votes: dict[int, bool] = {}
    for moment, event in enumerate(board.history, start=1):
        match event:
            case TeamProposed(leader=leader, quest=quest, team=team):
                needed = board.fails_needed[quest - 1]
                turn = (leader, rejections, results["success"], results["fail"], needed, len(team))
                # Only a quest ends the count, because an approved team may yet be cancelled.
                rejections, open_votes = rejections + 1, {}
                yield moment, Proposed(turn, team)
            case VotesShown(approvals=approvals):
                yield moment, Voted(tuple(seat in approvals for seat in seats))
            case QuestEnded(result=result, fails=fails):
                rejections = 0
                results[result] += 1
                yield moment, Played(fails)
            case VotedOpenly(seat=seat, approve=approve):
                open_votes[seat] = approve
            case VotesCounted():
                yield moment, Voted(tuple(open_votes.get(seat, _UNSEEN_VOTE) for seat in seats))
            case VoteWaived():
                yield moment, Voted((True,) * board.players)
