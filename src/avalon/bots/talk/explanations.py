"""Answer "why did you do that?"."""

from dataclasses import replace

from avalon.bots.talk.cover import Cover
from avalon.bots.talk.floor import STANCES, floated_team
from avalon.bots.talk.reasons import (
    HUNCH,
    OPINION_FROM,
    reasons_about,
    reasons_for_pick,
    reasons_on_team,
)
from avalon.bots.talk.speaker import Speaker
from avalon.engine import Said, TalkReason, frozen
from avalon.engine.history import proposals_of
from avalon.engine.talk import REPORTS, ReasonKind, phrases_in, team_in_question
from avalon.engine.talk.reasons import ABOUT_A_TEAM
from avalon.inference.statements import BACKS

_ABOUT_A_PROPOSAL = ("approved", "rejected", "proposed", "voted_against_word")


def explanation(speaker: Speaker, question: Said) -> Said:
    """Asked twice, it goes on to its next reason. When it has no more, it stands by the first."""
    reasons = [each for each in _reasons(speaker, question) if speaker.can_cite(each)]
    if not reasons:
        return _hunch(speaker, question.seat)
    return _with_its_conclusion(speaker, speaker.say("explain", (), reasons).reason or reasons[0])


def _hunch(speaker: Speaker, asker: int) -> Said:
    """With nothing to cite, a leader stands by one of its picks. Anyone else owns up to a guess."""
    seat, cover = speaker.seat, speaker.cover
    if _accusation_of(speaker, asker):
        return Said(seat, "explain", reason=HUNCH)
    _, team = floated_team(speaker.view, seat)
    if not team and cover.proposals and cover.proposals[-1].leader == seat:
        team = cover.proposals[-1].team
    picks = [each for each in team if each != seat and each not in speaker.accused]
    best = min(picks, key=cover.lean.__getitem__, default=None)
    if best is not None and cover.lean[best] < OPINION_FROM:
        return Said(seat, "trust", (best,), reason=HUNCH)
    return Said(seat, "unsure", reason=HUNCH)


def _rejection_of_theirs(speaker: Speaker, asker: int) -> int | None:
    """The last team voted on, if it was the asker's, and this is their first "why" since its no."""
    proposals = enumerate(speaker.cover.proposals, start=1)
    voted = [(number, each) for number, each in proposals if each.voted_at]
    if not voted:
        return None
    number, last = voted[-1]
    if last.leader != asker or last.approvals is None or speaker.seat in last.approvals:
        return None
    return number if _is_first_why(speaker, asker, since=last.voted_at) else None


def _accusation_of(speaker: Speaker, asker: int) -> Said | None:
    """Its accusation of the asker since the last vote, if this is their first "why" after it."""
    voted_at = max((each.voted_at for each in speaker.cover.proposals), default=0)
    for at, said in reversed(list(phrases_in(speaker.view.history[voted_at:]))):
        if said.seat == speaker.seat and said.phrase == "suspect" and asker in said.seats:
            return said if _is_first_why(speaker, asker, since=voted_at + at) else None
    return None


def _is_first_why(speaker: Speaker, asker: int, since: int) -> bool:
    lines = (said for _, said in phrases_in(speaker.view.history[since:]))
    question = asker, "why", (speaker.seat,)
    return sum((said.seat, said.phrase, said.seats) == question for said in lines) == 1


def _with_its_conclusion(speaker: Speaker, reason: TalkReason) -> Said:
    """Say what the reason leads to, if it still believes that. By itself it can be cryptic."""
    cover, view = speaker.cover, speaker.view
    for seat in (reason.seat, reason.other):
        if seat is not None and seat != speaker.seat and speaker.has_opinion_of(seat):
            against = cover.lean[seat] > 0
            if reason in reasons_about(cover, seat, against):
                return Said(speaker.seat, "suspect" if against else "trust", (seat,), reason=reason)
    word = cover.talk.statements.word_on(speaker.seat, view.team)
    if word and view.phase == "vote" and reason.proposal is None:
        backs = word.kind in BACKS
        if reason in reasons_on_team(cover, view.team, backs):
            return Said(speaker.seat, "for_team" if backs else "against_team", reason=reason)
    return Said(speaker.seat, "explain", reason=reason)


