"""The add-ons that change the assassination."""

import pytest

from avalon import Assassinate, Outcome
from avalon.engine.rules.night import RoleSeen
from avalon.engine.rules.show_evil import EvilShown
from tests.tables import FIVE, answer, awaited, learned, play_quest, refusal, table

LOVERS = "merlin tristan isolde servant assassin minion"
UNTRUSTWORTHY = "merlin servant untrustworthy_servant assassin minion"
FOUND, MISSED = Outcome("evil", "assassination"), Outcome("good", "quests")


def after_three_successes(roles, **options):
    game = table(roles, **options)
    for _ in range(3):
        play_quest(game)
    return game


class TestLovers:
    def test_they_know_each_other(self):
        seen = learned(table(LOVERS), "role_seen")
        assert seen == [RoleSeen(1, 2, "isolde"), RoleSeen(2, 1, "tristan")]

    @pytest.mark.parametrize(
        ("named", "outcome"),
        [((0,), FOUND), ((2, 1), FOUND), ((1,), MISSED), ((0, 1), MISSED), ((1, 3), MISSED)],
    )
    def test_the_dagger_must_name_merlin_alone_or_both_of_them(self, named, outcome):
        game = after_three_successes(LOVERS)
        game.play(4, Assassinate(*named))
        assert game.outcome == outcome

    def test_a_pair_is_two_other_players_and_only_where_the_lovers_play(self):
        assert refusal(after_three_successes(LOVERS), 4, Assassinate(1, 1)) == "wrong_pair"
        assert refusal(after_three_successes(LOVERS), 4, Assassinate(1, 4)) == "wrong_pair"
        assert refusal(after_three_successes(FIVE), 3, Assassinate(0, 1)) == "wrong_pair"


class TestUntrustworthyServant:
    def test_they_look_evil_to_merlin_and_know_the_assassin_who_does_not_know_them(self):
        game = table(UNTRUSTWORTHY)
        assert [game.view(seat).sees.evil for seat in (0, 2, 3)] == [(2, 3, 4), (3,), (4,)]
        assert learned(game, "role_seen") == [RoleSeen(2, 3, "assassin")]

    @pytest.mark.parametrize(("target", "outcome"), [(0, FOUND), (1, MISSED)])
    def test_once_found_they_turn_evil_and_make_the_kill(self, target, outcome):
        game = after_three_successes(UNTRUSTWORTHY)
        assert awaited(game) == ("recruit", 3)
        answer(game, 2)
        assert [seat for seat in range(5) if game.view(seat).dagger] == [2]
        game.play(2, Assassinate(target))
        assert (game.outcome, game.view().history[-1].sides[2]) == (outcome, "evil")

    @pytest.mark.parametrize("guess", [0, 1])
    def test_after_a_wrong_guess_they_stay_good_and_the_assassin_strikes(self, guess):
        game = after_three_successes(UNTRUSTWORTHY)
        answer(game, guess)
        assert (awaited(game), game.view(2).side) == (("assassinate", 3), "good")


def test_the_house_rule_shows_who_is_evil_now_before_the_dagger_falls():
    roles = "merlin servant servant good_lancelot assassin oberon evil_lancelot"
    game = after_three_successes(roles, show_evil=True, loyalty="switch")
    assert (game.view().history[-1], awaited(game)) == (EvilShown((3, 4, 5)), ("assassinate", 4))


def test_without_merlin_none_of_this_happens():
    game = after_three_successes(
        "tristan isolde untrustworthy_servant assassin minion", show_evil=True
    )
    assert (game.outcome, game.view().tokens) == (MISSED, ())
