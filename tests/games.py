"""Sample games of our own making, and the real ones where they are at hand."""

import os
from pathlib import Path

import pytest

from avalon import Assassinate
from avalon.records import Record
from tests.tables import play_quest, reject, table

ROOT = Path(__file__).parent.parent
NAMES = ["Ana", "민수", "さくら", "Dev", "Eli"]


def real_games(name):
    """A file of games from github.com/WhoaWhoa/avalonlogs, which has no licence to pass them on."""
    folder = os.environ.get("AVALON_TEST_GAMES")
    if not folder or not Path(folder, name).exists():
        pytest.skip("the avalongame.online games are not distributed: set AVALON_TEST_GAMES")
    return Path(folder, name)


def sample_record():
    """One rejection, a failed second quest, and Merlin found."""
    game = table()
    reject(game)
    for fails in (0, 1, 0, 0):
        play_quest(game, fails)
    game.play(3, Assassinate(0))
    return Record(NAMES, game).to_json()


def sample_log():
    """The game of `sample_record`, as avalongame.online would write it."""
    ana, minsu, sakura, dev, eli = NAMES

    def proposal(leader, team, votes=NAMES):
        state = "APPROVED" if votes else "REJECTED"
        return {"proposer": leader, "team": team, "votes": list(votes), "state": state}

    def mission(size, fails, *proposals):
        played = {"numFails": fails} if proposals else {}
        return {"teamSize": size, "failsRequired": 1, "proposals": list(proposals), **played}

    return {
        "players": [{"name": name, "uid": str(seat)} for seat, name in enumerate(NAMES)],
        "missions": [
            mission(2, 0, proposal(ana, [ana, minsu], []), proposal(minsu, [minsu, ana])),
            mission(3, 1, proposal(sakura, [dev, ana, minsu])),
            mission(2, 0, proposal(dev, [ana, minsu])),
            mission(3, 0, proposal(eli, [ana, minsu, sakura])),
            mission(3, None),
        ],
        "outcome": {
            "state": "EVIL_WIN",
            "message": "Merlin assassinated",
            "assassinated": ana,
            "votes": [
                {ana: True, minsu: True},
                {ana: True, minsu: True, dev: False},
                {ana: True, minsu: True},
                {ana: True, minsu: True, sakura: True},
            ],
            "roles": [
                {"name": eli, "role": "EVIL MINION", "assassin": False},
                {"name": dev, "role": "ASSASSIN", "assassin": True},
                {"name": ana, "role": "MERLIN", "assassin": False},
                {"name": minsu, "role": "LOYAL FOLLOWER", "assassin": False},
                {"name": sakura, "role": "LOYAL FOLLOWER", "assassin": False},
            ],
        },
    }
