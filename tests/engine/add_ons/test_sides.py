"""The roles whose side is checked, changed or shown."""

import pytest

from avalon import Assassinate, IllegalMoveError, InvalidSetupError, Quest, Said
from avalon.engine import LoyaltySeen
from avalon.engine.rules.checks import ShowSide, SideChecked
from avalon.engine.rules.night import RoleSeen
from tests.tables import answer, awaited, cards, learned, play_quest, refusal, send, table

KNIGHTS = "merlin servant servant good_lancelot assassin minion evil_lancelot"
GOOD_LANCELOT, EVIL_LANCELOT = 3, 6


def sides(game):
    return game.view(GOOD_LANCELOT).side, game.view(EVIL_LANCELOT).side


def known(game, seat):
    return [
        (seen.target, seen.role) for seen in game.view(seat).secrets if isinstance(seen, RoleSeen)
    ]


class TestLancelots:
    @pytest.mark.parametrize("variant", [1, 2])
    def test_evil_and_merlin_see_the_evil_one_who_sees_nobody(self, variant):
        game = table(KNIGHTS, lancelot=variant)
        assert [game.view(seat).sees.evil for seat in (0, 3, 4, 6)] == [(4, 5, 6), (), (5, 6), ()]
        assert [known(game, seat) for seat in (0, 3, 4, 6)] == [[], [], [(6, "evil_lancelot")], []]

    def test_in_the_first_variant_a_card_is_turned_in_rounds_three_four_and_five(self):
        game = table(KNIGHTS, loyalty="switch blank switch")
        seen = []
        for fails in (1, 0, 1, 0):
            assert game.view().loyalty[game.view().round :] == (None,) * (5 - game.view().round)
            play_quest(game, fails)
            seen.append(sides(game)[0])
        assert seen == ["good", "evil", "evil", "good"]
        assert game.view().loyalty == (None, None, "switch", "blank", "switch")
        assert {secret.seat for secret in learned(game, "side_changed")} == {3, 6}

    def test_a_rejection_turns_no_card(self):
        game = table(KNIGHTS, lancelot=2, loyalty="switch switch")
        game.play(0, game.view(0).prompt.moves()[0])
        for seat in game.waiting:
            game.play(seat, game.view(seat).prompt.moves()[1])
        assert (game.view().rejections, sides(game)) == (1, ("evil", "good"))

    def test_each_plays_is_checked_and_wins_as_his_current_side(self):
        game = table(KNIGHTS, leader=1, loyalty="switch", lady=True)
        play_quest(game)
        play_quest(game)
        answer(game, EVIL_LANCELOT)
        assert learned(game, "loyalty_seen")[0].side == "good"
        send(game, [0, 3, 6])
        assert refusal(game, EVIL_LANCELOT, Quest(False)) == "good_must_succeed"
        assert game.view(GOOD_LANCELOT).prompt.success == (True, False)
        cards(game)
        game.play(4, Assassinate(1))
        assert game.view().history[-1].sides[3::3] == ("evil", "good")
        assert game.view(0).sees.evil == (4, 5, 6)

    def test_in_the_second_variant_five_cards_lie_face_up_and_the_evil_one_must_fail(self):
        game = table(KNIGHTS, lancelot=2, loyalty="blank switch")
        assert game.view().loyalty == ("blank", "switch", "blank", "blank", "blank")
        send(game, [3, 6])
        assert refusal(game, EVIL_LANCELOT, Quest(True)) == "role_must_fail"
        cards(game, [6])
        send(game, [0, 3, 6])
        assert [game.view(seat).prompt.success for seat in (3, 6)] == [(False,), (True,)]

    def test_in_the_third_variant_they_know_each_other_and_never_switch(self):
        game = table(KNIGHTS, lancelot=3)
        assert (known(game, 3), known(game, 6)) == ([(6, "evil_lancelot")], [(3, "good_lancelot")])
        assert (game.view(6).sees.evil, known(game, 4)) == ((4, 5), [])
        for fails in (1, 0, 1, 0):
            play_quest(game, fails)
        assert (sides(game), game.view().loyalty) == (("good", "evil"), ())

    def test_neither_holds_the_dagger(self):
        assert table("merlin servant good_lancelot evil_lancelot revealer").deal.dagger == 4
        with pytest.raises(InvalidSetupError, match="Lancelot"):
            table(KNIGHTS, dagger=EVIL_LANCELOT)


