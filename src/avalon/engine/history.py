"""A game's history, grouped by proposal.

A moment is a number of events: moment 0 is the night, and moment N is just after the Nth event.
"""

from dataclasses import dataclass, field

from avalon.engine.rules.excalibur import ExcaliburUsed
from avalon.engine.rules.no_fifth_vote import VoteWaived
from avalon.engine.rules.plot.charge import VotedOpenly
from avalon.engine.rules.plot.held import PlotPlayed
from avalon.engine.rules.proposal import TeamProposed
from avalon.engine.rules.quest import QuestEnded
from avalon.engine.rules.secret_votes import VotesCounted
from avalon.engine.rules.trapper import CardTrapped
from avalon.engine.rules.vote import VotesShown
from avalon.engine.rules.witch import QuestHidden
from avalon.engine.view import Board, Event


@dataclass
class Proposal:
    """A proposed team, and what has publicly come of it so far."""

    leader: int
    quest: int
    team: tuple[int, ...]
    # The round's rejections, and the quests' results, when it was made.
    rejections: int
    successes: int
    failures: int
    # The moments of the proposal, its first vote shown, its last, and its end; 0 if yet to come.
    made_at: int
    first_vote_at: int = 0
    voted_at: int = 0
    over_at: int = 0

    open_votes: dict[int, bool] = field(default_factory=dict)
    # None unless the votes were shown by name.
    approvals: tuple[int, ...] | None = None
    approved: bool = False
    waived: bool = False
    cancelled_by: int | None = None
    flip: ExcaliburUsed | None = None
    flipped_at: int = 0
    trapped: int | None = None
    # If the Witch hid the result, `ended` is set only once it is shown, long after `over_at`.
    hidden: bool = False
    ended: QuestEnded | None = None

    @property
    def is_open(self) -> bool:
        """Whether the team is still on the table, or away on its quest."""
        is_rejected = self.voted_at and not self.approved
        return not (is_rejected or self.hidden or self.ended or self.cancelled_by is not None)

    def _add(self, event: Event, moment: int) -> None:
        match event:
            case VotesShown() | VotesCounted() | VoteWaived():
                self.approvals = event.approvals if isinstance(event, VotesShown) else None
                self.approved = isinstance(event, VoteWaived) or event.approved
                self.waived = isinstance(event, VoteWaived)
                self.first_vote_at = self.first_vote_at or moment
                self.voted_at = self.over_at = moment
            case QuestEnded():
                self.ended, self.over_at = event, moment
            case QuestHidden():
                self.hidden, self.over_at = True, moment
            case VotedOpenly(seat, approve):
                self.open_votes[seat] = approve
                self.first_vote_at = self.first_vote_at or moment
            case PlotPlayed(seat, "king_returns"):
                self.cancelled_by, self.over_at = seat, moment
            case ExcaliburUsed(target=int()):
                self.flip, self.flipped_at = event, moment
            case CardTrapped(target=target):
                self.trapped = target


def proposals_of(board: Board) -> list[Proposal]:
    proposals: list[Proposal] = []
    rejections = successes = failures = 0
    for moment, event in enumerate(board.history, start=1):
        if isinstance(event, TeamProposed):
            counts = rejections, successes, failures
            proposals.append(Proposal(event.leader, event.quest, event.team, *counts, moment))
            rejections += 1
        elif isinstance(event, QuestEnded) and (hidden := _hidden_for(event.quest, proposals)):
            hidden.ended = event
        elif proposals:
            proposals[-1]._add(event, moment)
        if isinstance(event, QuestHidden):
            rejections = 0
        if isinstance(event, QuestEnded):
            rejections = 0
            successes += event.result == "success"
            failures += event.result == "fail"
    return proposals


def _hidden_for(quest: int, proposals: list[Proposal]) -> Proposal | None:
    return next((each for each in proposals if each.hidden and each.quest == quest), None)
