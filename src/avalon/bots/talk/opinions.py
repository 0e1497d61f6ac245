"""Say whom it suspects and trusts: unasked, in its own defence, or in response to an opinion."""

from collections.abc import Iterator
from itertools import takewhile

from avalon.bots.talk.reasons import HUNCH, OPINION_FROM, as_unknown, reasons_about
from avalon.bots.talk.speaker import Speaker
from avalon.engine import Phrase, Said, TalkReason
from avalon.engine.history import proposals_of
from avalon.engine.table import MAX_REJECTIONS, QUESTS_TO_WIN

# Something that it could say, after its log odds. A missing reason is found if it is chosen.
Options = Iterator[tuple[float, Said]]

# The log odds of lines that are said only for want of anything better.
_FILLER = -3.0
_ONLY_A_HUNCH = -2.5
_LAST_RESORT = -30.0


def fresh_opinion(speaker: Speaker) -> Said:
    return _choose(speaker, *_opinions(speaker), *_fillers(speaker))


def on_result(speaker: Speaker) -> Said:
    return _choose(speaker, *_opinions(speaker), *_on_last_quest(speaker), *_fillers(speaker))


def prime_suspect(speaker: Speaker) -> Said:
    """The answer to "whom do you suspect?". Asked again, it gives the same one."""
    suspects = [seat for seat in speaker.others if speaker.cover.lean[seat] >= OPINION_FROM / 2]
    if not suspects:
        return speaker.say("unsure")
    accused = [said.seats[0] for said in speaker.own_phrases if said.phrase == "suspect"]
    most = max(speaker.cover.lean[seat] for seat in suspects)
    if accused and speaker.cover.lean[accused[-1]] > max(most - OPINION_FROM, 0):
        return speaker.opinion_of(accused[-1])
    near_the_top = [seat for seat in suspects if speaker.cover.lean[seat] > most - 2 * OPINION_FROM]
    return speaker.opinion_of(speaker.draw([(speaker.wish_to_blame(s), s) for s in near_the_top]))


def good_service(speaker: Speaker) -> list[TalkReason]:
    """The quests that have gone well with it on them since one last failed, the latest first."""
    seat, quests = speaker.seat, (each.ended for each in reversed(speaker.cover.proposals))
    own = (each for each in quests if each and seat in each.team)
    clean = takewhile(lambda each: each.result == "success", own)
    return [TalkReason("on_successful_quest", seat, quest=each.quest) for each in clean]


def defence(speaker: Speaker, accusation: Said) -> Said:
    seat, accuser, temperament = speaker.seat, accusation.seat, speaker.cue.temperament
    if accusation.phrase == "saw_evil":
        return speaker.say("suspect", [accuser], [TalkReason("accused", accuser, other=seat)])

    proposals = proposals_of(speaker.view)
    quests = [each.ended for each in proposals if each.ended and seat in each.team]
    served_well = good_service(speaker)
    options = [(0.0, speaker.say("disagree", [accuser], served_well))]
    if not speaker.has_said("i_am_good"):
        options.append((1.5, speaker.say("i_am_good", (), served_well)))
    if accusation.reason is None and not speaker.has_said("why", accuser):
        options.append((3 * temperament.curious, speaker.say("why", [accuser])))

    # It knows that it is good, so the blame for a failed quest lies with those who went with it.
    companions = {member for each in quests if each.fewest_fails for member in each.team}
    for other in sorted((companions | {accuser}) - {seat}):
        if speaker.cover.lean[other] >= OPINION_FROM and not speaker.has_said("suspect", other):
            odds = speaker.wish_to_blame(other) + temperament.blunt
            options.append((odds, Said(seat, "suspect", (other,))))
    return _choose(speaker, *options)


