"""What every seat of many games knows from the night."""

import numpy as np

from avalon.engine import Role
from avalon.inference.arrays import Bools, Ints
from avalon.inference.ledger import Ledger, evil_sets_of
from avalon.inference.outlook import KIND_OF, Seats
from avalon.lab.base_box import ROLES
from avalon.lab.batch_deals import IS_EVIL, SHOWN_AS


class Night:
    def __init__(self, roles: Ints, dagger: Ints) -> None:
        players = roles.shape[1]
        own, sets = np.eye(players, dtype=bool), evil_sets_of(players)
        shown = SHOWN_AS[roles[:, :, None], roles[:, None]] * ~own
        is_merlin, is_percival, is_morgana = (
            roles == ROLES.index(role) for role in (Role.MERLIN, Role.PERCIVAL, Role.MORGANA)
        )
        self._kind = np.array([KIND_OF[role] for role in ROLES])[roles]
        self._dagger = np.arange(players) == dagger[:, None]
        self._sees = shown != 0

        could_be = np.where(is_merlin[..., None], own, ~own)
        could_be = np.where(is_percival[..., None], self._sees, could_be)
        self._could_be_merlin = could_be | ~is_merlin.any(axis=1)[:, None, None]

        impostors = (is_percival & is_morgana.any(axis=1, keepdims=True))[..., None]
        evil_shown = (shown > 0).sum(axis=2, keepdims=True) + impostors
        self._fits = (self._sees @ sets.T == evil_shown) & (IS_EVIL[roles][..., None] == sets.T)

    def seats(self, ledger: Ledger, games: Ints, chosen: Bools) -> Seats:
        """`games` are the games that the ledger still holds, and `chosen` is by those and seat."""
        rows, seat = np.nonzero(chosen)
        place = games[rows], seat
        prior = (self._fits[place] & (ledger.penalty[rows] == 0)).astype(np.float32)
        private = (self._kind, self._dagger, self._sees, self._could_be_merlin)
        return Seats(rows, seat, *(array[place] for array in private), prior)
