"""Every deal of a deck, and the viewpoints that they come to.

Ten players can be dealt in 151,200 ways, but a seat has only some 230 viewpoints: a kind of role
and the seats that it sees. People act on their viewpoint, so only those need scoring.
"""

from collections import Counter
from dataclasses import dataclass
from functools import lru_cache
from itertools import combinations

import numpy as np

from avalon.engine import Role, Side
from avalon.engine.roles import SIGHT
from avalon.inference.arrays import Bools, Ints

ROLES = tuple(Role)

# Roles that know the same sort of thing, and so play alike.
KINDS = ("servant", "percival", "merlin", "conspirator", "oberon")
_KIND_OF = np.array([KINDS.index(role if role in KINDS else "conspirator") for role in ROLES])


@dataclass(frozen=True)
class Deals:
    # By deal and seat: the index in ROLES, and the viewpoint.
    roles: Ints
    viewpoint: Ints
    # By deal: the index in `evil_sets`, which is by set and seat.
    evil_set: Ints
    evil_sets: Bools
    # By viewpoint: its seat, its index in KINDS, the seats it sees, the evil sets it allows.
    seat: Ints
    kind: Ints
    sees: Bools
    allows: Bools

    def holding(self, role: Role) -> Bools:
        """By deal and seat."""
        held: Bools = self.roles == ROLES.index(role)
        return held


@lru_cache(maxsize=16)
def deals_of(deck: tuple[Role, ...]) -> Deals:
    roles = _arrangements(deck)
    players = len(deck)
    seats = np.arange(players)
    bits = (1 << seats).astype(np.int32)
    seats_of = {role: (roles == ROLES.index(role)) @ bits for role in set(deck)}

    def seats_among(wanted: frozenset[Role]) -> Ints:
        return sum((seats_of[role] for role in wanted & seats_of.keys()), np.zeros(len(roles), int))

    seen = np.zeros(roles.shape, np.int32)
    for role in seats_of:
        shown = seats_among(SIGHT[role].evil | SIGHT[role].merlin)
        seen += (roles == ROLES.index(role)) * (shown[:, None] & ~bits).astype(np.int32)
    codes, viewpoint = _numbered(((seats * len(KINDS) + _KIND_OF[roles]) << players) + seen)
    evil_codes, evil_set = _numbered(seats_among(frozenset(r for r in deck if r.side is Side.EVIL)))

    allows = np.zeros((len(codes), len(evil_codes)), bool)
    allows[viewpoint, evil_set[:, None]] = True
    seat, kind = np.divmod(codes >> players, len(KINDS))
    evil_sets, sees = (evil_codes[:, None] & bits) > 0, (codes[:, None] & bits) > 0
    return Deals(roles, viewpoint, evil_set, evil_sets, seat, kind, sees, allows)


def _arrangements(deck: tuple[Role, ...]) -> Ints:
    """Seat each role in turn, in every way that the seats still free allow."""
    dealt = np.full((1, len(deck)), -1, np.int8)
    for role, copies in Counter(deck).items():
        free = np.nonzero(dealt < 0)[1].reshape(len(dealt), -1)
        ways = np.array(list(combinations(range(free.shape[1]), copies)))
        dealt = np.repeat(dealt, len(ways), axis=0)
        np.put_along_axis(dealt, free[:, ways].reshape(-1, copies), ROLES.index(role), axis=1)
    return dealt


def _numbered(codes: Ints) -> tuple[Ints, Ints]:
    """As np.unique with its inverse, but with no sorting: the codes are small."""
    present = np.bincount(codes.ravel()) > 0
    return np.nonzero(present)[0], (np.cumsum(present) - 1).astype(np.int16)[codes]
