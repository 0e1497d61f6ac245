"""How a bot's manner differs from the next one's. It follows from its name, never from its role."""

from functools import lru_cache
from random import Random
from typing import NamedTuple


class Temperament(NamedTuple):
    """Each trait runs from 0 to 1."""

    # How soon it takes the floor again.
    talkative: float = 0.5
    # How much it would rather accuse than vouch.
    blunt: float = 0.5
    # How often it asks a question in place of giving an opinion.
    curious: float = 0.5


@lru_cache(maxsize=256)
def temperament_of(name: str) -> Temperament:
    rng = Random(name)
    return Temperament(rng.random(), rng.random(), rng.random())
