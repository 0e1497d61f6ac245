"""What a viewer knows of one quest's cards, and the constraints that follow from it."""

from collections.abc import Callable, Iterator, Mapping

from avalon.engine import CardPlayed, QuestEnded, Role, Side, TeamProposed, View
from avalon.engine.powers import cards_allowed
from avalon.engine.rules.quest import card_in
from avalon.engine.traits import FAIL, SUCCESS, Card
from avalon.inference.exact.bounds import Bounds, Constraint, only


class PlayedCards:
    def __init__(self, view: View, proposed: TeamProposed, sides: Mapping[Role, Side]) -> None:
        self._view = view
        self.quest = proposed.quest
        self.flipped: int | None = None
        self.trapped: int | None = None
        # By seat and role: the cards that it could have put down.
        self._options = {
            seat: {
                role: set(cards_allowed(role, side, self.quest, view.options))
                for role, side in sides.items()
            }
            for seat in proposed.team
        }
        for own in view.secrets:
            if (
                isinstance(own, CardPlayed)
                and own.quest == self.quest
                and own.seat in proposed.team
            ):
                self._narrow(own.seat, {card_in(own)})

    def seen(self, moment: int, seat: int, card: Card) -> Constraint:
        """The seat's card was seen to be this one, as it lies now."""
        if seat == self.flipped:
            self._narrow(seat, {each for each in Card if each.success != card.success})
        else:
            self._narrow(seat, {card})
        options = self._options[seat]
        return only(moment, seat, options, lambda role: bool(options[role]))

    def shown(self, moment: int, ended: QuestEnded) -> Iterator[Constraint]:
        """The cards were turned over.

        The counts can be constrained one by one, because no role has a choice between two cards
        that are counted, except for a special fail, which is dealt with here.
        """
        special = ended.cards or ()
        lying = self._as_they_lie()
        for by_role in lying.values():
            for role, cards in by_role.items():
                # A special fail has one owner. If it is there, that role played nothing else.
                owned = {card for card in cards if card in special and not card.success}
                by_role[role] = owned or cards & {SUCCESS, FAIL, *special}

        fails = _counting(lying, lambda card: not card.success)
        counts = ended.possible_fails(self._view)
        yield Constraint(moment, fails, counts[0], counts[-1])
        for card in dict.fromkeys(special):
            count = special.count(card)
            yield Constraint(moment, _counting(lying, card.__eq__), count, count)

    def _narrow(self, seat: int, cards: set[Card]) -> None:
        for options in self._options[seat].values():
            options &= cards

    def _as_they_lie(self) -> dict[int, dict[Role, set[Card]]]:
        def lying(seat: int, cards: set[Card]) -> set[Card]:
            if seat != self.flipped:
                return cards
            return {FAIL if card.success else SUCCESS for card in cards}

        return {
            seat: {role: lying(seat, cards) for role, cards in by_role.items()}
            for seat, by_role in self._options.items()
            if seat != self.trapped
        }


# More than any count can come to. A role adds this if no card of its own fits what is known.
_IMPOSSIBLE = 10


def _counting(
    lying: Mapping[int, Mapping[Role, set[Card]]], counts: Callable[[Card], bool]
) -> dict[int, Bounds]:
    def bounds(cards: set[Card]) -> tuple[int, int]:
        added = [int(counts(card)) for card in cards] or [_IMPOSSIBLE]
        return min(added), max(added)

    return {
        seat: {role: bounds(cards) for role, cards in by_role.items()}
        for seat, by_role in lying.items()
    }
