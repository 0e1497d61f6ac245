from collections import Counter

import pytest

from avalon import Game, IllegalMoveError, Options, Outcome, Said, Vote
from avalon.engine.rules.checks import SideChecked
from avalon.engine.rules.plot.dealing import GivePlot
from avalon.engine.rules.plot.held import cards_of
from avalon.engine.rules.plot.kept import Ambush, CardShown
from avalon.engine.rules.quest import CardSeen
from avalon.prose import describe
from tests.tables import (
    FIVE,
    SEVEN,
    answer,
    awaited,
    cards,
    learned,
    propose,
    refusal,
    reject,
    send,
    table,
    vote,
)


def dealt(drawn, *receivers, roles=SEVEN, **options):
    """A game in which the first leader has given these cards to these seats."""
    game = table(roles, plot=True, cards=drawn, **options)
    for seat in receivers:
        answer(game, seat)
    return game


def sides_seen(game):
    return [(seen.seat, seen.target, seen.side) for seen in learned(game, "loyalty_seen")]


@pytest.mark.parametrize(
    ("players", "pile", "drawn"), [(5, 7, 1), (6, 7, 1), (7, 15, 2), (8, 15, 2), (10, 15, 3)]
)
def test_the_pile_and_the_draw_follow_the_tables_size(players, pile, drawn):
    game = Game(players, options=Options(plot=True), seed=1)
    assert (len(game.deal.plot), game.view().drawn) == (pile, game.deal.plot[:drawn])


def test_the_copies_of_each_card():
    small = {"lead_to_victory": 2, "ambush": 2, "king_returns": 1, "charge": 1}
    small |= {"restore_your_honor": 1}
    large = small | {"king_returns": 3, "charge": 2, "we_found_you": 1, "are_you_the_one": 2}
    large |= {"show_your_true_nature": 1, "show_your_strength": 1}
    piles = [Game(players, options=Options(plot=True)).deal.plot for players in (6, 7)]
    assert list(map(Counter, piles)) == [small, large]


def test_the_leader_gives_the_cards_to_others_once_a_round():
    game = dealt("ambush king_returns charge we_found_you")
    assert refusal(game, 0, GivePlot(0)) == "wrong_target"
    answer(game, 2)
    answer(game, 2)
    assert cards_of(game.view(), 2) == ("ambush", "king_returns")
    reject(game)
    send(game)
    answer(game, "pass")
    cards(game)
    answer(game, None)
    assert (awaited(game), game.view().drawn) == (("give_plot", 2), ("charge", "we_found_you"))


class TestLeadToVictory:
    def test_holders_are_asked_clockwise_and_only_one_may_use_it_before_a_vote(self):
        game = dealt("lead_to_victory lead_to_victory", 1, 5, leader=3)
        assert awaited(game) == ("propose", 3)
        reject(game)
        assert awaited(game) == ("lead_to_victory", 5)
        answer(game, "use")
        assert (awaited(game), game.view().rejections) == (("propose", 5), 1)
        reject(game)
        assert (awaited(game), game.view().leader) == (("lead_to_victory", 1), 6)

    def test_a_pass_keeps_the_card_and_the_leader_is_not_asked(self):
        game = dealt("lead_to_victory lead_to_victory", 1, 5)
        reject(game)
        answer(game, "pass")
        assert (awaited(game), cards_of(game.view(), 5)) == (("propose", 1), ("lead_to_victory",))

    def test_the_new_leader_draws_the_rounds_cards(self):
        game = dealt("lead_to_victory", 3, roles=FIVE)
        send(game)
        cards(game)
        answer(game, "use")
        assert awaited(game) == ("give_plot", 3)


class TestAmbush:
    def test_it_shows_one_card_and_each_card_has_one_viewer(self):
        game = dealt("ambush ambush", 6, 2)
        send(game, [0, 4])
        cards(game, [4])
        assert awaited(game) == ("ambush", 2)
        answer(game, 4)
        assert refusal(game, 6, Ambush(4)) == "wrong_target"
        answer(game, None)
        assert learned(game, "card_seen") == [CardSeen(2, 4, 1, False, "ambush")]
        assert [cards_of(game.view(), seat) for seat in (2, 6)] == [(), ("ambush",)]
        assert game.view().quests[0] == "fail"

    def test_a_seat_with_two_may_use_both(self):
        game = dealt("ambush ambush", 2, 2)
        send(game, [0, 4])
        cards(game)
        answer(game, 4)
        answer(game, 0)
        assert [seen.target for seen in learned(game, "card_seen")] == [4, 0]


class TestKingReturns:
    def test_it_cancels_an_approved_team_as_one_more_rejection(self):
        game = dealt("king_returns king_returns", 1, 4)
        reject(game)
        send(game)
        assert awaited(game) == ("king_returns", 1)
        answer(game, "use")
        view = game.view()
        assert (awaited(game), view.rejections, view.team) == (("propose", 2), 2, ())

    @pytest.mark.parametrize("no_fifth_vote", [False, True])
    def test_cancelling_the_fifth_team_wins_for_evil(self, no_fifth_vote):
        game = dealt("king_returns", 1, roles=FIVE, no_fifth_vote=no_fifth_vote)
        for _ in range(4):
            reject(game)
        (propose if no_fifth_vote else send)(game)
        answer(game, "use")
        assert game.outcome == Outcome("evil", "rejections")

    @pytest.mark.parametrize("no_fifth_vote", [False, True])
    def test_the_rejections_stand_until_the_team_can_no_longer_be_cancelled(self, no_fifth_vote):
        game = dealt("king_returns", 1, roles=FIVE, no_fifth_vote=no_fifth_vote)
        for _ in range(4):
            reject(game)
        (propose if no_fifth_vote else send)(game)
        assert (awaited(game), game.view().rejections) == (("king_returns", 1), 4)
        text = describe(game.view(1), rules=False)
        assert "4 of 5" in text
        assert "if it is cancelled, evil wins" in text
        answer(game, "pass")
        assert (game.view().phase, game.view().rejections) == ("quest", 0)


