from random import Random

import pytest

from avalon.inference.exact.evil_sets import evil_sets
from tests.tables import SEVEN, play_quest, play_randomly, random_game, table


@pytest.mark.parametrize("seed", range(15))
def test_the_true_evil_seats_are_never_ruled_out(seed):
    rng = Random(seed)
    game = random_game(rng)
    truth = {seat for seat, role in enumerate(game.roles) if role.side == "evil"}
    for _ in play_randomly(game, rng):
        viewer = rng.choice([None, *range(len(game.roles))])
        assert truth in evil_sets(game.view(viewer))


def test_fail_cards_narrow_the_field():
    game = table()
    play_quest(game, fails=1)  # seats 0 and 3
    assert len(evil_sets(game.view())) == 7
    assert evil_sets(game.view(0)) == [{3, 4}]
    assert len(evil_sets(game.view(1))) == 5


def test_percival_knows_that_one_of_his_two_is_evil():
    assert all(len(evil & {0, 5}) == 1 for evil in evil_sets(table(SEVEN).view(1)))
