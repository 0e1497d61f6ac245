"""A game's turning points: mistakes, decisive uses of Excalibur, sudden rises in suspicion,
and the lie or the tip that swayed the table most."""

from collections.abc import Iterator, Sequence
from typing import Literal

from msgspec import Struct

from avalon.analysis.belief_timeline import BeliefTimeline
from avalon.analysis.hidden_info import Sides
from avalon.analysis.proposals import ReviewedProposal
from avalon.engine import Board, GameEnded, Role, Side
from avalon.engine.history import Proposal, proposals_of
from avalon.engine.rules.messengers import MessagesCounted
from avalon.engine.table import MAX_REJECTIONS
from avalon.engine.talk import phrases_in
from avalon.engine.traits import Card

SHOWN = 3
# A rise in suspicion of fewer percentage points than this is noise.
_NOTABLE_RISE = 5

Kind = Literal[
    "knew_better",
    "rejected_fifth",
    "cancelled_fifth",
    "swing_vote",
    "flip_failed",
    "flip_saved",
    "magic_failed",
    "magic_saved",
    "rogue_unwatched",
    "messages_failed",
    "messages_saved",
    "result_hidden",
    "deluded",
    "merlin_exposed",
    "traitor_exposed",
    "framed",
    "false_accusation",
    "false_vouching",
    "true_tip",
]

# By the speaker's side, the side of the player spoken of, and whether suspicion of that one rose.
_LINE_KINDS: dict[tuple[Side, Side, bool], Kind] = {
    (Side.EVIL, Side.GOOD, True): "false_accusation",
    (Side.EVIL, Side.EVIL, False): "false_vouching",
    (Side.GOOD, Side.EVIL, True): "true_tip",
}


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


# A turning point with its importance, by which the few to show are picked.
Scored = tuple[float, TurningPoint]


def turning_points(
    proposals: Sequence[ReviewedProposal],
    board: Board,
    roles: Sequence[Role],
    sides: Sequence[Sides],
    onlooker: BeliefTimeline,
    seats: Sequence[BeliefTimeline],
) -> tuple[TurningPoint, ...]:
    """The most important few moves, each of a different kind, and one line of talk, in order."""
    found: list[Scored] = []
    for proposal in proposals:
        sides_then = sides[proposal.made_at - 1]
        if proposal.rejections == MAX_REJECTIONS - 1:
            found += _fifth_team_lost(proposal, sides_then)
        else:
            found += _bad_approvals(proposal, roles, sides_then, seats)
        found += _decisive_flip(proposal, board)
        found += _decisive_magic(proposal, board)
        found += _decisive_messages(proposal, board)
        found += _rogue_let_through(proposal, board, roles)
        found += _hidden_or_deluded(proposal, board, roles)
        found += _suspicions(proposal, sides_then, onlooker)
    best = {
        point.kind: (weight, point) for weight, point in sorted(found, key=lambda each: each[0])
    }
    chosen = sorted(best.values(), key=lambda each: -each[0])[:SHOWN]
    lines = _swaying_lines(proposals, board, sides, onlooker)
    chosen += sorted(lines, key=lambda each: -each[0])[:1]
    return tuple(sorted((point for _, point in chosen), key=lambda point: point.moment))


def merlins_worst_vote(
    proposals: Sequence[Proposal], merlin: int, assassin: BeliefTimeline
) -> TurningPoint | None:
    """The vote that did most to give Merlin away to the dagger's holder."""
    points = []
    for proposal in proposals:
        if proposal.approvals is not None:
            at = proposal.voted_at
            before = assassin.merlin[proposal.first_vote_at - 1][merlin]
            after = assassin.merlin[at][merlin]
            points.append(
                _point(proposal, at, "merlin_exposed", merlin, before=before, after=after)
            )
    worst = max(points, key=lambda point: point.after - point.before, default=None)
    return worst if worst and worst.after - worst.before >= _NOTABLE_RISE else None


def _point(proposal: Proposal, moment: int, kind: Kind, seat: int, **more: int) -> TurningPoint:
    return TurningPoint(moment, kind, proposal.quest, proposal.leader, seat, **more)


def _fifth_team_lost(fifth: Proposal, sides: Sides) -> Iterator[Scored]:
    for seat in (seat for seat, side in enumerate(sides) if side is Side.GOOD):
        if seat == fifth.cancelled_by:
            yield 200, _point(fifth, fifth.over_at, "cancelled_fifth", seat)
        elif not fifth.approved and seat not in (fifth.approvals or ()):
            yield 200, _point(fifth, fifth.voted_at, "rejected_fifth", seat)


