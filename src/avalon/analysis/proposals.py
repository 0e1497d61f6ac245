"""A game's proposals, each with what came of it and when."""

from collections.abc import Sequence
from dataclasses import dataclass

from avalon.analysis.hindsight import Glimpse
from avalon.engine import Board, QuestEnded, TeamProposed, VotesShown
from avalon.engine.rules.excalibur import ExcaliburUsed
from avalon.engine.rules.no_fifth_vote import VoteWaived
from avalon.engine.rules.plot.charge import VotedOpenly
from avalon.engine.rules.plot.held import PlotPlayed
from avalon.engine.rules.secret_votes import VotesCounted
from avalon.engine.rules.trapper import CardTrapped
from avalon.engine.table import MAX_REJECTIONS


@dataclass(frozen=True)
class Flip:
    """`seat` used Excalibur on `target`, whose card lay in the end as a fail, or as a success."""

    seat: int
    target: int
    to_fail: bool


@dataclass
class Proposal:
    made: TeamProposed
    is_fifth: bool
    # The moments just before it was made, just before its first vote was shown, once its last
    # was, and once it was all over.
    before: int
    voting: int = 0
    voted: int = 0
    over: int = 0
    # None where the vote was waived.
    approvals: tuple[int, ...] | None = None
    approved: bool = False
    cancelled_by: int | None = None
    # Only a flip whose card was counted.
    flip: Flip | None = None
    ended: QuestEnded | None = None


def settled_proposals(board: Board, glimpses: Sequence[Glimpse]) -> list[Proposal]:
    """Those that were voted on, or went without a vote. The glimpses fill in what was secret."""
    proposals: list[Proposal] = []
    this_round = 0
    for moment, event in enumerate(board.history, start=1):
        if isinstance(event, TeamProposed):
            this_round += 1
            proposals.append(Proposal(event, this_round == MAX_REJECTIONS, moment - 1))
        if not proposals:
            continue
        last = proposals[-1]
        seen = {each.seat: each.what for each in glimpses if each.moment == moment}
        match event:
            case VotedOpenly():
                last.voting = last.voting or moment - 1
            case VotesShown(approvals, approved):
                _settle(last, moment, approvals, approved)
            case VotesCounted(approved=approved):
                approvals = tuple(seat for seat, vote in seen.items() if vote == "approve")
                _settle(last, moment, approvals, approved)
            case VoteWaived():
                _settle(last, moment, None, approved=True)
            case PlotPlayed(seat, "king_returns"):
                last.cancelled_by, last.over = seat, moment
            case ExcaliburUsed(seat, int(target)):
                last.flip = Flip(seat, target, to_fail=seen[seat] == "success")
            case CardTrapped(target=target) if last.flip and last.flip.target == target:
                last.flip = None
            case QuestEnded():
                last.ended, last.over, this_round = event, moment, 0
    return [proposal for proposal in proposals if proposal.voted]


def _settle(
    proposal: Proposal, moment: int, approvals: tuple[int, ...] | None, approved: bool
) -> None:
    proposal.approvals, proposal.approved = approvals, approved
    proposal.voting = proposal.voting or moment - 1
    proposal.voted = proposal.over = moment
