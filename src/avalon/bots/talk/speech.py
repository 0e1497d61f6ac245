"""What a bot says when it has the floor.

It says what a servant in its seat might (`cover.py`). Its role only tilts the choice among such
lines, apart from its intended vote, a report, a claim to be Percival and its advice on the dagger.
"""

from random import Random

from avalon.bots.learned.bot import LearnedBot
from avalon.bots.talk import claims, opinions, teams
from avalon.bots.talk.endgame import before_the_dagger
from avalon.bots.talk.explanations import explanation
from avalon.bots.talk.floor import Cue
from avalon.bots.talk.reports import report
from avalon.bots.talk.speaker import Speaker
from avalon.engine import Said, View

_ABOUT_A_TEAM = ("team", "swap", "for_team", "against_team")


def reply(bot: LearnedBot, view: View, cue: Cue, rng: Random, listens: bool = True) -> Said:
    speaker = Speaker(bot, view, cue, rng, listens)
    heard = cue.heard
    match cue.occasion:
        case "why" if heard:
            return explanation(speaker, heard)
        case "whom" | "dagger" if view.phase == "assassinate":
            return before_the_dagger(speaker)
        case "whom":
            return opinions.prime_suspect(speaker)
        case "report":
            said = report(view, rng)
            assert said
            return said
        case "float":
            return teams.float_team(speaker)
        case "advice" if heard and view.phase == "propose" and view.leader == view.seat:
            return teams.heed(speaker, heard)
    return claims.contest(speaker) or _unprompted_report(speaker) or _ordinary(speaker)


def _unprompted_report(speaker: Speaker) -> Said | None:
    """Nobody knows who the Cleric is, so they report in a turn that is theirs anyway."""
    return report(speaker.view, speaker.rng)


def _ordinary(speaker: Speaker) -> Said:
    heard = speaker.cue.heard
    match speaker.cue.occasion:
        case "opening" if not speaker.cover.proposals and not speaker.own_phrases:
            wants_to_go = speaker.rng.random() < speaker.cue.temperament.blunt
            return teams.float_team(speaker) if wants_to_go else speaker.say("i_am_good")
        case "result":
            return opinions.on_result(speaker)
        case "vote":
            return teams.on_proposal(speaker)
        case "suggestion":
            return teams.stance(speaker)
        case "accused" if heard:
            return claims.claim_in_defence(speaker) or opinions.defence(speaker, heard)
        case "claim" if heard:
            return claims.respond_to_claim(speaker, heard)
        case "remark" if heard and heard.phrase in _ABOUT_A_TEAM:
            return teams.stance(speaker)
        case "remark" if heard:
            return opinions.remark(speaker, heard)
    return opinions.fresh_opinion(speaker)


def before_its_move(bot: LearnedBot, view: View, rng: Random) -> Said | None:
    """Its one phrase before a move, where nothing gives it the floor."""
    if view.seat is None or view.phase == "quest":
        return None
    if said := report(view, rng):
        return said
    # About two of a table's bots speak up on each team.
    if view.phase == "vote" and view.seat != view.leader and rng.random() < 2 / view.players:
        return reply(bot, view, Cue(view.seat, "vote"), rng)
    return None
