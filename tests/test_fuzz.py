"""The parsers give a result or a coded error, whatever they are fed. AVALON_TEST_FUZZ scales it."""

import contextlib
import copy
import gzip
import io
import json
import os
from random import Random

from avalon import AvalonError
from avalon.cli.game_table import game_table
from avalon.records import Record, UnreadableFileError, read_games
from avalon.rooms.commands import ROOM_COMMANDS, read_command
from avalon.server.json_input import read_json
from avalon.text import Translator
from tests.games import sample_log, sample_record
from tests.logs import model_log, nlu_log, pro_avalon_log
from tests.rooms.evening import Evening

ROUNDS = int(os.environ.get("AVALON_TEST_FUZZ", "1500"))
ODD_VALUES = [
    *(None, True, False, 0, 1, 4, -1, 10, 2**70, 1.0, float("nan")),
    *("", "0", "vote", "merlin", "Ana", "\0", "\ud800", "\x1b[2J", "{name}", "a" * 300),
    *([], [0, 0], [[0]], [None], ["merlin"], {}, {"type": "vote"}, {"lady": True}, {"\ud800": 1}),
]
COMMANDS = [
    {"type": "propose", "prompt": 1, "team": [0, 1], "quest": 1},
    {"type": "vote", "prompt": 1, "approve": True},
    {"type": "quest", "prompt": 1, "success": True},
    {"type": "examine", "prompt": 1, "target": 2},
    {"type": "start", "roles": ["merlin", "servant", "servant", "minion", "minion"], "options": {}},
    {"type": "configure", "roles": ["merlin"], "options": {"lady": True}, "timers": {"vote": 9}},
    {"type": "arrange", "seating": [5, 4, 3, 2, 1]},
    {"type": "pick", "prompt": 1, "team": [0], "quest": 1},
    {"type": "say", "phrase": "trust", "seats": [1], "role": None},
    {"type": "chat", "text": "hello"},
    {"type": "add_bot", "bot": "logic"},
    {"type": "ask", "motion": "bot", "seat": 0},
    {"type": "consent", "motion": 1, "agree": True},
    *({"type": kind, "member": 2} for kind in ROOM_COMMANDS),
]


def mutated(value, chance):
    """Change, drop or repeat one thing somewhere inside."""
    value = copy.deepcopy(value)
    parent = value
    while True:
        key = chance.choice(list(parent) if isinstance(parent, dict) else range(len(parent)))
        if not (isinstance(parent[key], dict | list) and parent[key] and chance.random() < 0.8):
            break
        parent = parent[key]
    roll = chance.random()
    if roll < 0.15:
        del parent[key]
    elif roll < 0.25 and isinstance(parent, list):
        parent.append(parent[key])
    else:
        parent[key] = chance.choice(ODD_VALUES)
    return value


def garbled(data, chance):
    place = chance.randrange(len(data))
    return (
        data[:place]
        + chance.randbytes(chance.randint(0, 2))
        + data[place + chance.choice([0, 1, 40]) :]
    )


def test_the_record_parser():
    chance = Random(1)
    talkative = sample_record() | {
        "talk": [{"after": 1, "seat": 0, "phrase": "trust", "seats": [1]}]
    }
    samples = [talkative, sample_log(), pro_avalon_log(), nlu_log(), {"games": [model_log()]}]
    outcomes = set()
    for _ in range(ROUNDS):
        text = json.dumps(mutated(chance.choice(samples), chance))
        data = chance.choice(
            [text.encode()] * 4 + [text.encode("utf-16"), gzip.compress(text.encode(), mtime=0)]
        )
        with contextlib.suppress(UnreadableFileError):
            for game in read_games(
                io.BytesIO(garbled(data, chance) if chance.random() < 0.3 else data)
            ):
                if isinstance(game, Record):
                    "".join(game_table(game, game.game.view(0), Translator("ko"))).encode()
                outcomes.add(getattr(game, "code", "ok"))
    assert outcomes >= {"ok", "invalid_move", "invalid_record", "invalid_log", "wrong_phase"}


def test_the_command_parser_and_the_room_behind_it():
    chance = Random(1)
    evening = Evening()
    rooms = [evening.room, evening.start(options={"lady": True}).room]
    rooms += [evening.play_until(phase).room for phase in ("vote", "quest", "examine", "over")]
    outcomes = set()
    for _ in range(ROUNDS * 4):
        evening.room = chance.choice(rooms)
        command = {"id": "x", **chance.choice(COMMANDS)}
        command |= {"prompt": evening.room.last_turn} if "prompt" in command else {}
        data = json.dumps(mutated(command, chance)).encode()
        try:
            fields = read_json(garbled(data, chance) if chance.random() < 0.1 else data)
            evening.run(chance.choice([1, 1, 2, 3, 4, 5]), read_command(fields))
        except AvalonError as error:
            outcomes.add(error.code)
        else:
            outcomes.add("ok")
            evening.view(evening.room.members[0].id)
    assert outcomes >= {"ok", "invalid_request", "unknown_command", "host_only", "no_such_seat"}
