"""Bots as their writers might get them right or wrong. Worker processes import them by name."""

import os

from avalon import Propose, Quest, Said, Vote
from avalon.bots import BOTS


def talking(talk):
    def bot(view, chance):
        return BOTS["random"](view, chance)

    bot.talk = talk
    return bot


def agreeable(view, chance):
    return view.prompt.moves()[0]


def chatty(view, chance):
    """It fails unless its own phrase is the last thing that it said."""
    own = [event for event in view.history if event.type == "said" and event.seat == view.seat]
    assert own[-1].seats == (view.turn % view.players,)
    return BOTS["logic"](view, chance)


chatty.talk = lambda view, chance: Said(view.seat, "suspect", [view.turn % view.players])


def noisy(view, chance):
    print("thinking")
    return agreeable(view, chance)


def single_threaded(view, chance):
    assert os.environ["OPENBLAS_NUM_THREADS"] == "1"
    return agreeable(view, chance)


def fragile_merlin(view, chance):
    if view.role == "merlin" and view.quests.count("fail") == 2:
        return 1 / 0
    return BOTS["logic"](view, chance)


def always_fails(view, chance):
    return Quest(False) if view.phase == "quest" else agreeable(view, chance)


def always_votes(view, chance):
    return Vote(True)


def goes_alone(view, chance):
    return Propose([view.seat]) if view.phase == "propose" else agreeable(view, chance)


def dies(view, chance):
    os._exit(3)


impostor = talking(lambda view, chance: Said((view.seat + 1) % 5, "claim", role="merlin"))
