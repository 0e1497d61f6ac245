"""The library takes what a researcher's code hands it, or says what is wrong."""

import json

import numpy as np
import pytest

from avalon import AvalonError, Examine, Game, Said
from avalon.lab.arena import arena
from avalon.records import Record, read_game
from tests.games import NAMES


@pytest.mark.parametrize("seats", [[1, 2], np.array([1, 2]), range(1, 3)])
def test_a_phrase_may_list_its_seats_in_any_way(seats):
    game = Game()
    game.say(Said(np.int64(0), "suspect", seats))
    again = read_game(json.loads(json.dumps(Record(NAMES, game).to_json()))).game
    assert game.view().history == again.view().history == (Said(0, "suspect", (1, 2)),)


def test_seeds_and_counts_may_be_numpys():
    assert Game(np.int64(7), seed=np.int64(3)).deal == Game(7, seed=3).deal
    assert arena("random", "random", games=np.int64(2), workers=np.int64(1)).games == 2


@pytest.mark.parametrize(
    ("slip", "words"),
    [
        (lambda: Game(NAMES), "takes 5 to 10 players, not"),
        (lambda: Game(5.0), "takes 5 to 10 players, not 5.0"),
        (lambda: Game(roles="merlin,percival"), "`roles` must be a list"),
        (lambda: Game(roles=None), "`roles` must be a list"),
        (lambda: Game().view(1.0), "`seat` takes whole numbers"),
        (lambda: Game().say("I trust seat 1"), "A phrase is a `Said`"),
        (lambda: Game().say(Said(0, "trust", 1)), "`seats` lists seats"),
        (lambda: Game().say(Said(0, "trust", (1.0,))), "`seats` takes whole numbers"),
        (lambda: Examine(np.array([1, 2])), "`target` takes whole numbers"),
        (lambda: Record(NAMES, Game(7)).to_json(), "5 players but 7 roles"),
    ],
)
def test_a_slip_is_refused_with_its_cause(slip, words):
    with pytest.raises(AvalonError, match=words):
        slip()
