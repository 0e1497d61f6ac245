"""Find the public fact that did most to move a cover's belief, to give as a reason."""

from collections.abc import Iterator, Sequence

from avalon.bots.learned.seat_features import public_odds
from avalon.bots.talk.cover import Cover
from avalon.engine import TalkReason
from avalon.engine.history import Proposal, proposals_of
from avalon.engine.table import MAX_REJECTIONS
from avalon.engine.talk import ReasonKind, phrases_in
from avalon.engine.talk.reasons import ABOUT_TALK, is_true
from avalon.inference.learned.belief_network import entries_of
from avalon.inference.statements import Statement

HUNCH = TalkReason("hunch")
# A fact that moved the chance of being evil by less than this is not worth citing.
_WORTH_CITING = 0.025
# How far a seat must lean, either way, for a bot to have an opinion of it.
OPINION_FROM = 0.08

# A reason, after how much it added to the chance that its seat is evil.
Weighed = tuple[float, TalkReason]


def reasons_about(cover: Cover, seat: int, against: bool) -> list[TalkReason]:
    """The true reasons for thinking a seat evil, or good, the weightiest first."""
    sign = 1 if against else -1
    weighed = [*_from_moves(cover, seat), *_from_talk(cover, seat)]
    weighed.sort(key=lambda each: -sign * each[0])
    telling = (reason for shift, reason in weighed if sign * shift >= _WORTH_CITING)
    # Only a reason that cites talk can be untrue, if the talk was an `agree` or a `disagree`.
    return [
        reason
        for reason in telling
        if reason.kind not in ABOUT_TALK or is_true(cover.board, cover.seat, reason)
    ]


def reasons_on_team(cover: Cover, team: Sequence[int], backs: bool) -> list[TalkReason]:
    """The reasons for backing or opposing the team in question, the weightiest first."""
    board, speaker = cover.board, cover.seat
    if backs and board.rejections == MAX_REJECTIONS - 1:
        return [TalkReason("fifth_team")]
    sign = -1 if backs else 1
    others = sorted(set(team) - {speaker}, key=lambda seat: -sign * cover.lean[seat])
    reasons = []
    for seat in others:
        if sign * cover.lean[seat] >= OPINION_FROM:
            reasons += reasons_about(cover, seat, against=not backs)[:2]
    if backs == (speaker in team):
        reasons.append(TalkReason("on_team" if backs else "not_on_team"))
    if not backs:
        tried = {seat for each in proposals_of(board) if each.ended for seat in each.team}
        reasons += [TalkReason("unknown", seat) for seat in others if seat not in tried][:1]
    return reasons


def reasons_for_pick(cover: Cover, team: Sequence[int]) -> list[TalkReason]:
    """Why these members, and failing that, why not the most suspect of the others."""
    reasons = [each for each in reasons_on_team(cover, team, backs=True) if each.seat is not None]
    left_off = [seat for seat in cover.board.others(cover.seat) if seat not in team]
    suspect = max(left_off, key=cover.lean.__getitem__, default=None)
    if suspect is not None and cover.lean[suspect] > 0:
        reasons += reasons_about(cover, suspect, against=True)[:1]
    return reasons


def _from_moves(cover: Cover, seat: int) -> Iterator[Weighed]:
    """Each proposal's effect, with its vote and its quest, named by the seat's part in it."""
    board, setup = cover.board, cover.board.setup
    moments = dict(entries_of(board))
    entries = tuple(moments.values())

    def suspicion(moment: int) -> float:
        state = cover.network.after(setup, entries[: sum(at <= moment for at in moments)])
        return float(cover.suspicion_from(public_odds(state))[seat])

    before = suspicion(0)
    for number, proposal in enumerate(proposals_of(board), start=1):
        after = suspicion(proposal.over_at or proposal.made_at)
        if reason := _part_in(proposal, number, seat, against=after > before, cover=cover):
            yield after - before, reason
        before = after


