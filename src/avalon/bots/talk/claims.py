"""Claim to be Percival, contest such a claim, and respond to anyone's."""

from avalon.bots.talk.opinions import fresh_opinion, good_service
from avalon.bots.talk.reasons import as_unknown
from avalon.bots.talk.speaker import Speaker
from avalon.engine import Role, Said, Side, TalkReason

# The chance of claiming Percival when accused. Merlin does it too, or else a good player's claim
# would tell evil one seat that is not his.
_WHEN_ACCUSED = {Role.PERCIVAL: 0.3, Role.MORGANA: 0.3, Role.MERLIN: 0.2}
# Percival leaves a claim alone unless it is this likely to be evil's. It may be Merlin hiding.
_CONTESTS_FROM = 0.5
# The chance, each time that they have the floor, that these contest the other side's claim.
_CONTESTS = {Role.MORGANA: 0.3, Role.MERLIN: 0.2}


def claim_in_defence(speaker: Speaker) -> Said | None:
    view = speaker.view
    assert view.role
    if Role.PERCIVAL not in view.deck or _percivals(speaker) or speaker.has_said("claim"):
        return None
    if "fail" not in view.quests:
        # Until then, an accusation has nothing behind it and is not worth a role.
        return None
    wants_to = speaker.rng.random() < _WHEN_ACCUSED.get(_plays_like(view.role), 0)
    reason = next(iter(good_service(speaker)), None)
    return Said(speaker.seat, "claim", role=Role.PERCIVAL, reason=reason) if wants_to else None


def contest(speaker: Speaker) -> Said | None:
    """A counterclaim, if one other seat says that it is Percival and that is worth disputing."""
    view, claimants = speaker.view, _percivals(speaker)
    assert view.role
    if len(claimants) != 1 or speaker.has_said("claim"):
        return None
    is_evil = speaker.suspicion[claimants[0]] >= _CONTESTS_FROM
    if is_evil == (view.side is Side.EVIL):
        return None
    wants_to = view.role is Role.PERCIVAL or speaker.rng.random() < _CONTESTS.get(
        _plays_like(view.role), 0
    )
    false_claim = TalkReason("claimed", claimants[0], role=Role.PERCIVAL)
    return Said(speaker.seat, "claim", role=Role.PERCIVAL, reason=false_claim) if wants_to else None


def respond_to_claim(speaker: Speaker, claim: Said) -> Said:
    claimant, role = claim.seat, claim.role
    assert role
    claimed = TalkReason("claimed", claimant, role=role)
    if role.side is Side.EVIL:
        if speaker.is_new("suspect", claimant):
            return speaker.say("suspect", [claimant], [claimed])
        return speaker.say("why", [claimant], [claimed])

    claims = speaker.cover.talk.statements.claims
    rivals = sorted(seat for seat, same in claims.items() if same is role)
    if len(rivals) > speaker.view.deck.count(role):
        if speaker.seat in rivals:
            return speaker.say("suspect", [claimant], [claimed])
        if speaker.is_new("one_of", *rivals):
            return speaker.say("one_of", rivals, [claimed])
    if speaker.has_opinion_of(claimant):
        return speaker.opinion_of(claimant)
    if speaker.is_new("unsure"):
        return speaker.say("unsure", (), as_unknown(speaker.cover, claimant))
    return fresh_opinion(speaker)


def _plays_like(role: Role) -> Role:
    return Role(role.traits.counts_as or role)


def _percivals(speaker: Speaker) -> list[int]:
    claims = speaker.cover.talk.statements.claims
    return [seat for seat, role in claims.items() if role is Role.PERCIVAL]
