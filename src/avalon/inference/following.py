"""Following one game with a reader. It sees only the board, so a whole table can share its work."""

from collections.abc import Callable
from functools import lru_cache

import numpy as np

from avalon.engine import Board, Role, Setup
from avalon.engine.piles import loyalty_pile
from avalon.inference.arrays import Floats
from avalon.inference.entries import Entry, entries_of
from avalon.inference.layers import Weights
from avalon.inference.ledger import DECK_FLAGS, Ledger
from avalon.inference.reader import Reading

_ONLY_GAME = np.array([0])
# The chance of fails from a team with too few evil, where cards or sides can change.
_LEEWAY = 0.1


class Reader:
    """Weights that are loaded when first needed, or none, to keep only the ledger."""

    def __init__(self, load: Callable[[], Weights | None], *, listens: bool = False) -> None:
        self._load = load
        # Whether beliefs made with it take the set phrases into account.
        self.listens = listens
        # A game asks for the same reading once for each seat, and then for the next one along.
        self.after = lru_cache(maxsize=128)(self._after)
        self.scores_after = lru_cache(maxsize=512)(self._scores_after)

    def read(self, board: Board) -> Reading:
        """It is shared: `take` it before changing it."""
        return self.after(board.setup, tuple(entry for _, entry in entries_of(board)))

    def forget(self) -> None:
        self.after.cache_clear()
        self.scores_after.cache_clear()

    def _after(self, setup: Setup, entries: tuple[Entry, ...]) -> Reading:
        if not entries:
            flags = np.array([[role in setup.deck for role in DECK_FLAGS]])
            cards_can_lie = setup.options.excalibur or loyalty_pile(setup)
            ledger = Ledger(flags, setup.players, _LEEWAY if cards_can_lie else 0)
            return Reading(ledger, self._load())
        reading = self.after(setup, entries[:-1]).take(_ONLY_GAME)
        entries[-1].enter(reading)
        return reading

    def _scores_after(self, setup: Setup, entries: tuple[Entry, ...]) -> Floats:
        reading = self.after(setup, entries)
        [sets], [merlin] = reading.chances()
        merlin = np.log(merlin.astype(float) + 1e-30) * (Role.MERLIN in setup.deck)
        scores: Floats = (sets + reading.ledger.penalty[0])[:, None] + merlin
        return scores


class Timeline:
    def __init__(self, reader: Reader, board: Board) -> None:
        entries = dict(entries_of(board))
        self.moments = list(entries)
        self._entries = tuple(entries.values())
        self._reader, self._setup = reader, board.setup

    def gained(self, start: int, end: int) -> Floats:
        """By evil set and Merlin's seat: the log odds that came between two moments."""
        return self._scores(end) - self._scores(start)

    def _scores(self, moment: int) -> Floats:
        so_far = sum(at <= moment for at in self.moments)
        return self._reader.scores_after(self._setup, self._entries[:so_far])
