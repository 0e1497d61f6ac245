"""The two rulings on plot cards that changed in the second edition of our rules."""

from avalon import Game
from avalon.engine.rules.plot.dealing import GivePlot
from tests.tables import SEVEN, answer, learned, refusal, table


def dealt(edition, cards):
    return table(SEVEN, cards=cards, more={"edition": edition}, plot=True)


def test_a_new_game_is_of_the_second_edition():
    assert Game().deal.edition == 2


def test_the_leader_now_gives_the_cards_in_any_order():
    assert refusal(dealt(1, "ambush charge"), 0, GivePlot(1, "charge")) == "wrong_choice"
    game = dealt(2, "ambush charge")
    assert refusal(game, 0, GivePlot(1, "king_returns")) == "wrong_choice"
    game.play(0, GivePlot(1, "charge"))
    assert (game.view().drawn, game.view().holder("charge")) == (("ambush",), 1)


def test_the_leader_now_picks_who_is_shown_their_strength():
    first, second = (dealt(edition, "show_your_strength charge") for edition in (1, 2))
    answer(first, 1)
    answer(second, 1)
    assert second.view(0).prompt.targets == (1, 2, 3, 4, 5, 6)
    answer(second, 5)
    viewers = [[each.seat for each in learned(game, "loyalty_seen")] for game in (first, second)]
    assert viewers == [[1], [5]]
