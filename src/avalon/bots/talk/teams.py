"""Float a team, take a side on one, and as leader weigh what the table says of it."""

from collections.abc import Sequence
from math import exp

from avalon.bots.learned.bot import target_quest
from avalon.bots.learned.seat_features import SeatFeatures
from avalon.bots.talk.floor import floated_team
from avalon.bots.talk.opinions import fresh_opinion
from avalon.bots.talk.reasons import OPINION_FROM, cites_hearsay, reasons_about, reasons_on_team
from avalon.bots.talk.speaker import Speaker
from avalon.engine import ProposePrompt, Said, TalkReason, TeamProposed
from avalon.engine.frozen import replace
from avalon.engine.table import MAX_REJECTIONS
from avalon.engine.talk import team_in_question

# The log odds that a leader takes advice when it likes the two teams equally; how much each further
# objector adds; and how much suspicion of the adviser takes away.
_GOODWILL = 1.0
_PER_OBJECTOR = 0.8
_DISTRUST = 6.0
# How much its own preference counts against a person's advice. Much of it is only habit.
_OWN_JUDGEMENT = 0.6
# A bot's objection is one of many, and a table where each is heeded would never settle on a team.
_FROM_A_BOT = -2.5
# A leader thinks of this many teams at most, in search of one that fits what it has said.
_DRAWS = 5
# Below this chance of approving, a bot has as good as made up its mind.
_HARDLY = 0.2


def float_team(speaker: Speaker) -> Said:
    view = speaker.view
    if isinstance(view.prompt, ProposePrompt):
        own = _draw_team(speaker)
        reasons = reasons_on_team(speaker.cover, own, backs=True)
        return speaker.say("team", own, (each for each in reasons if each.seat is not None))
    # To another leader it suggests their own seat, itself, and those whom it trusts most.
    team = {view.leader, speaker.seat}
    while len(team) < view.team_sizes[view.open_quests[0] - 1]:
        rest = [seat for seat in speaker.others if seat not in team]
        rest = [seat for seat in rest if seat not in speaker.accused] or rest
        team.add(speaker.draw([(-2 * speaker.wish_to_blame(seat), seat) for seat in rest]))
    if speaker.cover.lean[view.leader] >= OPINION_FROM or view.leader in speaker.accused:
        rest = [seat for seat in speaker.others if seat not in team]
        best = speaker.draw([(-2 * speaker.wish_to_blame(seat), seat) for seat in rest])
        if speaker.cover.lean[best] < speaker.cover.lean[view.leader]:
            team = team - {view.leader} | {best}
    return speaker.say("team", sorted(team))


def stance(speaker: Speaker) -> Said:
    """How it means to vote on the team in question. Its vote will keep to this."""
    view, team = speaker.view, team_in_question(speaker.view)
    chance = _chance_of_backing(speaker, team)
    if chance is None:
        return fresh_opinion(speaker)
    backs = speaker.rng.random() < chance
    accused = sorted(speaker.accused.intersection(team))
    if accused and (backs or chance > _HARDLY) and view.rejections < MAX_REJECTIONS - 1:
        # It may yet approve, but it cannot praise a team with someone that it has just accused.
        return speaker.say("unsure", (), reasons_about(speaker.cover, accused[0], against=True))
    reasons = reasons_on_team(speaker.cover, team, backs)
    if backs:
        return speaker.say("for_team", (), reasons)
    has_swapped = any(said.phrase == "swap" for said in speaker.scene)
    if view.phase == "propose" and not has_swapped and (swap := _swap(speaker, team)):
        return swap
    return speaker.say("against_team", (), reasons)


def on_proposal(speaker: Speaker) -> Said:
    """If it has given its word on this team already, it says something else."""
    word = speaker.cover.talk.statements.word_on(speaker.seat, speaker.view.team)
    return fresh_opinion(speaker) if word else stance(speaker)