def _bad_approvals(
    proposal: Proposal, roles: Sequence[Role], sides: Sides, seats: Sequence[BeliefTimeline]
) -> Iterator[Scored]:
    approvals, team, voted = proposal.approvals or (), proposal.team, proposal.voted_at
    failed = proposal.ended is not None and proposal.ended.result == "fail"
    # A loyal team can fail by Excalibur alone, and then its voters were not wrong.
    betrayed = failed and any(sides[member] is Side.EVIL for member in team)
    # Later mistakes leave less time to make up for them.
    lateness = proposal.quest

    for seat in (seat for seat in approvals if sides[seat] is Side.GOOD):
        evil = seats[seat].evil[proposal.made_at - 1]
        known = [other for other in team if evil[other] == 100]
        # Merlin always knows, and must sometimes pretend not to.
        if known and (betrayed or not roles[seat].is_merlin):
            weight = (80 if betrayed else 30) + lateness
            yield weight, _point(proposal, voted, "knew_better", seat, other=known[0])
        if betrayed and 2 * (len(approvals) - 1) <= len(roles):
            weight = 50 + lateness + (seat not in team)
            yield weight, _point(proposal, voted, "swing_vote", seat)


def _decisive_flip(proposal: ReviewedProposal, board: Board) -> Iterator[Scored]:
    flip, ended = proposal.flip, proposal.ended
    if flip is None or flip.target is None or flip.target == proposal.trapped or ended is None:
        return
    needed = board.fails_needed[ended.quest - 1]
    if ended.fails == (needed if proposal.flipped_to_fail else needed - 1):
        kind: Kind = "flip_failed" if ended.result == "fail" else "flip_saved"
        point = _point(proposal, proposal.over_at, kind, flip.seat, other=flip.target)
        yield 90 + ended.quest, point


def _decisive_magic(proposal: ReviewedProposal, board: Board) -> Iterator[Scored]:
    ended, end = proposal.ended, board.history[-1]
    if ended is None or (ended.cards or ()).count(Card.MAGIC) != 1:
        return
    # Who played which card is known only once the game is over.
    for cards in end.cards if isinstance(end, GameEnded) else ():
        for special in (cards.special or ()) if cards.quest == ended.quest else ():
            if special.card is Card.MAGIC and special.seat not in proposal.tampered_with:
                kind: Kind = "magic_failed" if ended.result == "fail" else "magic_saved"
                yield 90 + ended.quest, _point(proposal, proposal.over_at, kind, special.seat)


def _decisive_messages(proposal: Proposal, board: Board) -> Iterator[Scored]:
    counted, ended = board.history[proposal.over_at - 2], proposal.ended
    if not isinstance(counted, MessagesCounted) or ended is None or ended.fails is None:
        return
    needed = board.fails_needed[ended.quest - 1]
    if (ended.fails >= needed) != (ended.fails + counted.fails_added >= needed):
        kind: Kind = "messages_failed" if ended.result == "fail" else "messages_saved"
        yield 100, _point(proposal, proposal.over_at, kind, proposal.leader)


def _rogue_let_through(proposal: Proposal, board: Board, roles: Sequence[Role]) -> Iterator[Scored]:
    if board.reason == "rogue" and proposal.made_at == proposals_of(board)[-1].made_at:
        [rogue] = board.latest(GameEnded).winners
        yield 150, _point(proposal, proposal.over_at, "rogue_unwatched", rogue)


def _hidden_or_deluded(proposal: Proposal, board: Board, roles: Sequence[Role]) -> Iterator[Scored]:
    if proposal.hidden:
        yield 70, _point(proposal, proposal.over_at, "result_hidden", roles.index(Role.WITCH))
    end = board.history[-1]
    for cards in end.cards if isinstance(end, GameEnded) and proposal.ended else ():
        for seat in cards.fail if cards.quest == proposal.quest else ():
            if roles[seat].traits.believes:
                yield 60, _point(proposal, proposal.over_at, "deluded", seat)


def _suspicions(proposal: Proposal, sides: Sides, onlooker: BeliefTimeline) -> Iterator[Scored]:
    for seat, side in enumerate(sides):
        before = onlooker.evil[proposal.made_at - 1][seat]
        after = onlooker.evil[proposal.over_at][seat]
        if after - before >= _NOTABLE_RISE:
            kind: Kind = "traitor_exposed" if side is Side.EVIL else "framed"
            point = _point(proposal, proposal.over_at, kind, seat, before=before, after=after)
            yield after - before, point


def _swaying_lines(
    proposals: Sequence[Proposal], board: Board, sides: Sequence[Sides], onlooker: BeliefTimeline
) -> Iterator[Scored]:
    """Evil's lies and good's true tips, weighed by how far each moved an onlooker's suspicion."""
    for at, said in phrases_in(board.history):
        # Talk is about the next team to be settled. After the last, no quest can be swayed.
        proposal = next((each for each in proposals if each.over_at > at), None)
        if proposal is None:
            return
        side = sides[at][said.seat]
        for other in set(said.seats) - {said.seat}:
            before, after = onlooker.evil[at][other], onlooker.evil[at + 1][other]
            kind = _LINE_KINDS.get((side, sides[at][other], after > before))
            if kind and abs(after - before) >= _NOTABLE_RISE:
                # Only the winners' words can be said to have turned the game.
                weight = abs(after - before) + 100 * (side is board.winner)
                more = {"other": other, "before": before, "after": after}
                yield weight, _point(proposal, at + 1, kind, said.seat, **more)
