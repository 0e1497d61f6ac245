"""Everyone votes on the team, and the crown moves on."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Literal

from avalon.engine.frozen import replace, tag
from avalon.engine.moves import Move, Prompt, check_boolean
from avalon.engine.roles import Side
from avalon.engine.rules.ending import end_game
from avalon.engine.rules.night import LeaderCrowned
from avalon.engine.state import Referee
from avalon.engine.step import Decision
from avalon.engine.table import MAX_REJECTIONS
from avalon.engine.view import Board, Event, Hand


@dataclass(frozen=True)
class Vote(Move):
    approve: bool
    type: Literal["vote"] = tag("vote")

    def __post_init__(self) -> None:
        check_boolean(self.approve, "approve")


@dataclass(frozen=True)
class VotePrompt(Prompt):
    id: int
    approve: tuple[bool, ...] = (True, False)
    type: Literal["vote"] = tag("vote")

    def moves(self) -> list[Vote]:
        return [Vote(approve) for approve in self.approve]

    def check(self, move: Vote) -> None:
        """Either vote is always legal."""


@dataclass(frozen=True)
class VotesShown(Event):
    approvals: tuple[int, ...]
    approved: bool
    type: Literal["votes_shown"] = tag("votes_shown")

    def show(self, board: Board) -> Board:
        if self.approved:
            return replace(board, rejections=0)
        return replace(board, rejections=board.rejections + 1, quest=None, team=())


class VoteOnTeam(Decision):
    phase = "vote"

    def actors(self, board: Board) -> tuple[int, ...]:
        return tuple(range(board.players))

    def prompt(self, board: Board, hand: Hand) -> VotePrompt:
        return VotePrompt(board.turn)

    def resolve(self, referee: Referee, moves: Mapping[int, Vote]) -> None:
        players = referee.board.players
        approvals = tuple(seat for seat, vote in moves.items() if vote.approve)
        approved = 2 * len(approvals) > players
        referee.announce(VotesShown(approvals, approved))
        referee.announce(LeaderCrowned((referee.board.leader + 1) % players))
        if approved:
            return
        if referee.board.rejections == MAX_REJECTIONS:
            end_game(referee, Side.EVIL, "rejections")
        else:
            referee.go_to(tuple(step for step in referee.plan.round if not step.once_a_round))