def heed(speaker: Speaker, advice: Said) -> Said:
    """As leader: change the floated team, or stand by it."""
    view, bot, features = speaker.view, speaker.bot, speaker.features
    quest = _quest(speaker)
    _, floated = floated_team(view, speaker.seat)
    had_floated = len(floated) == view.team_sizes[quest - 1]
    own = floated if had_floated else _draw_team(speaker)
    other = _as_advised(speaker, own, advice) or _draw_team(speaker)
    if set(other) == set(own) and had_floated and advice.phrase == "team":
        return speaker.say("agree", [advice.seat])

    objectors = {said.seat for said in speaker.scene if said.phrase in ("swap", "against_team")}
    odds = bot.odds_of_team(features, quest, other) - bot.odds_of_team(features, quest, own)
    if speaker.cue.by_a_person:
        odds *= _OWN_JUDGEMENT
    odds += _GOODWILL + _PER_OBJECTOR * len(objectors - {advice.seat})
    odds += _FROM_A_BOT * (not speaker.cue.by_a_person)
    odds -= _DISTRUST * speaker.cover.lean[advice.seat]
    newcomers = set(other) - set(own)
    is_open_to_it = newcomers and speaker.accused.isdisjoint(newcomers)
    if is_open_to_it and speaker.rng.random() * (1 + exp(min(-odds, 50))) < 1:
        return speaker.say("team", other)
    if not had_floated:
        return speaker.say("team", own)

    reasons = []
    for seat in sorted(set(own) ^ set(other), key=lambda seat: -abs(speaker.cover.lean[seat])):
        against = seat not in own
        if seat != speaker.seat and (speaker.cover.lean[seat] > 0) == against:
            reasons += reasons_about(speaker.cover, seat, against)[:1]
    facts = (each for each in reasons if not cites_hearsay(each, speaker.seat))
    said = speaker.say("disagree", [advice.seat], facts)
    if said.reason and said.reason.seat == advice.seat and speaker.cover.lean[advice.seat] > 0:
        # Its objection is to the adviser, and not to the advice.
        return Said(speaker.seat, "suspect", (advice.seat,), reason=said.reason)
    return said


def _quest(speaker: Speaker) -> int:
    assert isinstance(speaker.view.prompt, ProposePrompt)
    return target_quest(speaker.view, speaker.features, speaker.view.prompt)


def _draw_team(speaker: Speaker) -> tuple[int, ...]:
    """As leader: a team that it likes, and if it can, one with nobody that it has just accused."""
    for _ in range(_DRAWS):
        team = speaker.bot.draw_team(speaker.features, _quest(speaker), speaker.rng)
        if speaker.accused.isdisjoint(team):
            break
    return team


def _chance_of_backing(speaker: Speaker, team: Sequence[int]) -> float | None:
    """None if no vote on such a team is in prospect."""
    view = speaker.view
    if view.phase == "propose":
        quests = [quest for quest in view.open_quests if view.team_sizes[quest - 1] == len(team)]
        if not quests:
            return None
        proposed = TeamProposed(view.leader, quests[0], tuple(sorted(team)))
        history = (*view.history, proposed)
        view = replace(view, history=history, phase="vote", quest=quests[0], team=proposed.team)
    elif view.phase != "vote":
        return None
    # To oppose a fifth team is to confess, so evil backs it too. Its vote may be another matter.
    if view.rejections == MAX_REJECTIONS - 1:
        return 1
    return speaker.bot.intended_approval(SeatFeatures(view, speaker.bot.network))


def _swap(speaker: Speaker, team: Sequence[int]) -> Said | None:
    """Ask for the worst member to make way for itself, or for someone that it thinks better of."""
    lean, seat = speaker.cover.lean, speaker.seat
    # Leaders do not take themselves off, so asking them to is only an objection.
    members = [member for member in team if member not in (seat, speaker.view.leader)]
    if (
        not members
        or lean[speaker.view.leader] > max(lean[each] for each in members) + OPINION_FROM
    ):
        return None
    off = speaker.draw([(2 * speaker.wish_to_blame(member), member) for member in members])
    reasons = reasons_about(speaker.cover, off, against=True) if lean[off] > 0 else []
    if seat not in team:
        return speaker.say("swap", [off, seat], [*reasons, TalkReason("not_on_team")])
    better = [other for other in speaker.others if other not in team and lean[other] <= lean[off]]
    if not better:
        return None
    on = speaker.draw([(-2 * speaker.wish_to_blame(other), other) for other in better])
    return speaker.say("swap", [off, on], reasons)


def _as_advised(speaker: Speaker, team: Sequence[int], advice: Said) -> tuple[int, ...] | None:
    """The team that the advice asks for, if it names one."""
    if advice.phrase == "swap":
        off, on = advice.seats
        if off in team and on not in team:
            return tuple(sorted(set(team) - {off} | {on}))
    if advice.phrase == "team":
        # A few names are a wish to see those on the team, in place of its least trusted members.
        rest = sorted(set(team) - set(advice.seats), key=speaker.cover.lean.__getitem__)
        return tuple(sorted([*advice.seats, *rest][: len(team)]))
    return None
