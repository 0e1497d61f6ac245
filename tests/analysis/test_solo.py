from math import exp
from random import Random

import pytest
from msgspec.structs import replace

from avalon import Role
from avalon.analysis.results import result_of
from avalon.analysis.solo import SoloGame, solo_game, solo_rating
from avalon.bots import LOBBY_BOTS
from avalon.records import read_game
from tests.games import NAMES, sample_record

EVIL_WON = result_of(NAMES, read_game(sample_record()).game.view())
WINNER = EVIL_WON.sides.index("evil")
LOSER = EVIL_WON.sides.index("good")


def among(level, seat):
    return [None if other == seat else level for other in range(len(NAMES))]


def rating_after(seat, level):
    return solo_rating([solo_game(EVIL_WON, seat, among(level, seat))]).curve[-1].rating


def test_the_lobbys_levels_are_in_order_of_strength():
    ratings = [solo_rating([]).levels[level] for level in LOBBY_BOTS]
    assert ratings == sorted(set(ratings))


def test_a_win_among_stronger_bots_counts_for_more():
    assert rating_after(WINNER, "expert") > rating_after(WINNER, "novice") > 1000
    assert rating_after(LOSER, "expert") < 1000


@pytest.mark.parametrize("other", [None, "random", "model=mock"])
def test_a_table_with_another_person_or_an_unmeasured_bot_is_not_rated(other):
    bots = among("expert", WINNER)
    bots[LOSER] = other
    assert solo_game(EVIL_WON, WINNER, bots) is None


def test_a_deck_with_an_add_ons_role_is_not_rated():
    result = replace(EVIL_WON, roles=(*EVIL_WON.roles[:-1], Role("lunatic")))
    assert solo_game(result, WINNER, among("expert", WINNER)) is None


@pytest.mark.parametrize("skill", [-1, 0, 1])
def test_the_rating_finds_a_players_skill_whatever_seats_they_get(skill):
    rng = Random(1)
    pars = [rng.uniform(-1, 1) for _ in range(600)]
    games = [
        SoloGame(at, rng.random() < 1 / (1 + exp(-par - skill)), par) for at, par in enumerate(pars)
    ]
    today = solo_rating(games).curve[-1]
    assert today.games == 600
    assert abs(today.rating - (1000 + 400 * skill)) < 2 * today.uncertainty < 250
