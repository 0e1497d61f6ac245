"""The moments that mattered: where something was missed, thrown away, or given away."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Literal

from msgspec import Struct

from avalon.analysis.eyes import Eyes
from avalon.engine import Board, QuestEnded, Role, Side, TeamProposed, VotesShown
from avalon.engine.table import MAX_REJECTIONS

SHOWN = 3
# In percentage points. Less is noise.
_NOTABLE_RISE = 5

Kind = Literal[
    "knew_better", "rejected_fifth", "swing_vote", "merlin_exposed", "traitor_exposed", "framed"
]


class TurningPoint(Struct, frozen=True):
    """The message `moment.KIND`, about `seat` and the team that `leader` proposed for `quest`."""

    moment: int
    kind: Kind
    quest: int
    leader: int
    seat: int
    other: int | None = None
    before: int = 0
    after: int = 0


@dataclass
class _Proposal:
    made: TeamProposed
    is_fifth: bool
    # The moments just before it was made, once its votes were shown, and once it was all over.
    before: int
    voted: int = 0
    over: int = 0
    votes: VotesShown | None = None
    failed: bool = False

    def point(self, moment: int, kind: Kind, seat: int, **more: int) -> TurningPoint:
        return TurningPoint(moment, kind, self.made.quest, self.made.leader, seat, **more)


Weighed = tuple[float, TurningPoint]


def turning_points(
    board: Board, roles: Sequence[Role], onlooker: Eyes, seats: Sequence[Eyes]
) -> tuple[TurningPoint, ...]:
    """The weightiest, each of a different kind, in the order that they happened."""
    found: list[Weighed] = []
    for proposal in _voted_on(board):
        found += _missteps(proposal, roles, seats)
        found += _suspicions(proposal, roles, onlooker)
    best = {
        point.kind: (weight, point) for weight, point in sorted(found, key=lambda each: each[0])
    }
    chosen = sorted(best.values(), key=lambda each: -each[0])[:SHOWN]
    return tuple(sorted((point for _, point in chosen), key=lambda point: point.moment))


def merlins_worst_vote(board: Board, merlin: int, hunter: Eyes) -> TurningPoint | None:
    """The vote that most raised the chance, to the dagger's holder, of Merlin's being Merlin."""
    points = []
    for proposal in _voted_on(board):
        at = proposal.voted
        before, after = hunter.merlin[at - 1][merlin], hunter.merlin[at][merlin]
        points.append(proposal.point(at, "merlin_exposed", merlin, before=before, after=after))
    worst = max(points, key=lambda point: point.after - point.before, default=None)
    return worst if worst and worst.after - worst.before >= _NOTABLE_RISE else None


def _voted_on(board: Board) -> list[_Proposal]:
    proposals: list[_Proposal] = []
    rejections = 0
    for moment, event in enumerate(board.history, start=1):
        if isinstance(event, TeamProposed):
            proposals.append(_Proposal(event, rejections == MAX_REJECTIONS - 1, moment - 1))
        elif isinstance(event, VotesShown):
            proposals[-1].votes = event
            proposals[-1].voted = proposals[-1].over = moment
            rejections = 0 if event.approved else rejections + 1
        elif isinstance(event, QuestEnded):
            proposals[-1].failed, proposals[-1].over = event.result == "fail", moment
    return [proposal for proposal in proposals if proposal.votes]


def _missteps(
    proposal: _Proposal, roles: Sequence[Role], seats: Sequence[Eyes]
) -> Iterator[Weighed]:
    assert proposal.votes
    approvals, voted = proposal.votes.approvals, proposal.voted
    good = [seat for seat, role in enumerate(roles) if role.side is Side.GOOD]
    # Later mistakes leave less time to make up for them.
    lateness = proposal.made.quest

    if proposal.is_fifth:
        for seat in good:
            if seat not in approvals and not proposal.votes.approved:
                yield 200, proposal.point(voted, "rejected_fifth", seat)
        return
    for seat in (seat for seat in good if seat in approvals):
        evil = seats[seat].evil[proposal.before]
        known = [other for other in proposal.made.team if evil[other] == 100]
        # Merlin always knows, and must sometimes pretend not to.
        if known and (proposal.failed or roles[seat] is not Role.MERLIN):
            weight = (80 if proposal.failed else 30) + lateness
            yield weight, proposal.point(voted, "knew_better", seat, other=known[0])
        if proposal.failed and 2 * (len(approvals) - 1) <= len(roles):
            weight = 50 + lateness + (seat not in proposal.made.team)
            yield weight, proposal.point(voted, "swing_vote", seat)


def _suspicions(proposal: _Proposal, roles: Sequence[Role], onlooker: Eyes) -> Iterator[Weighed]:
    for seat, role in enumerate(roles):
        before, after = onlooker.evil[proposal.before][seat], onlooker.evil[proposal.over][seat]
        if after - before >= _NOTABLE_RISE:
            kind: Kind = "traitor_exposed" if role.side is Side.EVIL else "framed"
            point = proposal.point(proposal.over, kind, seat, before=before, after=after)
            yield after - before, point
