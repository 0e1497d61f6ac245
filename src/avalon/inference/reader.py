"""A network that reads a game once for every set of evil seats, as if that set were the truth.

Each proposal, vote and quest leaves a few numbers of notes on each seat, which depend on how the
set stands to the team. A set is scored by the sums. So a habit counts as a whole, and a servant's
votes count too: people learn things at the table that no log holds.
"""

from copy import copy
from typing import Any, Self

import numpy as np

from avalon.inference.arrays import Bools, Floats, Ints
from avalon.inference.evidence import Evidence, of_proposal, of_quest, of_votes
from avalon.inference.layers import Weights, hidden, layer, relu
from avalon.inference.ledger import Ledger

# Added to the log odds of what cannot be.
NEVER = np.float32(-1e4)


def notes_of(weights: Weights, event: str, summary: Any, leans: Any) -> Any:
    """By case, side and seat, from the `hidden` summary of each seat's evidence."""
    notes = layer(weights, f"{event}.notes", summary)
    notes = notes + leans[..., None] * layer(weights, f"{event}.leaning", summary)
    width = weights["scores.weight"].shape[1]
    notes = notes.reshape(*leans.shape, -1, width)
    return notes.swapaxes(-2, -3).reshape(*leans.shape[:-1], -1, 2, leans.shape[-1], width)


def scores_of(weights: Weights, sums: Any, evil: Any) -> tuple[Any, Any]:
    """Log odds: of each evil set, leaving Merlin aside, and of each seat's being its Merlin."""
    beyond = relu(sums + weights["threshold"])
    scores = layer(weights, "scores", sums) + layer(weights, "scores.beyond", beyond)
    return scores[..., 0].sum(-1), scores[..., 1] + NEVER * evil


class Reading:
    """A ledger, and the notes that a reader has made on it. With no weights, only the ledger."""

    def __init__(self, ledger: Ledger, weights: Weights | None) -> None:
        self.ledger = ledger
        self.weights = weights
        width = weights["scores.weight"].shape[1] if weights else 0
        self._sums = np.zeros((*ledger.by_cards.shape, ledger.players, width), np.float32)
        self._last: Evidence | None = None
        self._chances: tuple[Floats, Floats] | None = None

    def take(self, games: Ints | Bools) -> Self:
        """A reading of only these games, which can go its own way."""
        taken = copy(self)
        taken.ledger = self.ledger.take(games)
        taken._sums = self._sums[games]
        taken._last = self._last and Evidence(*(each[games] for each in self._last))
        taken._chances = None
        return taken

    def propose(self, team: Bools) -> None:
        self.ledger.propose(team)
        if self.weights:
            self._last = of_proposal(self.ledger)
            self._note("proposal", self._last, slice(None))

    def vote(self, approvals: Floats) -> None:
        self.ledger.vote(approvals)
        if self._last:
            self._last = of_votes(self.ledger, self._last)
            self._note("votes", self._last, slice(None))

    def play(self, went: Bools, fails: Ints) -> None:
        if self._last and went.any():
            self._note("quest", of_quest(self.ledger, self._last, fails), went)
        self._last = None
        self.ledger.play(went, fails)

    def chances(self) -> tuple[Floats, Floats]:
        """By game and evil set: its log odds, and within it each seat's chance of being Merlin.

        Whether the rules allow the set is not taken into account.
        """
        if self._chances is None:
            assert self.weights
            sets, merlin = scores_of(self.weights, self._sums, self.ledger.evil_sets)
            odds = np.exp(merlin.clip(-80, 80))
            total = odds @ np.ones((self.ledger.players, 1), np.float32)
            has_merlin = self.ledger.decks[:, :1]
            self._chances = sets + has_merlin * np.log(total[..., 0]), odds / total
        return self._chances

    def _note(self, event: str, evidence: Evidence, games: Bools | slice) -> None:
        assert self.weights
        seats, leans, cases = (each[games] for each in evidence)
        notes = notes_of(self.weights, event, hidden(self.weights, event, seats), leans)
        both = cases @ notes.reshape(*notes.shape[:2], -1)
        # Of a seat's notes as good and as evil, each set keeps the one that it says is so.
        evil = self.ledger.evil_sets.astype(int)
        sets, players = evil.shape
        kept = (2 * np.arange(sets)[:, None] + evil) * players + np.arange(players)
        self._sums[games] += both.reshape(len(both), -1, notes.shape[-1]).take(kept, axis=1)
        self._chances = None
