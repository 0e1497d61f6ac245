from random import Random

import pytest

from avalon import Side
from avalon.analysis.belief_timeline import belief_timeline
from avalon.analysis.hidden_info import sides_by_moment
from avalon.analysis.review import review
from avalon.bots.trained import judge_of
from avalon.records import Record
from tests.games import NAMES
from tests.tables import (
    answer,
    cards,
    play_quest,
    play_randomly,
    propose,
    random_add_on_game,
    reject,
    send,
    table,
    vote,
)

KNIGHTS = "merlin servant good_lancelot assassin evil_lancelot"


def reviewed(game, bots=()):
    return review(Record([f"P{seat}" for seat in range(len(game.roles))], game), bots)


def points(game):
    return {point.kind: point for point in reviewed(game).turning_points}


def test_a_lancelot_is_judged_by_the_side_that_he_was_on():
    game = table(KNIGHTS, loyalty="switch", lancelot=2)
    for _ in range(4):
        reject(game)
    propose(game)
    vote(game, {0, 1})
    assert points(game)["rejected_fifth"].seat == 4


def test_a_cancelled_team_counts_towards_the_fifth_and_whoever_cancels_that_is_named():
    game = table(plot=True, cards="king_returns")
    answer(game, 1)
    for _ in range(4):
        reject(game)
    send(game)
    answer(game, "use")
    assert (game.view().winner, points(game)["cancelled_fifth"].seat) == ("evil", 1)

    game = table(plot=True, cards="king_returns")
    answer(game, 1)
    send(game)
    answer(game, "use")
    for _ in range(3):
        reject(game)
    propose(game)
    vote(game, {0, 1})
    assert points(game)["rejected_fifth"].seat == 2


def test_secret_votes_are_judged_in_hindsight():
    game = table(secret_votes=True)
    propose(game, [1, 3])
    vote(game, {2, 3, 4})
    cards(game, fails=[3])
    assert points(game)["swing_vote"].seat == 2
    votes = [observation.what for observation in reviewed(game).glimpses]
    assert votes == ["reject", "reject", "approve", "approve", "approve"]


def test_nobody_is_blamed_for_a_vote_that_was_waived():
    game = table(no_fifth_vote=True)
    for _ in range(4):
        reject(game)
    propose(game, [1, 3])
    cards(game, fails=[3])
    found = points(game)
    assert "traitor_exposed" in found
    assert found.keys() <= {"traitor_exposed", "framed"}


@pytest.mark.parametrize(("target", "kind"), [(1, "flip_failed"), (3, "flip_saved")])
def test_a_flip_that_decided_a_quest_is_named_and_its_voters_are_not(target, kind):
    game = table(excalibur=True)
    propose(game, [2, target])
    answer(game, 2)
    vote(game, {1, 2, 4})
    cards(game, fails=[3])
    answer(game, target)
    found = points(game)
    assert (found[kind].seat, found[kind].other) == (2, target)
    assert "swing_vote" not in found


def test_a_flipped_card_that_was_set_aside_decided_nothing():
    game = table(excalibur=True, trapper=True)
    propose(game, [1, 2, 3])
    answer(game, 2)
    vote(game, range(5))
    cards(game, fails=[3])
    answer(game, 3)
    answer(game, 3)
    assert "flip_saved" not in points(game)
    seen = [
        (observation.moment, observation.seat, observation.what)
        for observation in reviewed(game).glimpses
    ]
    assert seen == [(5, 0, "success"), (4, 2, "fail")]


def test_merlins_exposure_is_to_the_recruit_who_took_the_dagger():
    game = table("merlin servant untrustworthy_servant assassin minion")
    for _ in range(3):
        play_quest(game)
    assert reviewed(game).dagger == 3
    answer(game, 2)
    found = reviewed(game)
    assert (found.dagger, found.sides[-2][2], found.sides[-1][2]) == (2, "good", "evil")


@pytest.mark.parametrize("seed", range(12))
def test_any_game_can_be_reviewed_and_nothing_certain_is_untrue(seed):
    chance = Random(seed)
    game = random_add_on_game(chance)
    sides = {}
    for _ in play_randomly(game, chance):
        views = [game.view(seat) for seat in range(len(game.roles))]
        sides[len(views[0].history)] = tuple(
            Side.GOOD if role == "moregano" else view.side
            for role, view in zip(game.roles, views, strict=True)
        )
    timeline = sides_by_moment(game.view(), game.roles)
    assert {moment: timeline[moment] for moment in sides} == sides

    found = reviewed(game)
    for eyes in (found.onlooker, *found.seats):
        for percents, then in zip(eyes.evil, found.sides, strict=True):
            for percent, side in zip(percents, then, strict=True):
                assert percent != (100 if side is Side.GOOD else 0)


def test_an_expert_bots_seat_shows_its_own_beliefs():
    game = table()
    play_quest(game, fails=1)
    found = review(Record(NAMES, game), [None, "expert", "naive", None, None])
    assert found.own_beliefs == (1,)
    assert found.seats[1] == belief_timeline(game.view(1), model=judge_of("expert"))
    assert found.seats[2] == belief_timeline(game.view(2))
