"""The engine's tables of roles as arrays, and dealing many games from them."""

from collections.abc import Iterable

import numpy as np

from avalon.engine import Role, Side
from avalon.engine.powers import sight_of
from avalon.engine.roles import DAGGER_ORDER
from avalon.engine.setup import Options
from avalon.inference.arrays import Ints
from avalon.lab.base_box import ROLES

IS_EVIL = np.array([role.side is Side.EVIL for role in ROLES])
_SIGHTS = [sight_of(role, Options()) for role in ROLES]

# By the viewer's role and another's: 1 if shown as evil, -1 if shown as Merlin, else 0.
SHOWN_AS = np.array(
    [[(seen in sight.evil) - (seen in sight.merlin) for seen in ROLES] for sight in _SIGHTS],
    np.int8,
)

_CLAIM_TO_DAGGER = np.array(
    [-DAGGER_ORDER.index(role) if role in DAGGER_ORDER else -np.inf for role in ROLES], np.float32
)


def role_numbers(deck: Iterable[Role]) -> Ints:
    return np.array([ROLES.index(role) for role in deck], np.int8)


def deal(decks: Ints, chance: np.random.Generator) -> tuple[Ints, Ints, Ints]:
    """The roles, the first leader, and the dagger's holder, who is -1 without Merlin."""
    roles = chance.permuted(decks, axis=1)
    leader = chance.integers(decks.shape[1], size=len(decks), dtype=np.int8)
    claims = _CLAIM_TO_DAGGER[roles] + chance.random(roles.shape, np.float32) / 2
    has_merlin = (roles == ROLES.index(Role.MERLIN)).any(axis=1)
    return roles, leader, np.where(has_merlin, claims.argmax(axis=1), -1).astype(np.int8)
