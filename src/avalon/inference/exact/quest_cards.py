"""What a viewer knows of one quest's cards, and the constraints that follow from it."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from itertools import combinations

from avalon.engine import CardPlayed, QuestEnded, Result, Role, Side, TeamProposed, View
from avalon.engine.powers import cards_allowed
from avalon.engine.rules.quest import card_in
from avalon.engine.traits import COPIES, FAIL, SUCCESS, Card
from avalon.inference.exact.bounds import AnyOf, Bounds, Constraint, only


class PlayedCards:
    def __init__(self, view: View, proposed: TeamProposed, sides: Mapping[Role, Side]) -> None:
        self._view = view
        self.quest = proposed.quest
        self.flipped: int | None = None
        self.trapped: int | None = None
        # The special cards that were shown, once they have been.
        self.special: tuple[Card, ...] = ()
        # By seat and role: the cards that it could have put down.
        self._options = {
            seat: {
                role: set(cards_allowed(role, side, self.quest, view.options))
                for role, side in sides.items()
            }
            for seat in proposed.team
        }
        for own in view.secrets:
            if isinstance(own, CardPlayed) and own.quest == self.quest:
                for role, options in self._options.get(own.seat, {}).items():
                    # A deluded role's card is a success, whatever its player put down.
                    if not role.traits.believes:
                        options &= {card_in(own)}

    def watch(self, seat: int) -> None:
        self._narrow(seat, {card for card in Card if card.kind != "rogue"})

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
        special = self.special = ended.cards or ()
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

    def came_to(self, moment: int, result: Result) -> AnyOf:
        """The cards are still hidden, but their result can be told."""
        lying = self._as_they_lie()
        fails = _counting(lying, lambda card: not card.success)
        magic = _counting(lying, Card.MAGIC.__eq__)
        needed = self._view.fails_needed[self.quest - 1]

        def with_magic(count: int) -> tuple[Constraint, Constraint]:
            had_enough = (result == "fail") != (count % 2 == 1)
            span = (needed, len(lying)) if had_enough else (0, needed - 1)
            return Constraint(moment, magic, count, count), Constraint(moment, fails, *span)

        sorcerers = sum(Card.MAGIC in role.traits.cards for role in self._view.deck)
        return AnyOf(moment, tuple(map(with_magic, range(sorcerers + 1))))

    def could_show(self, seat: int, role: Role, card: Card) -> bool:
        is_untouched = seat in self._options and seat not in (self.flipped, self.trapped)
        return is_untouched and card in self._options[seat][role]

    def surely_played(self, seat: int, role: Role, card: Card) -> bool:
        return seat in self._options and self._options[seat][role] == {card}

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


def within_copies(moment: int, view: View, quests: Sequence[PlayedCards]) -> Iterator[Constraint]:
    """Nobody played more of a card than they had.

    That can be so if, for every set of quests, their members had enough between them for all that
    those quests showed.
    """
    for card, copies in COPIES.items():
        showing = [each for each in quests if card in each.special]
        for size in range(1, len(showing) + 1):
            for chosen in combinations(showing, size):
                bounds = {
                    seat: {
                        role: (0, _most_shown(seat, role, card, copies, chosen, quests))
                        for role in set(view.deck)
                    }
                    for seat in range(view.players)
                }
                count = sum(each.special.count(card) for each in chosen)
                yield Constraint(moment, bounds, count, count)


def _most_shown(
    seat: int,
    role: Role,
    card: Card,
    copies: int,
    chosen: Sequence[PlayedCards],
    quests: Sequence[PlayedCards],
) -> int:
    chances = [each for each in chosen if each.could_show(seat, role, card)]
    spent = sum(each.surely_played(seat, role, card) for each in quests if each not in chances)
    return max(min(len(chances), copies - spent), 0)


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
