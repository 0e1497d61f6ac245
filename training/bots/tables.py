"""Draw the tables that the expert trains at: their decks, and who sits where."""

from enum import IntEnum
from typing import NamedTuple

import numpy as np

from avalon.engine import Role, Setup
from avalon.engine.advice import RECOMMENDED_ROLES
from avalon.engine.setup import DEFAULT_ROLES
from avalon.engine.table import EVIL_COUNT
from avalon.inference.arrays import Floats, Ints
from training.bots.opponents import draw_traits


class Player(IntEnum):
    """The first five are in the order of the opponent model's STYLES."""

    EXPERT = 0
    HUMANLIKE = 1
    LOGIC = 2
    NAIVE = 3
    RANDOMIZED = 4
    # A frozen network: a past self, or a best response to one.
    RIVAL = 5
    NOVICE = 6


# Experts alone; one expert among each other kind; and all kinds together, with added noise.
TABLE_KINDS = (*(player.name.lower() for player in Player), "mixed")


class OpponentMix(NamedTuple):
    """Whom the expert trains with."""

    # By TABLE_KINDS: at five and seven players, and at other sizes. At those good has the easier
    # game, so evil needs more games against experts.
    shares: tuple[float, ...]
    shares_for_evil: tuple[float, ...]
    # By Player: their weight at a mixed table.
    mix: tuple[float, ...]
    # The share of tables that have Merlin and the Assassin alone, or the recommended deck.
    deck_shares: tuple[float, float] = (0.55, 0.2)

    @classmethod
    def only(cls, player: Player) -> "OpponentMix":
        """One expert among players of one kind, with the default deck."""
        shares = tuple(float(kind == player.name.lower()) for kind in TABLE_KINDS)
        return cls(shares, shares, (1,) * len(Player), deck_shares=(1, 0))


class Tables(NamedTuple):
    decks: list[tuple[Role, ...]]
    # By game: the index in TABLE_KINDS.
    kind: Ints
    # By game and seat: the Player, their chance of a random move, and their bias to approve.
    players: Ints
    noise: Floats
    approval_bias: Floats
    # By game, seat and trait, for randomized opponents.
    traits: Floats

    @property
    def styles(self) -> Ints:
        styles = np.where(self.players == Player.RIVAL, Player.EXPERT, self.players)
        return np.where(styles == Player.NOVICE, Player.HUMANLIKE, styles)


def draw_tables(
    games: int, players: int, opponents: OpponentMix, rng: np.random.Generator
) -> Tables:
    shape = (games, players)
    shares = opponents.shares if players in (5, 7) else opponents.shares_for_evil
    kind = rng.choice(len(TABLE_KINDS), games, p=shares)
    is_mixed = (kind == TABLE_KINDS.index("mixed"))[:, None]

    mix = rng.dirichlet(opponents.mix, games).cumsum(axis=1)
    drawn = (rng.random((*shape, 1)) > mix[:, None, :-1]).sum(axis=2)
    seated = np.where(is_mixed, drawn, kind[:, None])
    # Mostly one expert, so that it cannot count on a partner who knows its ways.
    seated[np.arange(games), rng.integers(players, size=games)] = Player.EXPERT

    table_noise = np.where(is_mixed, rng.random((games, 1)) ** 3, 0.02 * rng.random((games, 1)))
    is_exact = np.isin(seated, (Player.EXPERT, Player.RIVAL))
    noise = np.minimum(table_noise * rng.exponential(size=shape), 1) * ~is_exact
    approval_bias = is_mixed * (rng.normal(0, 0.8, (games, 1)) + rng.normal(0, 0.5, shape))
    some_decks = [_draw_deck(players, opponents, rng) for _ in range(32)]
    decks = [some_decks[index % 32] for index in range(games)]
    return Tables(decks, kind, seated, noise, approval_bias, draw_traits(games, players, rng))


def _draw_deck(players: int, opponents: OpponentMix, rng: np.random.Generator) -> tuple[Role, ...]:
    lot = rng.random()
    if lot < sum(opponents.deck_shares):
        roles = DEFAULT_ROLES if lot < opponents.deck_shares[0] else RECOMMENDED_ROLES[players]
        return Setup.for_table(players, roles).deck
    good = [Role.MERLIN] * (rng.random() < 0.85) + [Role.PERCIVAL] * (rng.random() < 0.6)
    evil = rng.permutation([Role.ASSASSIN, Role.MORGANA, Role.MORDRED, Role.OBERON]).tolist()
    return Setup.for_table(players, good + evil[: rng.integers(EVIL_COUNT[players] + 1)]).deck
