"""Turn a view into constraints that the true deal must satisfy, using the roles' traits."""

from collections.abc import Callable, Iterator

from avalon.engine import (
    DaggerShown,
    Event,
    LadyUsed,
    LoyaltySeen,
    Result,
    Role,
    Side,
    TeamProposed,
    View,
)
from avalon.engine.powers import sides_shown, sight_of
from avalon.engine.roles import DAGGER_ORDER, LANCELOTS
from avalon.engine.rules.excalibur import ExcaliburUsed
from avalon.engine.rules.lancelot import LoyaltyTurned
from avalon.engine.rules.night import RoleSeen
from avalon.engine.rules.plot.held import PlotPlayed
from avalon.engine.rules.quest import CardSeen, CardShown, QuestEnded, card_in
from avalon.engine.rules.revealer import RevealerShown
from avalon.engine.rules.rogues import WatchGiven
from avalon.engine.rules.show_evil import EvilShown
from avalon.engine.rules.trapper import CardTrapped
from avalon.engine.rules.untrustworthy import RecruitNamed
from avalon.engine.rules.witch import QuestHidden
from avalon.engine.table import QUESTS_TO_WIN
from avalon.inference.exact.bounds import AnyOf, Constraint, only
from avalon.inference.exact.quest_cards import PlayedCards, within_copies


def switches(view: View) -> list[int]:
    """The moments at which the Lancelots swapped sides."""
    return [
        moment
        for moment, event in enumerate(view.history, start=1)
        if isinstance(event, LoyaltyTurned) and event.card == "switch"
    ]


def night_constraint(view: View) -> Constraint:
    """What a seat's night showed, if it is not deluded."""
    assert view.role
    sight, sees = sight_of(view.role, view.options), view.sees
    known = {each.target: each.role for each in view.secrets if isinstance(each, RoleSeen)}

    def shown_as(role: Role) -> tuple[object, ...]:
        groups = role in sight.evil, role in sight.merlin, role in sight.lancelots
        return *groups, role if role in sight.known else None

    bounds = {}
    for seat in view.others(view.seat):
        seen = seat in sees.evil, seat in sees.merlin, seat in (sees.lancelots or ())
        fits = {role: shown_as(role) == (*seen, known.get(seat)) for role in view.deck}
        bounds[seat] = {role: (int(not fits[role]), 1) for role in fits}
    return Constraint(0, bounds)


def constraints_of(view: View) -> Iterator[Constraint | AnyOf]:
    """All that has happened since the night."""
    builder = _ConstraintBuilder(view)
    for moment, event in enumerate(view.history, start=1):
        builder.moment = moment
        yield from builder.checks(event)
        yield from builder.cards(event)
        yield from builder.hidden_result(event)
        yield from builder.reveals(event)


class _ConstraintBuilder:
    def __init__(self, view: View) -> None:
        self.moment = 0
        self._view = view
        self._roles = set(view.deck)
        self._switches = switches(view)
        self._checks = [each for each in view.secrets if isinstance(each, LoyaltySeen)]
        self._proposed: TeamProposed
        self._played: dict[int, PlayedCards] = {}
        self._hidden: PlayedCards | None = None
        self._results: list[Result] = []

    def checks(self, event: Event) -> Iterator[Constraint]:
        for check in self._checks:
            # Older stored games do not say where a check stands, but their only check was the Lady.
            is_hers = check.at is None and event == LadyUsed(check.seat, check.target)
            if is_hers or check.at == self.moment - 1:
                yield self._showing(check)

    def cards(self, event: Event) -> Iterator[Constraint]:
        viewer = self._view.seat
        match event:
            case TeamProposed():
                self._proposed = event
            case CardShown(seat=seat):
                yield self._cards().seen(self.moment, seat, card_in(event))
            case ExcaliburUsed(seat=seat, target=int(target)):
                if seat == viewer:
                    yield self._peek(target, "excalibur")
                self._cards().flipped = target
            case PlotPlayed(seat=seat, card="ambush", target=int(target)) if seat == viewer:
                yield self._peek(target, "ambush")
            case CardTrapped(seat=seat, target=target):
                self._cards().trapped = target
                if seat == viewer:
                    yield self._peek(target, "trapper")
            case WatchGiven(target=target):
                self._cards().watch(target)
            case QuestHidden():
                self._hidden = self._cards()
            case QuestEnded(quest=quest):
                is_late = quest != self._proposed.quest
                cards = self._played[quest] if is_late else self._cards()
                yield from cards.shown(self.moment, event)
                yield from within_copies(self.moment, self._view, list(self._played.values()))

    def hidden_result(self, event: Event) -> Iterator[AnyOf]:
        """If the game goes on while a side has two quests, the hidden one is the other side's."""
        if isinstance(event, QuestEnded):
            self._results.append(event.result)
        hidden = self._hidden
        if hidden is None or not isinstance(event, QuestEnded | QuestHidden):
            return
        for each in (event, *self._view.history[self.moment : self.moment + 1]):
            if isinstance(each, QuestEnded) and each.quest == hidden.quest:
                return
        if self._results.count("success") == QUESTS_TO_WIN - 1:
            yield hidden.came_to(self.moment, "fail")
        elif self._results.count("fail") == QUESTS_TO_WIN - 1:
            yield hidden.came_to(self.moment, "success")

    def reveals(self, event: Event) -> Iterator[Constraint]:
        match event:
            case DaggerShown(seat=seat):
                # Any role that may hold the dagger fits, because a record may give it to any of
                # them.
                yield self._only(seat, lambda role: role in DAGGER_ORDER)
            case RevealerShown(seat=seat):
                yield self._only(seat, lambda role: role is Role.REVEALER)
            case RecruitNamed(target=target, found=found):
                yield self._only(target, lambda role: (role is Role.UNTRUSTWORTHY_SERVANT) == found)
            case EvilShown(seats=seats):
                for seat in seats:
                    yield self._only(seat, lambda role: self._side(role) is Side.EVIL)

    def _only(self, seat: int, fits: Callable[[Role], bool]) -> Constraint:
        return only(self.moment, seat, self._roles, fits)

    def _side(self, role: Role) -> Side:
        swapped = role in LANCELOTS and sum(at <= self.moment for at in self._switches) % 2
        return role.side.other if swapped else role.side

    def _showing(self, check: LoyaltySeen) -> Constraint:
        def fits(role: Role) -> bool:
            side = self._side(role)
            if check.side not in sides_shown(role, side):
                return False
            if check.role is None:
                return True
            # A good player who shows evil is disguised, as any role that was dealt evil.
            return check.role is role if side is Side.EVIL else check.role.side is Side.EVIL

        return self._only(check.target, fits)

    def _cards(self) -> PlayedCards:
        """Those of the team that is away now."""
        quest = self._proposed.quest
        if quest not in self._played:
            sides = {role: self._side(role) for role in self._roles}
            self._played[quest] = PlayedCards(self._view, self._proposed, sides)
        return self._played[quest]

    def _peek(self, target: int, by: str) -> Constraint:
        cards = self._cards()
        seen = (each for each in self._view.secrets if isinstance(each, CardSeen))
        wanted = target, cards.quest, by
        card = next(each for each in seen if (each.target, each.quest, each.by) == wanted)
        return cards.seen(self.moment, target, card_in(card))
