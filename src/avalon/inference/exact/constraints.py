"""Turn a view into constraints that the true deal must satisfy, using the roles' traits."""

from collections.abc import Callable, Iterator, Mapping
from typing import NamedTuple

from avalon.engine import DaggerShown, Event, LadyUsed, LoyaltySeen, Role, Side, TeamProposed, View
from avalon.engine.powers import cards_allowed, sides_shown, sight_of
from avalon.engine.roles import DAGGER_ORDER, LANCELOTS
from avalon.engine.rules.excalibur import ExcaliburUsed
from avalon.engine.rules.lancelot import LoyaltyTurned
from avalon.engine.rules.night import RoleSeen
from avalon.engine.rules.plot.held import PlotPlayed
from avalon.engine.rules.plot.kept import CardShown
from avalon.engine.rules.quest import CardPlayed, CardSeen, QuestEnded
from avalon.engine.rules.revealer import RevealerShown
from avalon.engine.rules.show_evil import EvilShown
from avalon.engine.rules.trapper import CardTrapped
from avalon.engine.rules.untrustworthy import RecruitNamed

# By role: the fewest and the most that a seat adds to a count, if it has that role.
Bounds = Mapping[Role, tuple[int, int]]


class Constraint(NamedTuple):
    """A deal fits if its seats' contributions can add up to `total`.

    For a quest that is the number of fails. For a fact about one seat the total is 0, and a role
    that contradicts the fact contributes at least 1.
    """

    moment: int
    bounds: Mapping[int, Bounds]
    total: int = 0
    # How far the sum may be above `total`, for a quest whose count of fails is not known.
    slack: int = 0


def switches(view: View) -> list[int]:
    """The moments at which the Lancelots swapped sides."""
    return [
        moment
        for moment, event in enumerate(view.history, start=1)
        if isinstance(event, LoyaltyTurned) and event.card == "switch"
    ]


def constraints_of(view: View) -> Iterator[Constraint]:
    builder = _ConstraintBuilder(view)
    yield from builder.night()
    for moment, event in enumerate(view.history, start=1):
        builder.moment = moment
        yield from builder.checks(event)
        yield from builder.cards(event)
        yield from builder.reveals(event)


class _ConstraintBuilder:
    def __init__(self, view: View) -> None:
        self.moment = 0
        self._view = view
        self._roles = set(view.deck)
        self._switches = switches(view)
        self._checks = [each for each in view.secrets if isinstance(each, LoyaltySeen)]
        # For the current quest: the cards known to have been played, and whose were tampered with.
        self._quest = 0
        self._played: dict[int, bool] = {}
        self._flipped: int | None = None
        self._trapped: int | None = None

    def night(self) -> Iterator[Constraint]:
        view = self._view
        if view.role is None:
            return
        sight = sight_of(view.role, view.options)
        known = {each.target: each.role for each in view.secrets if isinstance(each, RoleSeen)}

        def shown_as(role: Role) -> tuple[object, ...]:
            return role in sight.evil, role in sight.merlin, role if role in sight.known else None

        bounds = {}
        for seat in view.others(view.seat):
            seen = seat in view.sees.evil, seat in view.sees.merlin, known.get(seat)
            bounds[seat] = {role: (int(shown_as(role) != seen), 1) for role in self._roles}
        yield Constraint(0, bounds)

    def checks(self, event: Event) -> Iterator[Constraint]:
        for check in self._checks:
            # Older stored games do not say where a check stands, but their only check was the Lady.
            is_hers = check.at is None and event == LadyUsed(check.seat, check.target)
            if is_hers or check.at == self.moment - 1:
                yield self._showing(check.target, check.side)

    def cards(self, event: Event) -> Iterator[Constraint]:
        viewer = self._view.seat
        match event:
            case TeamProposed(quest=quest):
                self._quest, self._flipped, self._trapped = quest, None, None
                self._played = {}
            case CardShown(seat=seat, success=success):
                yield self._playing(seat, success)
            case ExcaliburUsed(seat=seat, target=int(target)):
                if seat == viewer:
                    yield self._playing(target, self._seen(target, "excalibur"))
                self._flipped = target
            case PlotPlayed(seat=seat, card="ambush", target=int(target)) if seat == viewer:
                yield self._playing(target, self._seen(target, "ambush"))
            case CardTrapped(seat=seat, target=target):
                self._trapped = target
                if seat == viewer:
                    yield self._playing(target, self._seen(target, "trapper"))
            case QuestEnded(team=team):
                for own in self._view.secrets:
                    if isinstance(own, CardPlayed) and own.quest == self._quest:
                        self._played[own.seat] = own.success
                bounds = {seat: self._fails(seat) for seat in team if seat != self._trapped}
                counts = event.possible_fails(self._view)
                yield Constraint(self.moment, bounds, counts[0], slack=len(counts) - 1)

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
        """The seat's role is one of those that fit."""
        return Constraint(
            self.moment, {seat: {role: (int(not fits(role)), 1) for role in self._roles}}
        )

    def _side(self, role: Role) -> Side:
        swapped = role in LANCELOTS and sum(at <= self.moment for at in self._switches) % 2
        return role.side.other if swapped else role.side

    def _showing(self, seat: int, side: Side) -> Constraint:
        return self._only(seat, lambda role: side in sides_shown(role, self._side(role)))

    def _allowed(self, role: Role) -> tuple[bool, ...]:
        cards = cards_allowed(role, self._side(role), self._quest, self._view.options)
        return tuple(card.success for card in cards)

    def _playing(self, seat: int, success: bool) -> Constraint:
        self._played[seat] = success
        return self._only(seat, lambda role: success in self._allowed(role))

    def _seen(self, target: int, by: str) -> bool:
        """Whether a card that the viewer saw was played as a success, before any flip."""
        seen = (each for each in self._view.secrets if isinstance(each, CardSeen))
        wanted = target, self._quest, by
        card = next(each for each in seen if (each.target, each.quest, each.by) == wanted)
        return card.success != (target == self._flipped)

    def _fails(self, seat: int) -> Bounds:
        by_role = {}
        for role in self._roles:
            cards = (self._played[seat],) if seat in self._played else self._allowed(role)
            fails = [int(success == (seat == self._flipped)) for success in cards]
            by_role[role] = min(fails), max(fails)
        return by_role
