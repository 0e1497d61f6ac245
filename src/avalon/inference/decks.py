"""How often good has really won with a deck, in the games that the inference learned from."""

import json
from collections.abc import Collection
from functools import cache
from importlib.resources import files

from avalon.engine import Role
from avalon.engine.roles import in_deck_order

# With fewer, the rate is uncertain by more than about 14 points either way.
ENOUGH_GAMES = 50

# An Assassin is a minion who holds the dagger, and some evil player always does.
_PLAIN = {Role.SERVANT, Role.MINION, Role.ASSASSIN}


def deck_key(deck: Collection[Role]) -> str:
    return " ".join([str(len(deck)), *in_deck_order(set(deck) - _PLAIN)])


def results_of(deck: Collection[Role]) -> tuple[int, int | None]:
    """The number of games, and the percentage that good won if there were enough."""
    games, good_wins = _results().get(deck_key(deck), (0, 0))
    return games, round(100 * good_wins / games) if games >= ENOUGH_GAMES else None


@cache
def _results() -> dict[str, tuple[int, int]]:
    results: dict[str, tuple[int, int]] = json.loads(
        (files(__package__) / "decks.json").read_bytes()
    )
    return results
