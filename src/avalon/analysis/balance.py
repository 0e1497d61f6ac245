"""A deck's balance: how often good wins it at a table of our own bots."""

import time
from random import Random

from msgspec import Struct

from avalon.bots import BOTS, DEFAULT_BOT
from avalon.bots.running import ask_move
from avalon.engine import Setup, Side
from avalon.engine.game import Game

# With this many, the share is within about seven points either way, 19 times in 20.
ENOUGH_GAMES = 200
# A large table with many add-ons is slow, and gets fewer games rather than more time than this.
MOST_SECONDS = 30


class Balance(Struct, frozen=True):
    games: int = 0
    good_wins: int = 0
    # The processor time that they took.
    seconds: float = 0
    is_final: bool = False


def play_more(setup: Setup, so_far: Balance, seconds: float) -> Balance:
    """Play on for about so many seconds. Game N is always the same game, with no table talk."""
    games, good_wins = so_far.games, so_far.good_wins
    started, spent = time.process_time(), 0.0
    while games < ENOUGH_GAMES and spent <= seconds:
        good_wins += _winner(setup, games) is Side.GOOD
        games += 1
        spent = time.process_time() - started
    total = so_far.seconds + spent
    return Balance(games, good_wins, total, games == ENOUGH_GAMES or total >= MOST_SECONDS)


def _winner(setup: Setup, seed: int) -> Side | None:
    game = Game(setup.players, roles=setup.deck, options=setup.options, seed=seed)
    rng = Random(f"moves {seed}")
    while game.waiting:
        seat = game.waiting[0]
        game.play(seat, ask_move(BOTS[DEFAULT_BOT], game.view(seat), rng))
    return game.view().winner
