"""Find the public fact that did most to move a cover's belief, to give as a reason."""

from collections.abc import Iterator, Sequence

from avalon.bots.talk.cover import Cover
from avalon.engine import TalkReason
from avalon.engine.history import Proposal
from avalon.engine.table import MAX_REJECTIONS
from avalon.engine.talk import ReasonKind, phrases_in
from avalon.engine.talk.reasons import ABOUT_TALK, is_true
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
    # Before the first quest, that nothing is known could be said against any team.
    if not backs and any(board.quests):
        reasons += [each for seat in others for each in as_unknown(cover, seat)][:1]
    return reasons


def as_unknown(cover: Cover, seat: int) -> list[TalkReason]:
    """The reason that nothing is known of a seat, while it is untried and the game is young."""
    went = [each.team for each in cover.proposals if each.ended]
    fits = len(went) < 2 and not any(seat in team for team in went)
    return [TalkReason("unknown", seat)] if fits else []


def cites_hearsay(reason: TalkReason, speaker: int) -> bool:
    """Whether it rests on someone's opinion of a third player, and on no fact."""
    return reason.kind in ("accused", "vouched") and reason.other != speaker


def reasons_for_pick(cover: Cover, team: Sequence[int]) -> list[TalkReason]:
    """Why these members, and failing that, why not the most suspect of the others."""
    reasons = [each for each in reasons_on_team(cover, team, backs=True) if each.seat is not None]
    left_off = [seat for seat in cover.board.others(cover.seat) if seat not in team]
    suspect = max(left_off, key=cover.lean.__getitem__, default=None)
    if suspect is not None and cover.lean[suspect] > 0:
        reasons += reasons_about(cover, suspect, against=True)[:1]
    return reasons


def _from_moves(cover: Cover, seat: int) -> Iterator[Weighed]:
    """The effect of each team that went on a quest, named by the seat's part in it.

    Votes on the other teams count too, but no listener could see which way they point.
    """
    went = [(number, each) for number, each in enumerate(cover.proposals, start=1) if each.ended]
    failed = [each for _, each in went if each.ended and each.ended.result == "fail"]
    for number, proposal in went:
        is_member, has_failed = seat in proposal.team, proposal in failed
        since = proposal.voted_at if is_member else proposal.made_at - 1
        shift = float(cover.suspicion_at(proposal.over_at)[seat] - cover.suspicion_at(since)[seat])
        # Nobody is impressed by a good deed that came before a failed quest.
        if shift < 0 and any(seat in each.team and each.made_at > since for each in failed):
            continue
        if not is_member:
            if reason := _vote_on(proposal, number, seat, cover, has_failed, against=shift > 0):
                yield shift, reason
        elif has_failed == (shift > 0):
            kind: ReasonKind = "on_failed_quest" if has_failed else "on_successful_quest"
            yield shift, TalkReason(kind, seat, quest=proposal.quest)


def _vote_on(
    proposal: Proposal, number: int, seat: int, cover: Cover, has_failed: bool, against: bool
) -> TalkReason | None:
    """What a seat did about a team that went without it, if that plainly tells as it did."""
    backed = proposal.leader == seat or seat in (proposal.approvals or ())
    if (backed == has_failed) != against:
        return None
    if proposal.leader == seat:
        return TalkReason("proposed", seat, proposal=number)
    if proposal.approvals is None or proposal.rejections == MAX_REJECTIONS - 1:
        return None
    if against and backed == (cover.seat in proposal.approvals):
        # It voted the same way itself.
        return None
    if len(proposal.approvals) == cover.board.players:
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
    """The seat's own words, if it is plain why they tell against it."""
    if not against:
        return None
    if statement.kind in ("accuses", "reports_evil") and statement.seats == (cover.seat,):
        return TalkReason("accused", seat, other=cover.seat)
    if statement.kind in ("vouches", "reports_good"):
        [other] = statement.seats
        quests = (each.ended for each in cover.proposals if other in each.team)
        has_failed = any(each and each.result == "fail" for each in quests)
        is_plain = has_failed and cover.lean[other] >= 2 * OPINION_FROM
        return TalkReason("vouched", seat, other=other) if is_plain else None
    if statement.kind in ("confesses", "contests"):
        claims = (said for _, said in phrases_in([cover.board.history[statement.at]]) if said.role)
        return TalkReason("claimed", seat, role=next(claims).role)
    if statement.kind == "broke_word":
        number = sum(each.made_at <= statement.at for each in cover.proposals)
        return TalkReason("voted_against_word", seat, proposal=number)
    return None
