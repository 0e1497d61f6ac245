"""What happened, and what a seat learned, as sentences. Teams, votes and results are not here."""

from collections.abc import Sequence

from avalon.engine import DaggerUsed, Event, LadyUsed, LoyaltySeen, Said, Secret, Typed
from avalon.engine.rules.checks import SideChecked, SideShown
from avalon.engine.rules.excalibur import ExcaliburGiven, ExcaliburUsed
from avalon.engine.rules.lancelot import LoyaltyTurned
from avalon.engine.rules.night import RoleSeen, SideChanged
from avalon.engine.rules.no_fifth_vote import VoteWaived
from avalon.engine.rules.plot.at_once import PlotTaken
from avalon.engine.rules.plot.charge import VotedOpenly
from avalon.engine.rules.plot.dealing import PlotDrawn, PlotGiven
from avalon.engine.rules.plot.held import PlotPlayed
from avalon.engine.rules.plot.kept import CardShown, TeamCancelled
from avalon.engine.rules.quest import CardSeen
from avalon.engine.rules.revealer import RevealerShown
from avalon.engine.rules.show_evil import EvilShown
from avalon.engine.rules.trapper import CardTrapped
from avalon.engine.rules.untrustworthy import RecruitNamed
from avalon.text import Translator
from avalon.text.talk import talk_words


def event_words(
    event: Event, names: Sequence[str], t: Translator, earlier: Sequence[Event] = ()
) -> str | None:
    """Talk needs `earlier`, the history before the event."""
    key = f"story.{event.type}"
    match event:
        case LadyUsed(seat, target):
            return t("story.lady", name=names[seat], target=names[target])
        case DaggerUsed(seat, target, None):
            return t("story.dagger", name=names[seat], target=names[target])
        case DaggerUsed(seat, target, int(partner)):
            pair = t.join([names[target], names[partner]])
            return t("story.dagger_pair", name=names[seat], names=pair)
        case Said() | Typed():
            return talk_words(event, earlier, names, t)
        case ExcaliburUsed(seat, None):
            return t("story.excalibur_kept", name=names[seat])
        case (
            ExcaliburGiven(seat, target)
            | ExcaliburUsed(seat, int(target))
            | CardTrapped(seat, target)
            | SideChecked(int(seat), target)
        ):
            return t(key, name=names[seat], target=names[target])
        case SideChecked(None, target):
            return t("story.cleric", target=names[target])
        case PlotDrawn(seat, cards):
            return t(key, name=names[seat], cards=t.join(t(f"plot.{card}") for card in cards))
        case PlotPlayed(seat, card, None):
            return t("story.plot_used", name=names[seat], card=t(f"plot.{card}"))
        case (
            PlotGiven(seat, card, target)
            | PlotTaken(seat, card, target)
            | PlotPlayed(seat, card, int(target))
        ):
            return t(key, name=names[seat], card=t(f"plot.{card}"), target=names[target])
        case VotedOpenly(seat, approve):
            return t(key, name=names[seat], vote=t("term.approve" if approve else "term.reject"))
        case CardShown(seat, _, success):
            return t(key, name=names[seat], card=_card(success, t))
        case LoyaltyTurned():
            return t(f"{key}.{event.card}", round=event.round)
        case RevealerShown(seat):
            return t(key, name=names[seat])
        case EvilShown(seats):
            return t(key, names=t.join(names[seat] for seat in seats))
        case RecruitNamed(seat, target, found):
            outcome = "found" if found else "missed"
            return t(f"{key}.{outcome}", name=names[seat], target=names[target])
        case TeamCancelled() | VoteWaived():
            return t(key)
    return None


def secret_words(secret: Secret, names: Sequence[str], t: Translator) -> str | None:
    key = f"story.{secret.type}"
    match secret:
        case LoyaltySeen(_, target, side, "lady"):
            return t(f"story.saw_{side}", name=names[target])
        case LoyaltySeen(_, target, side):
            return t(f"{key}.{side}", name=names[target])
        case SideShown(_, side) | SideChanged(_, side):
            return t(f"{key}.{side}")
        case RoleSeen(_, target, role):
            return t(key, name=names[target], role=t(f"role.{role}"))
        case CardSeen(_, target, quest, success):
            return t(key, name=names[target], quest=quest, card=_card(success, t))
    return None


def _card(success: bool, t: Translator) -> str:
    return t("term.success" if success else "term.fail")
