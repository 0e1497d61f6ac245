"""The add-ons that touch quest cards: Excalibur, the Trapper, the Lunatic and the Brute."""

import pytest

from avalon import Game, Options, Propose, Quest
from avalon.engine.rules.excalibur import ExcaliburUsed, GiveExcalibur, UseExcalibur
from avalon.engine.rules.quest import CardSeen
from avalon.engine.rules.trapper import Trap
from tests.tables import (
    answer,
    awaited,
    cards,
    learned,
    play_quest,
    propose,
    refusal,
    send,
    table,
    vote,
)


def armed(team, holder, fails=(), **options):
    game = table(excalibur=True, **options)
    propose(game, team)
    answer(game, holder)
    vote(game, range(5))
    cards(game, fails)
    return game


class TestExcalibur:
    def test_the_leader_gives_it_to_another_member_before_the_vote(self):
        game = table(excalibur=True)
        propose(game, [0, 3])
        assert awaited(game) == ("give_excalibur", 0)
        assert refusal(game, 0, GiveExcalibur(0)) == "wrong_target"
        assert refusal(game, 0, GiveExcalibur(1)) == "wrong_target"
        answer(game, 3)
        assert (game.view().phase, game.view().badged("excalibur")) == ("vote", [3])

    def test_it_is_given_anew_with_each_proposal(self):
        game = table(excalibur=True)
        propose(game, [0, 3])
        answer(game, 3)
        vote(game, ())
        assert game.view().badges == ()
        propose(game, [2, 4])
        assert game.view(1).prompt.targets == (2, 4)

    @pytest.mark.parametrize(("fails", "result"), [((), "fail"), ((3,), "success")])
    def test_it_flips_a_card_and_shows_the_holder_alone_what_it_was(self, fails, result):
        game = armed([1, 3], holder=1, fails=fails)
        assert refusal(game, 1, UseExcalibur(1)) == "wrong_target"
        answer(game, 3)
        assert game.view().quests[0] == result
        assert ExcaliburUsed(1, 3) in game.view().history
        assert learned(game, "card_seen") == [CardSeen(1, 3, 1, not fails, "excalibur")]

    def test_the_holder_may_pass_and_then_learns_nothing(self):
        game = armed([1, 3], holder=1, fails=[3])
        game.play(1, game.view(1).prompt.moves()[0])
        assert (game.view().quests[0], learned(game, "card_seen")) == ("fail", [])


class TestTrapper:
    def test_teams_are_one_larger(self):
        assert Game(10, options=Options(trapper=True)).view().team_sizes == (4, 5, 5, 6, 6)
        assert refusal(table(trapper=True), 0, Propose([0, 1])) == "team_size"

    @pytest.mark.parametrize(("target", "fails"), [(3, 0), (1, 1)])
    def test_the_teams_own_leader_sees_one_card_and_removes_it(self, target, fails):
        game = table(trapper=True)
        send(game, [1, 2, 3])
        cards(game, [3])
        assert (awaited(game), game.view().leader) == (("trap", 0), 1)
        assert refusal(game, 0, Trap(4)) == "wrong_target"
        answer(game, target)
        assert game.view().history[-1].fails == fails
        assert learned(game, "card_seen") == [CardSeen(0, target, 1, target != 3, "trapper")]

    def test_it_comes_after_excalibur_and_sees_the_card_as_flipped(self):
        game = armed([0, 1, 2], holder=1, trapper=True)
        answer(game, 2)
        answer(game, 2)
        seen = {secret.by: secret.success for secret in learned(game, "card_seen")}
        assert (seen, game.view().quests[0]) == ({"excalibur": True, "trapper": False}, "success")


def test_the_lunatic_must_fail():
    game = table("merlin servant servant assassin lunatic")
    send(game, [3, 4])
    assert (game.view(4).prompt.success, game.view(3).prompt.success) == ((False,), (True, False))
    assert refusal(game, 4, Quest(True)) == "role_must_fail"


def test_the_brute_may_fail_only_the_first_three_quests():
    game = table("merlin servant servant brute assassin")
    for fails in (1, 0, 1):
        play_quest(game, fails)
    send(game, [0, 3, 4])
    assert refusal(game, 3, Quest(False)) == "role_must_succeed"


@pytest.mark.parametrize(("quest", "allowed"), [(3, (True, False)), (4, (True,))])
def test_with_targeting_the_brute_goes_by_the_quests_number(quest, allowed):
    game = table("brute merlin servant servant assassin", targeting=True)
    send(game, quest=quest)
    assert game.view(0).prompt.success == allowed
