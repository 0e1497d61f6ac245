"""`logic` and `naive` for many seats at once, as partners to train with.

Each gives the teams that it might propose, its vote, and whether it fails a quest.
"""

import numpy as np

from avalon.engine.table import MAX_REJECTIONS
from avalon.inference.arrays import Bools, Floats, every_team
from avalon.inference.ledger import Ledger
from avalon.inference.outlook import KINDS, Seats


class Scripted:
    def __init__(self, ledger: Ledger, seats: Seats, chance: np.random.Generator) -> None:
        self.ledger, self.seats, self.chance = ledger, seats, chance
        self.is_evil = seats.kind >= KINDS.index("conspirator")
        self.is_last = ledger.turn.rejections[seats.game] == MAX_REJECTIONS - 1


class Logic(Scripted):
    def teams(self, size: int) -> Bools:
        aboard = self._draw() @ every_team(self.ledger.players, size).T
        return (aboard == 0) | self.is_evil[:, None]

    def approves(self) -> Bools:
        named = (self.ledger.team + self.ledger.leads)[self.seats.game]
        return self.is_last | ((self._draw() * named).any(axis=1) == self.is_evil)

    def fails(self) -> Bools:
        return self.is_evil

    def _draw(self) -> Floats:
        prior = self.seats.prior
        return self.ledger.evil_sets[(prior * (1 + self.chance.random(prior.shape))).argmax(axis=1)]


class Naive(Scripted):
    def __init__(
        self, ledger: Ledger, seats: Seats, chance: np.random.Generator, proven: Bools
    ) -> None:
        """`proven` is by game and seat: the largest team that has had no fail."""
        super().__init__(ledger, seats, chance)
        self._proven = proven[seats.game]
        self._known = seats.prior @ (1 - ledger.evil_sets) == 0
        self._needed = ledger.turn.fails_needed[seats.game]
        self._is_servant = seats.kind < KINDS.index("merlin")

    def teams(self, size: int) -> Bools:
        teams = every_team(self.ledger.players, size)
        wanted = (np.minimum(self._needed, self._known.sum(axis=1)) * self.is_evil)[:, None]
        own = (teams.T[self.seats.seat] > 0) & (self._known @ teams.T == wanted)
        return np.where(self._is_servant[:, None], self._servants_teams(teams), own)

    def approves(self) -> Bools:
        team = self.ledger.team[self.seats.game]
        likes = np.zeros(len(team), bool)
        for size in np.unique(team.sum(axis=1)):
            teams = every_team(self.ledger.players, int(size))
            likes |= (self._servants_teams(teams) & (team @ teams.T == size)).any(axis=1) & (
                team.sum(axis=1) == size
            )
        aboard = (team * self._known).sum(axis=1)
        knows = np.where(self.is_evil, aboard >= self._needed, aboard == 0)
        return self.is_last | np.where(self._is_servant, likes, knows)

    def fails(self) -> Bools:
        aboard = (self.ledger.team[self.seats.game] * self._known).sum(axis=1)
        is_pair = (aboard == 2) & (self.ledger.evil_sets[0].sum() == 2)
        return self.is_evil & np.where(is_pair, self.seats.dagger, aboard >= self._needed)

    def _servants_teams(self, teams: Floats) -> Bools:
        scores = self.seats.prior @ (self.ledger.evil_sets @ teams.T == 0)
        best = scores == scores.max(axis=1, keepdims=True)
        shared = self._proven @ teams.T
        within = best & (shared == teams[0].sum())
        around = best & (shared == self._proven.sum(axis=1, keepdims=True))
        nearest = np.where(around.any(axis=1, keepdims=True), around, best)
        return np.where(within.any(axis=1, keepdims=True), within, nearest)
