"""Following one game with a reader. It sees only the board, so a whole table can share its work."""

from collections.abc import Callable
from functools import lru_cache

import numpy as np

from avalon.engine import Board, Setup
from avalon.engine.piles import loyalty_pile
from avalon.inference.entries import Entry, entries_of
from avalon.inference.layers import Weights
from avalon.inference.ledger import DECK_FLAGS, Ledger
from avalon.inference.reader import Reading

_ONLY_GAME = np.array([0])
# The chance of fails from a team with too few evil, where cards or sides can change.
_LEEWAY = 0.1


class Reader:
    """Weights that are loaded when first needed, or none, to keep only the ledger."""

    def __init__(self, load: Callable[[], Weights | None]) -> None:
        self._load = load
        # A game asks for the same reading once for each seat, and then for the next one along.
        self.after = lru_cache(maxsize=128)(self._after)

    def read(self, board: Board) -> Reading:
        """It is shared: `take` it before changing it."""
        return self.after(board.setup, tuple(entry for _, entry in entries_of(board)))

    def _after(self, setup: Setup, entries: tuple[Entry, ...]) -> Reading:
        if not entries:
            flags = np.array([[role in setup.deck for role in DECK_FLAGS]])
            cards_can_lie = setup.options.excalibur or loyalty_pile(setup)
            ledger = Ledger(flags, setup.players, _LEEWAY if cards_can_lie else 0)
            return Reading(ledger, self._load())
        reading = self.after(setup, entries[:-1]).take(_ONLY_GAME)
        entries[-1].enter(reading)
        return reading
