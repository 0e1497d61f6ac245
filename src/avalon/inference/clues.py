"""What the rules let one view be sure of. Nothing learned has a say here.

A moment is a number of events: moment 0 is the night, and the last is the view as it stands.
"""

from collections.abc import Callable, Iterator, Mapping
from typing import NamedTuple

from avalon.engine import (
    CardPlayed,
    DaggerShown,
    Event,
    LadyUsed,
    LoyaltySeen,
    QuestEnded,
    Role,
    Side,
    TeamProposed,
    View,
)
from avalon.engine.powers import cards_allowed, sides_shown, sight_of
from avalon.engine.roles import DAGGER_ORDER, LANCELOTS
from avalon.engine.rules.excalibur import ExcaliburUsed
from avalon.engine.rules.lancelot import LoyaltyTurned
from avalon.engine.rules.night import RoleSeen
from avalon.engine.rules.plot.held import PlotPlayed
from avalon.engine.rules.plot.kept import CardShown
from avalon.engine.rules.quest import CardSeen
from avalon.engine.rules.revealer import RevealerShown
from avalon.engine.rules.show_evil import EvilShown
from avalon.engine.rules.trapper import CardTrapped
from avalon.engine.rules.untrustworthy import RecruitNamed

# By role: the fewest and the most that a seat adds to a count, if it has that role.
Share = Mapping[Role, tuple[int, int]]


class Clue(NamedTuple):
    """A deal fits if its seats' shares can add up to `total`."""

    moment: int
    shares: Mapping[int, Share]
    total: int = 0


def switches(view: View) -> list[int]:
    """The moments at which the Lancelots swapped sides."""
    return [
        moment
        for moment, event in enumerate(view.history, start=1)
        if isinstance(event, LoyaltyTurned) and event.card == "switch"
    ]


def clues_of(view: View) -> Iterator[Clue]:
    sleuth = _Sleuth(view)
    yield from sleuth.night()
    for moment, event in enumerate(view.history, start=1):
        sleuth.moment = moment
        yield from sleuth.checks(event)
        yield from sleuth.cards(event)
        yield from sleuth.unmaskings(event)


class _Sleuth:
    def __init__(self, view: View) -> None:
        self.moment = 0
        self._view = view
        self._roles = set(view.deck)
        self._switches = switches(view)
        self._checks = [each for each in view.secrets if isinstance(each, LoyaltySeen)]
        # Of the quest under way: the cards known to have been played, and what became of others.
        self._quest = 0
        self._played: dict[int, bool] = {}
        self._flipped: int | None = None
        self._trapped: int | None = None

    def night(self) -> Iterator[Clue]:
        view = self._view
        if view.role is None:
            return
        sight = sight_of(view.role, view.options)
        known = {each.target: each.role for each in view.secrets if isinstance(each, RoleSeen)}

        def shown_as(role: Role) -> tuple[object, ...]:
            return role in sight.evil, role in sight.merlin, role if role in sight.known else None

        shares = {}
        for seat in view.others(view.seat):
            seen = seat in view.sees.evil, seat in view.sees.merlin, known.get(seat)
            shares[seat] = {role: (int(shown_as(role) != seen), 1) for role in self._roles}
        yield Clue(0, shares)

    def checks(self, event: Event) -> Iterator[Clue]:
        for check in self._checks:
            # Older games do not say where a check stands, but had only the Lady.
            is_hers = check.at is None and event == LadyUsed(check.seat, check.target)
            if is_hers or check.at == self.moment - 1:
                yield self._showing(check.target, check.side)

    def cards(self, event: Event) -> Iterator[Clue]:
        viewer = self._view.seat
        match event:
            case TeamProposed(quest=quest):
                self._quest, self._flipped, self._trapped = quest, None, None
                self._played = {}
            case CardShown(seat=seat, success=success):
                yield self._playing(seat, success)
            case ExcaliburUsed(seat=seat, target=int(target)):
                self._flipped = target
                if seat == viewer:
                    yield self._playing(target, self._seen(target, "excalibur"))
            case PlotPlayed(seat=seat, card="ambush", target=int(target)) if seat == viewer:
                yield self._playing(
                    target, self._seen(target, "ambush") ^ (target == self._flipped)
                )
            case CardTrapped(seat=seat, target=target):
                self._trapped = target
                if seat == viewer:
                    lay = self._seen(target, "trapper")
                    yield self._playing(target, lay ^ (target == self._flipped))
            case QuestEnded(team=team, fails=fails):
                for own in self._view.secrets:
                    if isinstance(own, CardPlayed) and own.quest == self._quest:
                        self._played[own.seat] = own.success
                shares = {seat: self._fails(seat) for seat in team if seat != self._trapped}
                yield Clue(self.moment, shares, fails)

    def unmaskings(self, event: Event) -> Iterator[Clue]:
        match event:
            case DaggerShown(seat=seat):
                # No more than this is certain: a record may give the dagger to any of them.
                yield self._only(seat, lambda role: role in DAGGER_ORDER)
            case RevealerShown(seat=seat):
                yield self._only(seat, lambda role: role is Role.REVEALER)
            case RecruitNamed(target=target, found=found):
                yield self._only(target, lambda role: (role is Role.UNTRUSTWORTHY_SERVANT) == found)
            case EvilShown(seats=seats):
                for seat in seats:
                    yield self._only(seat, lambda role: self._side(role) is Side.EVIL)

    def _only(self, seat: int, fits: Callable[[Role], bool]) -> Clue:
        return Clue(self.moment, {seat: {role: (int(not fits(role)), 1) for role in self._roles}})

    def _side(self, role: Role) -> Side:
        swapped = role in LANCELOTS and sum(at <= self.moment for at in self._switches) % 2
        return role.side.other if swapped else role.side

    def _showing(self, seat: int, side: Side) -> Clue:
        return self._only(seat, lambda role: side in sides_shown(role, self._side(role)))

    def _allowed(self, role: Role) -> tuple[bool, ...]:
        cards = cards_allowed(role, self._side(role), self._quest, self._view.options)
        return tuple(card.success for card in cards)

    def _playing(self, seat: int, success: bool) -> Clue:
        self._played[seat] = success
        return self._only(seat, lambda role: success in self._allowed(role))

    def _seen(self, target: int, by: str) -> bool:
        seen = (each for each in self._view.secrets if isinstance(each, CardSeen))
        wanted = target, self._quest, by
        return next(each.success for each in seen if (each.target, each.quest, each.by) == wanted)

    def _fails(self, seat: int) -> Share:
        share = {}
        for role in self._roles:
            cards = (self._played[seat],) if seat in self._played else self._allowed(role)
            fails = [int(success == (seat == self._flipped)) for success in cards]
            share[role] = min(fails), max(fails)
        return share
