from collections import Counter
from random import Random

from avalon.bots import BOTS


def choices(name, game, seat, draws=60):
    return Counter(BOTS[name](game.view(seat), Random(seed)) for seed in range(draws))


def phrases(name, game, seat, draws=60):
    return Counter(BOTS[name].talk(game.view(seat), Random(seed)) for seed in range(draws))
