"""What the learned bots say, in the set phrases."""

from random import Random

from avalon.bots.learned.bot import LearnedBot
from avalon.bots.learned.seat_features import SeatFeatures
from avalon.engine import LoyaltySeen, Phrase, QuestEnded, Role, Said, Side, View
from avalon.engine.talk import REPORTS
from avalon.inference.arrays import evil_sets_of

# How many of a table's bots speak up on a proposal, if all have something to say.
_SPEAKERS = 1.2
# How sure a servant must be, to accuse someone or to vouch for them.
_ACCUSES_FROM = 0.75
_TRUSTS_UP_TO = 0.12
# Evil says what suits it, if a servant might nearly have said the same.
_EVIL_BIAS = 0.15
_FALSE_ACCUSATIONS = 0.4
_CONTRADICTS_AT_MOST = 0.1

_STANCES: tuple[Phrase, Phrase] = ("suspect", "trust")


def report(view: View, rng: Random) -> Said | None:
    """Report the latest check, once. Evil calls its own good, and may call the good evil."""
    seen = [each for each in view.secrets if isinstance(each, LoyaltySeen)]
    if not seen or view.phase == "quest":
        return None
    check = seen[-1]
    since = (event for event in view.history[check.at :] if isinstance(event, Said))
    is_told = any(said.seat == view.seat and said.phrase in REPORTS for said in since)
    # A Cleric who speaks up cannot be Merlin, which is worth it only to unmask a traitor.
    if is_told or (check.by == "cleric" and (check.side is Side.GOOD or check.target == view.seat)):
        return None
    is_evil = check.side is Side.EVIL
    if view.side is Side.EVIL:
        is_evil = not is_evil and rng.random() < _FALSE_ACCUSATIONS
    return Said(check.seat, "saw_evil" if is_evil else "saw_good", (check.target,))


def opinion(view: View, bot: LearnedBot, rng: Random) -> Said | None:
    """Accuse or vouch for a member of the team being voted on: once a round, after the first.

    Merlin says only what a servant in his seat would, and leaves out what he knows to be false.
    """
    if view.phase != "vote" or view.seat is None or _has_spoken_this_round(view):
        return None
    if view.round == 1 or rng.random() > _SPEAKERS / view.players:
        return None
    features, sets = SeatFeatures(view, bot.network), evil_sets_of(view.players)
    is_evil, knows_more = view.side is Side.EVIL, view.side is Side.EVIL or view.role is Role.MERLIN
    truth = features.belief() @ sets
    apparent = features.servant_belief() @ sets if knows_more else truth

    said_before = {(said.phrase, said.seats) for said in _own_words(view)}
    fresh: list[tuple[float, Phrase, int]] = []
    for seat in set(view.team) - {view.seat}:
        accusing = apparent[seat] - _ACCUSES_FROM + is_evil * _EVIL_BIAS * (1 - 2 * truth[seat])
        vouching = _TRUSTS_UP_TO - apparent[seat] + is_evil * _EVIL_BIAS * truth[seat]
        for strength, phrase in zip((accusing, vouching), _STANCES, strict=True):
            if strength > 0 and (phrase, (seat,)) not in said_before:
                fresh.append((strength, phrase, seat))
    if not fresh:
        return None
    _, phrase, seat = max(fresh)
    accuses = phrase == "suspect"
    if not is_evil and accuses != (truth[seat] > 0.5):
        return None
    # Stay silent if its own vote is likely to contradict what it says.
    approval = bot.approval(features)
    contradicts = approval if accuses else 1 - approval
    return Said(view.seat, phrase, (seat,)) if contradicts < _CONTRADICTS_AT_MOST else None


def _own_words(view: View) -> list[Said]:
    return [event for event in view.history if isinstance(event, Said) and event.seat == view.seat]


def _has_spoken_this_round(view: View) -> bool:
    for event in reversed(view.history):
        if isinstance(event, QuestEnded):
            break
        if isinstance(event, Said) and event.seat == view.seat:
            return True
    return False
