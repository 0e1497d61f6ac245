"""The tables that the expert practises at: their decks, and who sits where."""

from enum import IntEnum
from typing import NamedTuple

import numpy as np

from avalon.engine import Role, Setup
from avalon.engine.advice import RECOMMENDED_ROLES
from avalon.engine.setup import DEFAULT_ROLES
from avalon.engine.table import EVIL_COUNT
from avalon.inference.arrays import Floats, Ints


class Player(IntEnum):
    EXPERT = 0
    HUMANLIKE = 1
    LOGIC = 2
    NAIVE = 3


# Experts alone; experts among each other kind; and strangers of all kinds with quirks of their own.
COMPANIES = (*(player.name.lower() for player in Player), "mixed")
_SHARES = (0.11, 0.52, 0.06, 0.11, 0.2)
# At other sizes than five and seven good has the easier game, and evil needs more practice.
_SHARES_FOR_EVIL = (0.36, 0.37, 0.04, 0.05, 0.18)


class Tables(NamedTuple):
    decks: list[tuple[Role, ...]]
    # By game: the index in COMPANIES.
    company: Ints
    # By game and seat: the Player, their chance of a random move, and their leaning to approve.
    players: Ints
    slips: Floats
    leaning: Floats


def draw_tables(games: int, players: int, chance: np.random.Generator) -> Tables:
    shape = (games, players)
    shares = _SHARES if players in (5, 7) else _SHARES_FOR_EVIL
    company = chance.choice(len(COMPANIES), games, p=shares)
    is_mixed = (company == COMPANIES.index("mixed"))[:, None]

    mix = chance.dirichlet((0.4, 0.9, 0.4, 0.4), games).cumsum(axis=1)
    strangers = (chance.random((*shape, 1)) > mix[:, None, :-1]).sum(axis=2)
    seated = np.where(is_mixed, strangers, company[:, None])
    # Mostly one expert, so that it cannot count on a partner who knows its ways.
    seated[np.arange(games), chance.integers(players, size=games)] = Player.EXPERT

    sloppiness = np.where(
        is_mixed, chance.random((games, 1)) ** 3, 0.02 * chance.random((games, 1))
    )
    slips = np.minimum(sloppiness * chance.exponential(size=shape), 1) * (seated != Player.EXPERT)
    leaning = is_mixed * (chance.normal(0, 0.8, (games, 1)) + chance.normal(0, 0.5, shape))
    decks = [_draw_deck(players, chance) for _ in range(32)]
    return Tables([decks[index % 32] for index in range(games)], company, seated, slips, leaning)


def _draw_deck(players: int, chance: np.random.Generator) -> tuple[Role, ...]:
    lot = chance.random()
    if lot < 0.75:
        roles = DEFAULT_ROLES if lot < 0.55 else RECOMMENDED_ROLES[players]
        return Setup.for_table(players, roles).deck
    good = [Role.MERLIN] * (chance.random() < 0.85) + [Role.PERCIVAL] * (chance.random() < 0.6)
    evil = chance.permutation([Role.ASSASSIN, Role.MORGANA, Role.MORDRED, Role.OBERON]).tolist()
    return Setup.for_table(players, good + evil[: chance.integers(EVIL_COUNT[players] + 1)]).deck
