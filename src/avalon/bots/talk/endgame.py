"""What a bot says before the dagger falls, and after the game."""

from collections.abc import Sequence

from avalon.bots.learned.bot import LearnedBot
from avalon.bots.talk.afterword import Afterword
from avalon.bots.talk.speaker import Speaker
from avalon.engine import DaggerShown, DaggerUsed, GameEnded, Role, Said, Side, TalkReason, View
from avalon.engine.history import Proposal, proposals_of
from avalon.engine.roles import PLAIN_ROLES, has_merlin
from avalon.engine.talk import ReasonKind
from avalon.inference.belief import beliefs


def before_the_dagger(speaker: Speaker) -> Said:
    view = speaker.view
    earlier = [said for said in speaker.scene if said.seat == speaker.seat]
    if earlier and earlier[0].phrase in ("merlin", "claim"):
        return earlier[0]
    return _guess(speaker) if view.side is Side.EVIL else _decoy(speaker)


def _guess(speaker: Speaker) -> Said:
    """Its likeliest Merlin, with the vote that did most to make them so."""
    view = speaker.view
    voted = {number: each for number, each in enumerate(proposals_of(view), 1) if each.approvals}
    moments = [at for each in voted.values() for at in (each.voted_at - 1, each.voted_at)]
    # It guesses from the game alone, as another's guess heard twice would count twice.
    *timeline, now = beliefs(view, [*moments, _before_the_advice(view)], speaker.bot.model)
    candidates = [seat for seat in speaker.others if seat != view.holder("dagger")]
    seat = max(candidates, key=now.merlin.__getitem__)

    rises = []
    for (number, proposal), before, after in zip(
        voted.items(), timeline[::2], timeline[1::2], strict=True
    ):
        if kind := _knowing_vote(proposal, seat, now.evil):
            reason = TalkReason(kind, seat, proposal=number)
            rises.append((after.merlin[seat] - before.merlin[seat], reason))
    rise, reason = max(rises, key=lambda each: each[0], default=(0, TalkReason("hunch")))
    return speaker.say("merlin", [seat], [reason if rise > 0.03 else TalkReason("hunch")])


def _knowing_vote(proposal: Proposal, seat: int, evil: Sequence[float]) -> ReasonKind | None:
    """The seat's vote, if a listener could see why it looks like Merlin's."""
    is_clean = all(evil[member] < 0.5 for member in proposal.team)
    if seat in (proposal.approvals or ()):
        # Anyone approves a team that they chose or are on.
        return "approved" if is_clean and seat not in (proposal.leader, *proposal.team) else None
    went_well = proposal.ended and proposal.ended.result == "success"
    return None if is_clean or went_well else "rejected"


def _before_the_advice(view: View) -> int:
    shown = (at for at, event in enumerate(view.history, 1) if isinstance(event, DaggerShown))
    return next(shown)


def _decoy(speaker: Speaker) -> Said:
    """Every good player misleads in the same way, whatever their role."""
    view = speaker.view
    evil_roles = (role for role in view.deck if role.side is Side.EVIL)
    if any("evil" not in role.traits.seen_by for role in evil_roles) and speaker.rng.random() < 0.4:
        # It poses as the traitor whom the others do not know.
        seat = speaker.rng.choice(
            [each for each in speaker.others if each != view.holder("dagger")]
        )
        votes = [
            TalkReason("rejected", seat, proposal=number)
            for number, each in enumerate(proposals_of(view), start=1)
            if not each.ended or each.ended.result == "fail"
        ]
        return speaker.say("merlin", [seat], [*reversed(votes), TalkReason("hunch")])
    claimed = speaker.cover.talk.statements.claims.get(speaker.seat)
    roles = [
        role for role in (Role.MERLIN, Role.PERCIVAL, PLAIN_ROLES[Side.GOOD]) if role in view.deck
    ]
    heard = {said.role for said in speaker.scene}
    fresh = [role for role in roles if role not in heard and role is not claimed]
    return speaker.claim(speaker.rng.choice(fresh or roles))


def afterword(bot: LearnedBot, view: View) -> Afterword:
    """What it believed before the game's last quest or vote gave the answer away."""
    assert view.seat is not None
    seat, end = view.seat, view.latest(GameEnded)
    last = proposals_of(view)[-1]
    earlier, final = beliefs(view, [last.made_at, len(view.history)], bot.model)
    traitors = tuple(other for other in view.others(seat) if end.sides[other] is Side.EVIL)

    if view.side is Side.EVIL and has_merlin(view.deck):
        if any(isinstance(each, DaggerShown) for each in view.history):
            [final] = beliefs(view, [_before_the_advice(view)], bot.model)
        guess = max(view.others(seat), key=final.merlin.__getitem__)
        used = [each for each in view.history if isinstance(each, DaggerUsed) and each.seat == seat]
        guess = used[0].target if used else guess
        is_right = end.roles[guess].is_merlin
        return Afterword(seat, "found_merlin" if is_right else "missed_merlin", (guess,))
    known = tuple(other for other in traitors if other in view.sees.evil)
    if known and not end.roles[seat].traits.believes:
        return Afterword(seat, "knew", known)

    ranked = sorted(view.others(seat), key=earlier.evil.__getitem__)
    if ranked[0] in traitors:
        return Afterword(seat, "fooled_by", (ranked[0],))
    if ranked[-1] not in traitors:
        return Afterword(seat, "misjudged", (ranked[-1],))
    return Afterword(
        seat, "suspected", tuple(sorted(set(ranked[-len(traitors) :]) & set(traitors)))
    )