def _part_in(
    proposal: Proposal, number: int, seat: int, against: bool, cover: Cover
) -> TalkReason | None:
    """What the seat did about this team, if a listener could see why that tells as it does."""
    ended = proposal.ended
    if ended and seat in proposal.team:
        if against != (ended.result == "fail"):
            return None
        kind: ReasonKind = "on_failed_quest" if against else "on_successful_quest"
        return TalkReason(kind, seat, quest=proposal.quest)

    backed = proposal.leader == seat or seat in (proposal.approvals or ())
    if ended:
        looks_bad = ended.fewest_fails > 0
    else:
        # Of a team that never went, all that anyone can see is that it had a suspect on it.
        others = (cover.lean[member] for member in proposal.team if member != seat)
        looks_bad = max(others) >= 2 * OPINION_FROM
        if not (looks_bad and backed):
            return None
    if (backed == looks_bad) != against:
        return None
    if proposal.leader == seat:
        return TalkReason("proposed", seat, proposal=number)
    if proposal.approvals is None or proposal.rejections == MAX_REJECTIONS - 1:
        return None
    if against and backed == (cover.seat in proposal.approvals):
        # It voted the same way itself.
        return None
    return TalkReason("approved" if backed else "rejected", seat, proposal=number)


def _from_talk(cover: Cover, seat: int) -> Iterator[Weighed]:
    """Each statement's effect: how the belief would differ if it had not been made."""
    if seat in cover.own_reports:
        is_evil = cover.own_reports[seat]
        kind: ReasonKind = "reported_evil" if is_evil else "reported_good"
        yield (1 if is_evil else -1), TalkReason(kind, seat, other=cover.seat)
    if not cover.listens:
        return
    talk = cover.talk
    for statement, odds in zip(talk.statements.standing, talk.by_statement, strict=True):
        if statement.speaker == cover.seat or seat not in (statement.speaker, *statement.seats):
            continue
        shift = float(cover.suspicion[seat] - cover.suspicion_from(cover.odds - odds)[seat])
        cite = _said_by if statement.speaker == seat else _said_about
        if reason := cite(cover, statement, seat, against=shift > 0):
            yield shift, reason


def _said_about(cover: Cover, statement: Statement, seat: int, against: bool) -> TalkReason | None:
    """Another's word on the seat, cited only at face value: anything else sounds like nonsense."""
    match statement.kind, against:
        case "reports_evil", True:
            return TalkReason("reported_evil", seat, other=statement.speaker)
        case "reports_good", False:
            return TalkReason("reported_good", seat, other=statement.speaker)
        case "accuses", True if cover.lean[statement.speaker] < OPINION_FROM:
            return TalkReason("accused", statement.speaker, other=seat)
        case "vouches", False if cover.lean[statement.speaker] < OPINION_FROM:
            return TalkReason("vouched", statement.speaker, other=seat)
    return None


def _said_by(cover: Cover, statement: Statement, seat: int, against: bool) -> TalkReason | None:
    """The seat's own words, if it is plain why they tell for or against it."""
    if statement.kind in ("accuses", "reports_evil", "vouches", "reports_good"):
        [other] = statement.seats
        accuses, lean = statement.kind in ("accuses", "reports_evil"), cover.lean[other]
        was_wrong = accuses == (lean < 0)
        if abs(lean) < 2 * OPINION_FROM or was_wrong != against or not (accuses or against):
            return None
        return TalkReason("accused" if accuses else "vouched", seat, other=other)
    if against and statement.kind in ("confesses", "contests"):
        claims = (said for _, said in phrases_in([cover.board.history[statement.at]]) if said.role)
        return TalkReason("claimed", seat, role=next(claims).role)
    if against and statement.kind == "broke_word":
        number = sum(each.made_at <= statement.at for each in proposals_of(cover.board))
        return TalkReason("voted_against_word", seat, proposal=number)
    return None