def remark(speaker: Speaker, opinion: Said) -> Said:
    """Agree or disagree with what someone has said about other seats, or about themself."""
    about = opinion.seats if opinion.phrase != "i_am_good" else (opinion.seat,)
    about = tuple(seat for seat in about if seat != speaker.seat)
    accuses = opinion.phrase in ("suspect", "one_of", "saw_evil")
    if not about:
        return fresh_opinion(speaker)
    seat = max(about, key=speaker.cover.lean.__getitem__)
    if not speaker.has_opinion_of(seat):
        is_bare = opinion.phrase in ("suspect", "trust") and opinion.reason is None
        if is_bare and speaker.is_new("why", opinion.seat):
            return speaker.say("why", [opinion.seat])
        return speaker.say("unsure", (), as_unknown(speaker.cover, seat))
    suspects = speaker.cover.lean[seat] > 0
    # To agree with someone because they said so would be no reason at all.
    reasons = [
        reason
        for reason in reasons_about(speaker.cover, seat, against=suspects)
        if (reason.seat, reason.other) not in ((opinion.seat, seat), (seat, opinion.seat))
    ]
    return speaker.say("agree" if suspects == accuses else "disagree", [opinion.seat], reasons)


def _choose(speaker: Speaker, *options: tuple[float, Said]) -> Said:
    said = speaker.draw(options)
    is_bare_opinion = said.phrase in ("suspect", "trust") and said.reason is None
    return speaker.opinion_of(said.seats[0]) if is_bare_opinion else said


def _opinions(speaker: Speaker) -> Options:
    blunt = speaker.cue.temperament.blunt - 0.5
    for seat in filter(speaker.has_opinion_of, speaker.others):
        sign = 1 if speaker.cover.lean[seat] > 0 else -1
        if speaker.is_new("suspect" if sign > 0 else "trust", seat):
            said = speaker.opinion_of(seat)
            odds = sign * (speaker.wish_to_blame(seat) + blunt)
            yield odds + _ONLY_A_HUNCH * (said.reason == HUNCH), said


def _on_last_quest(speaker: Speaker) -> Options:
    view, seat = speaker.view, speaker.seat
    proposals = proposals_of(view)
    number, last = max(((n, p) for n, p in enumerate(proposals, 1) if p.ended), key=lambda x: x[0])
    assert last.ended
    if not last.ended.fewest_fails:
        return
    others = tuple(member for member in last.team if member != seat)
    # From a member it says "not me". From anyone else it would only repeat the quest's result.
    is_news = seat in last.team and not any(said.phrase == "one_of" for said in speaker.scene)
    if len(others) > last.ended.fewest_fails and is_news and speaker.is_new("one_of", *others):
        yield 0.5, Said(seat, "one_of", others)
    if view.quests.count("fail") == QUESTS_TO_WIN - 1 and speaker.is_new("last_chance"):
        yield 0.0, Said(seat, "last_chance")

    has_asked = any(said.phrase == "why" for said in speaker.scene)
    if last.rejections < MAX_REJECTIONS - 1 and not has_asked:
        for voter in sorted(set(last.approvals or ()) - {seat, *last.team}):
            # It can hardly hold against another what it did itself.
            if seat not in (last.approvals or ()):
                reason = TalkReason("approved", voter, proposal=number)
                yield 3 * speaker.cue.temperament.curious - 1, speaker.say("why", [voter], [reason])


def _fillers(speaker: Speaker) -> Options:
    seat, curious = speaker.seat, speaker.cue.temperament.curious
    has_asked = any(said.phrase == "whom" for said in speaker.scene)
    if "fail" in speaker.view.quests and not has_asked:
        for other in speaker.others:
            has_spoken = any(said.seat == other for said in speaker.scene)
            if not has_spoken and not speaker.has_said("whom", other):
                yield _FILLER + 3 * curious, Said(seat, "whom", (other,))
    if speaker.is_new("i_am_good"):
        yield _FILLER, speaker.say("i_am_good", (), good_service(speaker))
    # Unasked, it is an odd thing to say.
    yield (2 * _FILLER if speaker.is_new("unsure") else _LAST_RESORT), Said(seat, "unsure")
    for other in filter(speaker.has_opinion_of, speaker.others):
        # With nothing new to say, standing by an opinion beats saying that it has none.
        phrase: Phrase = "suspect" if speaker.cover.lean[other] > 0 else "trust"
        yield _LAST_RESORT / 2 + abs(speaker.wish_to_blame(other)), Said(seat, phrase, (other,))