class TestWeFoundYou:
    def test_the_member_is_named_before_the_cards_and_their_card_is_shown(self):
        game = dealt("we_found_you ambush", 1, 2)
        send(game, [0, 4])
        answer(game, 4)
        assert game.view().badged("face_up") == [4]
        cards(game, [4])
        assert game.view().history[-1] == CardShown(4, 1, False)
        assert game.view(2).prompt.targets == (0,)

    def test_excalibur_cannot_flip_a_face_up_card(self):
        game = dealt("we_found_you lead_to_victory", 1, 1, excalibur=True)
        propose(game, [3, 4])
        answer(game, 3)
        vote(game, range(7))
        answer(game, 4)
        cards(game, [4])
        assert game.view().quests[0] == "fail"


class TestCharge:
    def test_holders_vote_first_and_are_shown_together_every_time(self):
        game = dealt("charge charge", 5, 2)
        for _ in range(2):
            propose(game)
            assert awaited(game) == ("vote", 2, 5)
            game.play(5, Vote(True))
            assert game.view().badges == ()
            game.play(2, Vote(False))
            assert (game.view().badged("approved"), game.view().badged("rejected")) == ([5], [2])
            assert awaited(game) == ("vote", 0, 1, 3, 4, 6)
            vote(game, [0, 6])
            assert game.view().history[-1].approvals == (0, 5, 6)

    def test_an_open_vote_is_part_of_a_secret_count(self):
        game = dealt("charge", 2, roles=FIVE, secret_votes=True)
        send(game)
        vote(game, [0, 1])
        assert (game.view().history[-1].count, game.view().phase) == (3, "quest")


class TestRestoreYourHonor:
    def test_it_takes_another_players_card(self):
        game = dealt("charge restore_your_honor", 2, 3)
        assert game.view(3).prompt.targets == (2,)
        answer(game, 2)
        assert [cards_of(game.view(), seat) for seat in (2, 3)] == [(), ("charge",)]

    def test_the_taker_picks_among_several(self):
        roles = f"{SEVEN} servant servant"
        game = dealt("charge ambush restore_your_honor", 2, 2, 3, 2, roles=roles)
        assert game.view(3).prompt.choices == ("ambush", "charge")
        answer(game, "charge")
        assert [cards_of(game.view(), seat) for seat in (2, 3)] == [("ambush",), ("charge",)]

    def test_with_nothing_to_take_it_is_lost(self):
        game = dealt("charge restore_your_honor", 2, 2)
        assert (awaited(game), cards_of(game.view(), 2)) == (("propose", 0), ("charge",))


def test_are_you_the_one_checks_a_neighbour():
    game = dealt("are_you_the_one", 6)
    assert game.view(6).prompt.targets == (0, 5)
    answer(game, 5)
    assert (sides_seen(game), awaited(game)) == ([(6, 5, "evil")], ("give_plot", 0))


def test_show_your_true_nature_shows_ones_side_to_a_player_of_ones_choice():
    game = dealt("show_your_true_nature", 6, 3)
    assert sides_seen(game) == [(3, 6, "evil")]
    assert game.view().history[-1] == SideChecked(3, 6, "show_your_true_nature")


def test_show_your_strength_shows_the_leaders_side_to_whoever_is_given_it():
    assert sides_seen(dealt("show_your_strength", 4)) == [(4, 0, "good")]


def test_whoever_a_card_has_shown_a_side_may_report_it_and_nobody_else():
    game = dealt("show_your_true_nature", 6, 3)
    game.say(Said(3, "saw_good", (6,)))
    for seat, target in ((2, 6), (6, 3)):
        with pytest.raises(IllegalMoveError, match="has not been shown"):
            game.say(Said(seat, "saw_good", (target,)))


def test_the_trickster_chooses_for_a_plot_card_too():
    game = dealt("show_your_strength", 2, leader=6, roles=SEVEN.replace("mordred", "trickster"))
    answer(game, "good")
    assert sides_seen(game) == [(2, 6, "good")]


def test_the_order_of_a_round_where_everything_meets():
    roles = "merlin servant servant servant servant good_lancelot assassin minion evil_lancelot"
    drawn = "lead_to_victory charge ambush king_returns we_found_you king_returns"
    game = table(roles, cards=drawn, plot=True, lady=True, excalibur=True, trapper=True)
    phases = {}
    while game.view().round < 4 and game.view().phase != "assassinate":
        view = game.view()
        phases.setdefault(view.round, {})[view.turn] = view.phase
        seat = game.waiting[0]
        moves = game.view(seat).prompt.moves()
        game.play(seat, moves[-1] if view.phase == "give_plot" else moves[0])
    order = [
        *("examine", "lead_to_victory", "give_plot", "propose", "give_excalibur", "vote"),
        *("king_returns", "we_found_you", "quest", "use_excalibur", "ambush", "trap"),
    ]
    assert list(dict.fromkeys(phases[3].values())) == order
    types = [event.type for event in game.view().history]
    assert types.index("lady_used") == types.index("loyalty_turned") + 1