def _reasons(speaker: Speaker, question: Said) -> list[TalkReason]:
    seat, cited = speaker.seat, question.reason
    if cited and cited.seat == seat and cited.kind in _ABOUT_A_PROPOSAL and cited.proposal:
        return _for_vote(speaker, cited.proposal)

    if accusation := _accusation_of(speaker, question.seat):
        return _for_phrase(speaker, accusation) or []

    proposals = list(enumerate(proposals_of(speaker.view), start=1))
    acted_on = [number for number, each in proposals if each.voted_at or each.leader == seat]
    # A bare "why" means what it has just said. Otherwise, just after a vote it means that vote.
    between = _without_explanations(speaker.scene)
    is_after_a_vote = acted_on and speaker.view.phase not in ("vote", "assassinate")
    lines = between[-2:] if is_after_a_vote else between
    accusations = (each for each in between if each.phrase in ("suspect", "saw_evil"))
    at_the_asker = [each for each in accusations if question.seat in each.seats]
    has_accused_them = any(each.seat == seat for each in at_the_asker)
    if not has_accused_them and (rejected := _rejection_of_theirs(speaker, question.seat)):
        return _for_vote(speaker, rejected)
    for said in reversed([*_stances_since_the_vote(speaker), *at_the_asker, *lines]):
        if said.seat == seat and (reasons := _for_phrase(speaker, said)) is not None:
            return reasons
    if acted_on:
        return _for_vote(speaker, acted_on[-1])
    return []


def _stances_since_the_vote(speaker: Speaker) -> list[Said]:
    """Its words for or against a team, which still matter once that team has been proposed."""
    since = max((each.voted_at for each in speaker.cover.proposals), default=0)
    own = (
        said for _, said in phrases_in(speaker.view.history[since:]) if said.seat == speaker.seat
    )
    return [said for said in own if said.phrase in STANCES]


def _without_explanations(scene: list[Said]) -> list[Said]:
    """Leave out each "why" and its answer, so that asking again is about the same thing."""
    asked: set[int] = set()
    rest = []
    for said in scene:
        if said.phrase == "why":
            asked.update(said.seats)
        elif said.seat in asked:
            asked.remove(said.seat)
        else:
            rest.append(said)
    return rest


def _for_phrase(speaker: Speaker, said: Said) -> list[TalkReason] | None:
    """None if the phrase is not one that anyone would ask about."""
    cover = speaker.cover
    given = [said.reason] if said.reason and said.reason != HUNCH else []
    match said.phrase:
        case "suspect" | "trust" | "one_of" | "swap":
            about = said.seats[:1] if said.phrase == "swap" else said.seats
            against = said.phrase != "trust"
            return given + [each for seat in about for each in reasons_about(cover, seat, against)]
        case "for_team" | "against_team":
            team = team_in_question(speaker.view)
            return given + reasons_on_team(cover, team, backs=said.phrase == "for_team")
        case "team":
            _, team = floated_team(speaker.view, speaker.seat)
            return reasons_for_pick(cover, team or said.seats)
        case "disagree" if team := floated_team(speaker.view, speaker.seat)[1]:
            return [*given, *reasons_for_pick(cover, team)]
        case "claim" | "i_am_good" if speaker.view.phase != "assassinate":
            accusers = (each.seat for each in speaker.scene if speaker.seat in each.seats)
            accused = [TalkReason("accused", each, other=speaker.seat) for each in accusers]
            return [*accused, *given]
        case "agree" | "disagree" | "merlin" | "claim":
            return given or (None if said.phrase == "disagree" else [])
    if said.phrase in REPORTS:
        kind: ReasonKind = "reported_evil" if said.phrase == "saw_evil" else "reported_good"
        return [TalkReason(kind, said.seats[0], other=speaker.seat)]
    return None


def _for_vote(speaker: Speaker, number: int) -> list[TalkReason]:
    """The reasons as they stood when it voted, with no hindsight."""
    view, seat, now = speaker.view, speaker.seat, speaker.cover
    proposal = proposals_of(view)[number - 1]
    history = view.history[: proposal.voted_at - 1] if proposal.voted_at else view.history
    board = frozen.replace(
        now.board, history=history, team=proposal.team, rejections=proposal.rejections
    )
    then = Cover(board, seat, now.network, now.listens)
    is_hidden = proposal.approvals is None
    backed = proposal.leader == seat if is_hidden else seat in (proposal.approvals or ())
    if proposal.leader == seat and backed:
        return reasons_for_pick(then, proposal.team)
    if is_hidden:
        return []
    reasons = reasons_on_team(then, proposal.team, backed)
    return [
        replace(each, proposal=number) if each.kind in ABOUT_A_TEAM else each for each in reasons
    ]
