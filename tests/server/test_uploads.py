"""Reviewing one game of a file that holds several."""

import gzip
import json
import urllib.error
import urllib.request
from random import Random

import pytest

from tests.games import sample_record


def line(first_name):
    record = sample_record()
    return json.dumps(record | {"players": [first_name, *record["players"][1:]]}) + "\n"


def review(server, file, game):
    opener = urllib.request.build_opener(urllib.request.ProxyHandler({}))
    try:
        with opener.open(f"{server.url}/api/reviews?game={game}", file) as answer:
            return json.load(answer)
    except urllib.error.HTTPError as refusal:
        with refusal:
            return json.load(refusal)


def test_any_game_can_be_picked_and_a_broken_one_hides_no_other(server):
    file = (line("One") + "{broken\n" + line("Three")).encode()
    first, third = server.request("POST", "/api/reviews", file).ok(), review(server, file, 3)
    assert (first["names"][0], third["names"][0], first["games"]) == ("One", "Three", 3)
    for game, cause in [(2, "Not valid JSON at line 2"), (4, "It holds no game 4.")]:
        details = review(server, file, game)["details"]
        assert (details["games"], cause in details["cause"]) == (3, True)


@pytest.mark.parametrize(
    ("change", "reason"),
    [
        ({"version": 99}, "unknown_version"),
        ({"roles": ["merlin"]}, "game"),
        ({"moves": [{"seat": 0, "type": "vote", "approve": True}]}, "move"),
    ],
)
def test_a_refusal_has_a_reason_that_can_be_translated(server, change, reason):
    file = json.dumps(sample_record() | change).encode()
    assert review(server, file, 1)["details"]["reason"] == reason


@pytest.mark.parametrize("game", ["0", "-1", "two", "", "9" * 5000])
def test_a_game_is_picked_by_a_number_from_one(server, game):
    assert review(server, line("One").encode(), game)["error"] == "invalid_request"


NOT_GAMES = {
    "photo": b"\xff\xd8" + Random(1).randbytes(200_000) + b"\n{" * 7,
    "spreadsheet": b'"game","winner"\n1,good\n2,evil\n',
    "other json": b'{"format": "png"}',
    "other json lines": b'{"level": "info"}\n' * 7,
    "empty array": b"[]",
    "empty": b"",
}


@pytest.mark.parametrize("kind", NOT_GAMES)
def test_a_file_that_is_not_games_is_refused_as_that_with_no_count(server, kind):
    details = review(server, NOT_GAMES[kind], 1)["details"]
    assert (details["reason"], "games" in details) == ("file", False)


def test_the_count_of_games_is_the_true_one(server):
    last = review(server, gzip.compress((line("One") * 259 + line("Last")).encode()), 260)
    assert (last["games"], last["names"][0]) == (260, "Last")


def test_a_file_that_is_cut_short_keeps_its_first_games(server):
    file = f"[{line('One')}, {line('Two')[:99]}".encode()
    assert review(server, file, 1)["games"] == 2
    assert review(server, file, 2)["details"]["reason"] == "game"


@pytest.mark.parametrize(
    ("rest", "limit"),
    [
        ("{}" * 5000, "5,000 games"),
        ((" " * 100_000 + "{}") * 101, "10,000,000 characters"),
        ("{\n" * 1_000_000, "200 broken lines"),
    ],
    ids=["games", "characters", "broken lines"],
)
def test_a_file_past_a_limit_is_refused_with_that_limit_and_no_count(server, rest, limit):
    details = review(server, gzip.compress((line("One") + rest).encode()), 1)["details"]
    assert (limit in details["cause"], "games" in details) == (True, False)
