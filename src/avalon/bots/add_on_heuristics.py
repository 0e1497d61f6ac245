"""Heuristics for the Lady's and the add-ons' prompts, which no bot was trained on."""

from collections.abc import Callable, Mapping, Sequence
from math import prod
from random import Random
from typing import Any, NamedTuple, cast

from avalon.engine import Move, Quest, QuestEnded, QuestPrompt, Side, View
from avalon.engine.rules.messengers import EVIL_NEEDED, GOOD_NEEDED
from avalon.engine.rules.passed_tokens import SIRE
from avalon.engine.rules.quest import MOVE_OF, CardPlayed
from avalon.engine.table import MAX_REJECTIONS, QUESTS_TO_WIN
from avalon.engine.traits import Card

# From the most useful to the least.
_PLOT_CARDS = ("king_returns", "lead_to_victory", "ambush", "we_found_you", "charge")
# How often an evil player fails a quest.
_FAIL_RATE = 0.8


class Suspicions(NamedTuple):
    """By seat, the chance of being evil: as the bot knows it, and as it must look to others."""

    evil: Sequence[float]
    apparent: Sequence[float]


def add_on_move(view: View, suspicions: Suspicions, rng: Random) -> Move:
    prompt: Any = view.prompt
    # An add-on with no heuristic gets its most harmless move, so that a game never stalls on it.
    if prompt.type not in _HEURISTICS:
        return cast(Move, prompt.moves()[0])
    return cast(Move, prompt.move(_HEURISTICS[prompt.type](_Situation(view, suspicions, rng))))


def quest_card(view: View, success: bool, suspicions: Suspicions, rng: Random) -> Quest:
    """For a seat that holds a special card, and wants the quest to succeed or not."""
    assert isinstance(view.prompt, QuestPrompt)
    now = _Situation(view, suspicions, rng)
    for card in view.prompt.cards or ():
        if _SPECIAL_CARDS[card](now, success):
            return MOVE_OF[card]
    return Quest(success if success in view.prompt.success else not success)


class _Situation:
    def __init__(self, view: View, suspicions: Suspicions, rng: Random) -> None:
        self.view = view
        self.evil, self.apparent = suspicions
        self.is_evil = view.side is Side.EVIL
        self.is_fifth = view.rejections == MAX_REJECTIONS - 1
        self.is_decisive = QUESTS_TO_WIN - 1 in map(view.quests.count, ("success", "fail"))
        self._rng = rng

    def best(self, score: Callable[[int], float]) -> int:
        """The prompt's target with the highest score. Near ties are broken at random."""
        prompt: Any = self.view.prompt
        shuffled: list[int] = list(prompt.targets)
        self._rng.shuffle(shuffled)
        return max(shuffled, key=lambda seat: round(score(seat), 2))

    def friend(self, seat: int) -> float:
        # Evil helps its own, but not in ways that would show it.
        return self.evil[seat] - self.apparent[seat] if self.is_evil else -self.evil[seat]

    def foe(self, seat: int) -> float:
        return 1 - self.evil[seat] if self.is_evil else self.evil[seat]

    def doubt(self, seat: int) -> float:
        """How much a check would settle. Likely friends come first, since they report truly."""
        if self.is_evil:
            return self.friend(seat)
        return self.evil[seat] * (1 - self.evil[seat]) * (2 - self.evil[seat])

    def risk(self, but: int | None = None) -> float:
        """The chance that the team has enough evil to fail, treating seats as independent."""
        view = self.view
        assert view.quest
        members = [self.evil[seat] for seat in view.team if seat != but]
        none = prod(1 - each for each in members)
        one = sum(
            each * prod(1 - other for other in members[:index] + members[index + 1 :])
            for index, each in enumerate(members)
        )
        return 1 - none - one * (view.fails_needed[view.quest - 1] > 1)

    def teams_that_showed(self, *cards: Card) -> list[tuple[int, ...]]:
        """A quest's team, once for each of these special cards that was shown on it."""
        ended = (each for each in self.view.history if isinstance(each, QuestEnded))
        return [each.team for each in ended for card in each.cards or () if card in cards]

    def has_failed(self) -> bool:
        cards = (each for each in self.view.secrets if isinstance(each, CardPlayed))
        return any(card.quest == self.view.quest and not card.success for card in cards)


def _use_excalibur(now: _Situation) -> int | None:
    view = now.view
    assert view.quest
    if not now.is_evil:
        suspect = now.best(now.foe)
        return suspect if now.evil[suspect] * _FAIL_RATE > 0.5 else None
    # Everyone sees who flipped a card, so evil does it only to win or save the game.
    is_short = now.has_failed() < view.fails_needed[view.quest - 1]
    innocent = now.best(now.foe)
    return innocent if is_short and now.is_decisive and now.evil[innocent] < 0.5 else None


