import pytest

from avalon import Examine, Outcome, Propose, Said
from avalon.engine import LadyUsed, LoyaltySeen
from tests.tables import SEVEN, play_quest, refusal, reject, table


class TestTargeting:
    def test_the_leader_must_pick_a_quest_and_its_size_applies(self):
        game = table(SEVEN, targeting=True)
        assert refusal(game, 0, Propose([0, 1])) == "quest_needed"
        assert refusal(game, 0, Propose([0, 1], quest=4)) == "team_size"

    def test_the_two_fail_rule_belongs_to_quest_four_whenever_it_is_played(self):
        game = table(SEVEN, targeting=True)
        play_quest(game, fails=1, quest=4)
        play_quest(game, fails=1, quest=2)
        play_quest(game, fails=0, quest=3)
        play_quest(game, fails=1, quest=1)
        assert game.view().quests == ("fail", "fail", "success", "success", None)

    def test_a_played_quest_cannot_be_picked(self):
        game = table(targeting=True)
        play_quest(game, quest=3)
        assert refusal(game, 1, Propose([0, 1], quest=3)) == "quest_closed"

    def test_quest_five_opens_only_after_two_successes(self):
        game = table(targeting=True)
        play_quest(game, fails=0, quest=1)
        play_quest(game, fails=1, quest=2)
        assert refusal(game, 2, Propose([0, 1, 2], quest=5)) == "quest_closed"
        play_quest(game, fails=0, quest=4)
        assert game.view().open_quests == (3, 5)

    def test_picking_another_quest_does_not_reset_the_rejections(self):
        game = table(targeting=True)
        for quest in (1, 2, 3, 4, 1):
            reject(game, quest)
        assert game.outcome == Outcome("evil", "rejections")


def lady_after(results, **options):
    game = table(SEVEN, lady=True, **options)
    for fails in results:
        if game.view().phase == "examine":
            [holder] = game.waiting
            game.play(holder, game.view(holder).prompt.moves()[0])
        play_quest(game, fails)
    return game


class TestLady:
    @pytest.mark.parametrize(("leader", "holder"), [(0, 6), (3, 2)])
    def test_she_starts_on_the_first_leaders_right(self, leader, holder):
        assert table(SEVEN, leader, lady=True).view().holder("lady") == holder

    @pytest.mark.parametrize(
        ("results", "phase"),
        [
            ([0], "propose"),
            ([0, 1], "examine"),
            ([0, 1, 0], "examine"),
            ([0, 1, 0, 2], "examine"),
            ([0, 0, 0], "assassinate"),
            ([1, 1, 1], "over"),
            ([0, 1, 0, 0], "assassinate"),
            ([0, 1, 0, 2, 0], "assassinate"),
        ],
    )
    def test_she_acts_after_quests_two_to_four_unless_they_make_three_of_a_kind(
        self, results, phase
    ):
        assert lady_after(results).view().phase == phase

    def test_with_targeting_the_quests_are_counted(self):
        game = table(SEVEN, lady=True, targeting=True)
        play_quest(game, quest=4)
        assert game.view().phase == "propose"
        play_quest(game, quest=1)
        assert game.view().phase == "examine"

    def test_she_does_not_act_again_after_a_rejection(self):
        game = lady_after([0, 1])
        game.play(6, Examine(0))
        reject(game)
        assert game.view().phase == "propose"

    def test_the_pick_is_public_the_side_is_private_and_she_passes_on(self):
        game = lady_after([0, 1], leader=1)
        game.play(0, Examine(6))
        assert game.view(0).secrets[-1] == LoyaltySeen(0, 6, "evil", at=6)  # Mordred
        assert game.view().history[-1] == LadyUsed(0, 6)
        assert game.view().holder("lady") == 6
        others = [secret for seat in range(1, 7) for secret in game.view(seat).secrets]
        assert not any(isinstance(secret, LoyaltySeen) for secret in others)

    def test_nobody_who_has_held_her_can_be_picked(self):
        game = lady_after([0, 1, 0, 2])
        assert game.waiting == (1,)
        for held in (6, 0, 1):
            assert refusal(game, 1, Examine(held)) == "wrong_target"

    def test_the_holder_may_lie_about_what_she_showed(self):
        game = lady_after([0, 1])
        game.play(6, Examine(0))
        game.say(Said(6, "saw_evil", (0,)))
        assert game.view().history[-1] == Said(6, "saw_evil", (0,))