class TestChecks:
    @pytest.mark.parametrize(
        ("leader", "side"), [(0, "good"), (1, "good"), (2, "evil"), (3, "good"), (4, "evil")]
    )
    def test_the_cleric_checks_the_first_leader_to_whom_a_troublemaker_is_evil(self, leader, side):
        roles = "cleric merlin troublemaker untrustworthy_servant mordred assassin"
        game = table(roles, leader=leader)
        assert learned(game, "loyalty_seen") == [LoyaltySeen(0, leader, side, "cleric", at=0)]
        assert game.view().history == (SideChecked(None, leader, "cleric"),)
        assert awaited(game) == ("propose", leader)

    def test_anyone_may_report_as_the_cleric_but_only_on_the_first_leader(self):
        game = table("cleric merlin servant assassin minion", leader=1)
        for seat in (0, 2, 3, 4):
            game.say(Said(seat, "saw_evil", (1,)))
        for seat, target in ((0, 2), (1, 1)):
            with pytest.raises(IllegalMoveError, match="has not been shown"):
                game.say(Said(seat, "saw_good", (target,)))

    def test_the_troublemaker_fools_the_lady_but_not_merlin_and_cannot_fail(self):
        game = table("merlin troublemaker servant assassin minion", lady=True)
        send(game, [0, 1])
        assert refusal(game, 1, Quest(False)) == "good_must_succeed"
        cards(game)
        play_quest(game)
        answer(game, 1)
        assert (learned(game, "loyalty_seen")[0].side, game.view(0).sees.evil) == ("evil", (3, 4))

    @pytest.mark.parametrize("side", ["good", "evil"])
    def test_the_trickster_chooses_what_each_check_shows(self, side):
        game = table("cleric merlin servant trickster assassin", leader=3, lady=True)
        answer(game, side)
        play_quest(game)
        play_quest(game)
        answer(game, 3)
        answer(game, "good")
        seen = [(each.seat, each.by, each.side) for each in learned(game, "loyalty_seen")]
        assert seen == [(0, "cleric", side), (2, "lady", "good")]

    @pytest.mark.parametrize(("leader", "only"), [(1, "good"), (2, "evil"), (4, "evil")])
    def test_with_a_trickster_about_everyone_who_is_checked_is_asked(self, leader, only):
        game = table("cleric merlin troublemaker trickster assassin", leader=leader)
        assert (awaited(game), game.view(leader).prompt.choices) == (("show_side", leader), (only,))
        lie = "evil" if only == "good" else "good"
        assert refusal(game, leader, ShowSide(lie)) == "wrong_choice"


def test_the_revealer_is_shown_once_after_the_second_failed_quest():
    game = table("merlin servant servant assassin revealer")
    holders = []
    for fails in (1, 0, 1, 0):
        play_quest(game, fails)
        holders.append(game.view().holder("revealer"))
    assert holders == [None, None, 4, 4]
    assert [event.type for event in game.view().history].count("revealer_shown") == 1


@pytest.mark.parametrize("role", ["trickster", "lunatic", "brute", "revealer"])
def test_the_new_evil_roles_wake_with_evil_and_are_seen_by_merlin(role):
    game = table(f"merlin servant servant assassin {role}")
    assert [game.view(seat).sees.evil for seat in (0, 3, 4)] == [(3, 4), (4,), (3,)]


def test_in_the_fourth_variant_a_card_is_turned_before_every_quest():
    deck = "merlin good_lancelot servant assassin evil_lancelot"
    game = table(deck, lancelot=4, loyalty="switch switch blank blank blank blank")
    assert (game.view(1).side, game.view().loyalty) == ("evil", ("switch", None, None, None, None))
    play_quest(game)
    assert (game.view(1).side, game.view(4).sees.evil) == ("good", ())
