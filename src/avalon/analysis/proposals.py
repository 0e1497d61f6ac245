"""A game's proposals, with the secrets that a review can add to them."""

from collections.abc import Sequence
from dataclasses import dataclass

from avalon.analysis.hidden_info import PrivateObservation
from avalon.engine import Board
from avalon.engine.history import Proposal, proposals_of


@dataclass
class ReviewedProposal(Proposal):
    """Its `approvals` are filled in even where the votes were secret."""

    # Whether Excalibur turned a success into a fail, rather than a fail into a success.
    flipped_to_fail: bool = False

    @property
    def tampered_with(self) -> tuple[int | None, ...]:
        """The seats whose cards did not count as they were played."""
        return self.trapped, self.flip.target if self.flip else None


def settled_proposals(
    board: Board, observations: Sequence[PrivateObservation]
) -> list[ReviewedProposal]:
    """The proposals that were voted on, or went without a vote."""
    settled = [ReviewedProposal(**vars(each)) for each in proposals_of(board) if each.voted_at]
    seen = {(each.moment, each.seat): each.what for each in observations}
    for proposal in settled:
        if proposal.approvals is None and not proposal.waived:
            votes = [seen.get((proposal.voted_at, seat)) for seat in range(board.players)]
            proposal.approvals = tuple(seat for seat, vote in enumerate(votes) if vote == "approve")
        if proposal.flip:
            proposal.flipped_to_fail = seen[proposal.flipped_at, proposal.flip.seat] == "success"
    return settled
