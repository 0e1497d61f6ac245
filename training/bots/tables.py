"""The tables that the expert practises at: their decks, and who sits where."""

from enum import IntEnum
from typing import NamedTuple

import numpy as np

from avalon.engine import Role, Setup
from avalon.engine.advice import RECOMMENDED_ROLES
from avalon.engine.setup import DEFAULT_ROLES
from avalon.engine.table import EVIL_COUNT
from avalon.inference.arrays import Floats, Ints
from training.bots.strangers import draw_traits


class Player(IntEnum):
    EXPERT = 0
    HUMANLIKE = 1
    LOGIC = 2
    NAIVE = 3
    STRANGER = 4


# Experts alone; an expert among each other kind; and all kinds together, with slips and leanings.
COMPANIES = (*(player.name.lower() for player in Player), "mixed")


class Company(NamedTuple):
    """Whom the expert practises with."""

    # By COMPANIES, at five and seven players, and at other sizes. There good has the easier game,
    # and evil needs more practice against experts.
    shares: tuple[float, ...]
    shares_for_evil: tuple[float, ...]
    # By Player: their weight at a mixed table.
    mix: tuple[float, ...]


class Tables(NamedTuple):
    decks: list[tuple[Role, ...]]
    # By game: the index in COMPANIES.
    company: Ints
    # By game and seat: the Player, their chance of a random move, and their leaning to approve.
    players: Ints
    slips: Floats
    leaning: Floats
    # By game, seat and trait, for strangers.
    traits: Floats


def draw_tables(games: int, players: int, among: Company, chance: np.random.Generator) -> Tables:
    shape = (games, players)
    shares = among.shares if players in (5, 7) else among.shares_for_evil
    company = chance.choice(len(COMPANIES), games, p=shares)
    is_mixed = (company == COMPANIES.index("mixed"))[:, None]

    mix = chance.dirichlet(among.mix, games).cumsum(axis=1)
    drawn = (chance.random((*shape, 1)) > mix[:, None, :-1]).sum(axis=2)
    seated = np.where(is_mixed, drawn, company[:, None])
    # Mostly one expert, so that it cannot count on a partner who knows its ways.
    seated[np.arange(games), chance.integers(players, size=games)] = Player.EXPERT

    sloppiness = np.where(
        is_mixed, chance.random((games, 1)) ** 3, 0.02 * chance.random((games, 1))
    )
    slips = np.minimum(sloppiness * chance.exponential(size=shape), 1) * (seated != Player.EXPERT)
    leaning = is_mixed * (chance.normal(0, 0.8, (games, 1)) + chance.normal(0, 0.5, shape))
    some_decks = [_draw_deck(players, chance) for _ in range(32)]
    decks = [some_decks[index % 32] for index in range(games)]
    return Tables(decks, company, seated, slips, leaning, draw_traits(games, players, chance))


def _draw_deck(players: int, chance: np.random.Generator) -> tuple[Role, ...]:
    lot = chance.random()
    if lot < 0.75:
        roles = DEFAULT_ROLES if lot < 0.55 else RECOMMENDED_ROLES[players]
        return Setup.for_table(players, roles).deck
    good = [Role.MERLIN] * (chance.random() < 0.85) + [Role.PERCIVAL] * (chance.random() < 0.6)
    evil = chance.permutation([Role.ASSASSIN, Role.MORGANA, Role.MORDRED, Role.OBERON]).tolist()
    return Setup.for_table(players, good + evil[: chance.integers(EVIL_COUNT[players] + 1)]).deck
