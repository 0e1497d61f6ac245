from collections import Counter
from random import Random

from avalon import Quest
from avalon.bots import BOTS
from avalon.bots.running import ask_reply
from avalon.bots.talk import next_cue
from tests.tables import send

NAMES = ["Ana", "Bors", "Kay", "Dinadan", "Elaine", "Gareth", "Lynette", "Tor", "Urien", "Viv"]
PERCIVAL_TABLE = "merlin percival servant assassin morgana"


def seated(game, people=(), bot="expert"):
    return [None if seat in people else BOTS[bot] for seat in range(len(game.roles))]


def cue_at(game, people=(), level="full", bot="expert"):
    return next_cue(game.view(), seated(game, people, bot), NAMES, level)


def converse(game, people=(), level="full", bot="expert", seed=0):
    """Let the bots speak until the floor is empty, and return what they said."""
    lines, rng = [], Random(seed)
    while cue := cue_at(game, people, level, bot):
        lines.append(ask_reply(BOTS[bot], game.view(cue.seat), cue, rng))
        game.say(lines[-1])
        assert len(lines) < 20
    return lines


def replies(game, cue, draws=40, bot="expert"):
    view = game.view(cue.seat)
    return Counter(ask_reply(BOTS[bot], view, cue, Random(seed)) for seed in range(draws))


def quest(game, team, failed_by=()):
    send(game, team)
    for seat in game.waiting:
        game.play(seat, Quest(seat not in failed_by))
