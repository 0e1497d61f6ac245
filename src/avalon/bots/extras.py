"""The Lady's and the add-ons' choices, by rules of thumb, for any bot that has its suspicions."""

from collections.abc import Callable, Mapping, Sequence
from math import prod
from random import Random
from typing import Any, NamedTuple

from avalon.engine import Move, Side, View
from avalon.engine.rules.quest import CardPlayed
from avalon.engine.table import MAX_REJECTIONS, QUESTS_TO_WIN

# The best first.
_PLOT_CARDS = ("king_returns", "lead_to_victory", "ambush", "we_found_you", "charge")
# How often an evil player fails a quest.
_FAILS = 0.8


class Hunches(NamedTuple):
    """By seat, the chance of being evil: as the bot knows it, and as it must seem to others."""

    evil: Sequence[float]
    seeming: Sequence[float]


def extra_move(view: View, hunches: Hunches, chance: Random) -> Move:
    prompt: Any = view.prompt
    move: Move = prompt.move(_RULES_OF_THUMB[prompt.type](_Table(view, hunches, chance)))
    return move


class _Table:
    def __init__(self, view: View, hunches: Hunches, chance: Random) -> None:
        self.view = view
        self.evil, self.seeming = hunches
        self.is_evil = view.side is Side.EVIL
        self.is_fifth = view.rejections == MAX_REJECTIONS - 1
        self.is_decisive = QUESTS_TO_WIN - 1 in map(view.quests.count, ("success", "fail"))
        self._chance = chance

    def best(self, worth: Callable[[int], float]) -> int:
        prompt: Any = self.view.prompt
        shuffled: list[int] = list(prompt.targets)
        self._chance.shuffle(shuffled)
        return max(shuffled, key=lambda seat: round(worth(seat), 2))

    def friend(self, seat: int) -> float:
        # Evil helps its own, but not in ways that would show it.
        return self.evil[seat] - self.seeming[seat] if self.is_evil else -self.evil[seat]

    def foe(self, seat: int) -> float:
        return 1 - self.evil[seat] if self.is_evil else self.evil[seat]

    def doubt(self, seat: int) -> float:
        """How much a check would settle. A likely friend comes first: the word of one counts."""
        if self.is_evil:
            return self.friend(seat)
        return self.evil[seat] * (1 - self.evil[seat]) * (2 - self.evil[seat])

    def risk(self) -> float:
        """The chance that the team has enough evil to fail its quest, taking seats as unrelated."""
        view = self.view
        assert view.quest
        aboard = [self.evil[seat] for seat in view.team]
        none = prod(1 - each for each in aboard)
        one = sum(
            each * prod(1 - other for other in aboard[:index] + aboard[index + 1 :])
            for index, each in enumerate(aboard)
        )
        return 1 - none - one * (view.fails_needed[view.quest - 1] > 1)

    def has_failed(self) -> bool:
        cards = (each for each in self.view.secrets if isinstance(each, CardPlayed))
        return any(card.quest == self.view.quest and not card.success for card in cards)


def _use_excalibur(table: _Table) -> int | None:
    view = table.view
    assert view.quest
    if not table.is_evil:
        suspect = table.best(table.foe)
        return suspect if table.evil[suspect] * _FAILS > 0.5 else None
    # Turning a success into a fail is seen by all, so only when it is needed and worth it.
    is_short = table.has_failed() < view.fails_needed[view.quest - 1]
    innocent = table.best(table.foe)
    return innocent if is_short and table.is_decisive and table.evil[innocent] < 0.5 else None


def _lead_to_victory(table: _Table) -> str:
    matters = table.is_fifth or table.is_decisive
    return "use" if matters and table.foe(table.view.leader) > 0.4 else "pass"


def _king_returns(table: _Table) -> str:
    view = table.view
    if table.is_fifth:
        # Cancelling it wins the game for evil.
        return "use" if table.is_evil else "pass"
    if table.is_evil:
        would_lose = view.quests.count("success") == QUESTS_TO_WIN - 1 and table.risk() < 0.5
        return "use" if would_lose else "pass"
    return "use" if table.risk() > (0.6 if table.is_decisive else 0.8) else "pass"


def _watch(table: _Table) -> int | None:
    """Look at a suspect's card, or make them play it face up."""
    suspect = table.best(table.foe)
    return suspect if not table.is_evil and 0.3 < table.evil[suspect] < 1 else None


def _give_plot(table: _Table) -> int:
    worth = {"charge": table.foe, "show_your_true_nature": table.doubt}
    return table.best(worth.get(table.view.drawn[0], table.friend))


def _take_plot(table: _Table) -> str:
    prompt: Any = table.view.prompt
    return next(card for card in _PLOT_CARDS if card in prompt.choices)


def _show_side(table: _Table) -> str:
    prompt: Any = table.view.prompt
    return "good" if "good" in prompt.choices else "evil"


def _recruit(table: _Table) -> int:
    # Merlin has taken the Untrustworthy Servant for evil, so the table tends to as well.
    return table.best(lambda seat: table.seeming[seat] - 2 * table.evil[seat])


_RULES_OF_THUMB: Mapping[str, Callable[[_Table], object]] = {
    "examine": lambda table: table.best(table.doubt),
    "are_you_the_one": lambda table: table.best(table.doubt),
    "show_your_true_nature": lambda table: table.best(lambda seat: -table.foe(seat)),
    "show_side": _show_side,
    "give_excalibur": lambda table: table.best(table.friend),
    "use_excalibur": _use_excalibur,
    # Good takes out the card likeliest to be a fail, and evil the one least likely.
    "trap": lambda table: table.best(table.foe),
    "give_plot": _give_plot,
    "restore_your_honor": lambda table: table.best(table.foe),
    "take_plot": _take_plot,
    "lead_to_victory": _lead_to_victory,
    "king_returns": _king_returns,
    "we_found_you": _watch,
    "ambush": _watch,
    "recruit": _recruit,
}
