"""Reviewing one game of a file that holds several."""

import gzip
import json
import urllib.error
import urllib.request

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


@pytest.mark.parametrize(
    ("padding", "limit"), [(0, "first 200 games"), (100_000, "first 4,000,000 characters")]
)
def test_the_rest_of_a_long_file_is_not_read_and_says_so(server, padding, limit):
    file = gzip.compress((line("One") + " " * padding).encode() * 300)
    games = review(server, file, 1)["games"]
    assert review(server, file, games - 1)["names"][0] == "One"
    assert limit in review(server, file, games)["message"]