def _lead_to_victory(now: _Situation) -> str:
    matters = now.is_fifth or now.is_decisive
    return "use" if matters and now.foe(now.view.leader) > 0.4 else "pass"


def _king_returns(now: _Situation) -> str:
    view = now.view
    if now.is_fifth:
        # Cancelling it wins the game for evil.
        return "use" if now.is_evil else "pass"
    if now.is_evil:
        would_lose = view.quests.count("success") == QUESTS_TO_WIN - 1 and now.risk() < 0.5
        return "use" if would_lose else "pass"
    return "use" if now.risk() > (0.6 if now.is_decisive else 0.8) else "pass"


def _look_at_card(now: _Situation) -> int | None:
    """Look at a suspect's card, or make them play it face up."""
    suspect = now.best(now.foe)
    return suspect if not now.is_evil and 0.3 < now.evil[suspect] < 1 else None


def _give_plot(now: _Situation) -> int:
    score = {"charge": now.foe, "show_your_true_nature": now.doubt}
    return now.best(score.get(now.view.drawn[0], now.friend))


def _confidant(now: _Situation) -> int:
    """Whom to show one's own side."""
    return now.best(lambda seat: -now.foe(seat))


def _examine(now: _Situation) -> int:
    return _confidant(now) if now.view.badged(SIRE) else now.best(now.doubt)


def _watch(now: _Situation) -> int:
    """Nobody gains from another's winning alone, so watch whoever is likeliest to be a Rogue."""
    teams = now.teams_that_showed(Card.ROGUE_SUCCESS, Card.ROGUE_FAIL)

    def chance(seat: int) -> float:
        if seat == now.view.seat:
            return -1
        return sum(1 / len(team) for team in teams if seat in team) + now.foe(seat) / 10

    return now.best(chance)


def _hide_result(now: _Situation) -> str:
    """Hide a quest that evil has likely failed, unless that fail would be shown at once."""
    prompt: Any = now.view.prompt
    wins = now.view.quests.count("fail") == QUESTS_TO_WIN - 1
    has_failed = now.has_failed() or now.risk(but=now.view.seat) > 0.7
    return "hide" if "hide" in prompt.choices and has_failed and not wins else "show"


def _take_plot(now: _Situation) -> str:
    prompt: Any = now.view.prompt
    return next(card for card in _PLOT_CARDS if card in prompt.choices)


def _show_side(now: _Situation) -> str:
    prompt: Any = now.view.prompt
    return "good" if "good" in prompt.choices else "evil"


def _recruit(now: _Situation) -> int:
    # Merlin has taken the Untrustworthy Servant for evil, so the table tends to as well.
    return now.best(lambda seat: now.apparent[seat] - 2 * now.evil[seat])


def _magic(now: _Situation, success: bool) -> bool:
    """Reverse the result if the other cards will likely bring the wrong one."""
    will_fail = now.risk(but=now.view.seat) * _FAIL_RATE > 0.55
    return will_fail if not now.is_evil else not (success or will_fail)


def _good_message(now: _Situation, success: bool) -> bool:
    """Each one helps the dagger to find the Messengers, so it is kept from the smallest teams."""
    is_needed = len(now.teams_that_showed(Card.GOOD_MESSAGE)) < GOOD_NEEDED
    return is_needed and len(now.view.team) > 2


def _evil_message(now: _Situation, success: bool) -> bool:
    return not success and len(now.teams_that_showed(Card.EVIL_MESSAGE)) < EVIL_NEEDED


# Whether to play each, given the result that the seat wants.
_SPECIAL_CARDS: Mapping[Card, Callable[[_Situation, bool], bool]] = {
    Card.MAGIC: _magic,
    Card.ROGUE_SUCCESS: lambda now, success: True,
    Card.ROGUE_FAIL: lambda now, success: not success,
    Card.GOOD_MESSAGE: _good_message,
    Card.EVIL_MESSAGE: _evil_message,
}

_HEURISTICS: Mapping[str, Callable[[_Situation], object]] = {
    "examine": _examine,
    "are_you_the_one": lambda now: now.best(now.doubt),
    "show_your_true_nature": _confidant,
    "show_your_strength": _confidant,
    "show_side": _show_side,
    "give_excalibur": lambda now: now.best(now.friend),
    "use_excalibur": _use_excalibur,
    # Good takes out the card likeliest to be a fail, and evil the one least likely.
    "trap": lambda now: now.best(now.foe),
    "give_plot": _give_plot,
    "restore_your_honor": lambda now: now.best(now.foe),
    "take_plot": _take_plot,
    "lead_to_victory": _lead_to_victory,
    "king_returns": _king_returns,
    "we_found_you": _look_at_card,
    "ambush": _look_at_card,
    "watch": _watch,
    "hide_result": _hide_result,
    "recruit": _recruit,
}
