"""Who sees whom, for the roles that differ from a servant or minion only at night."""

import pytest

from avalon import Assassinate
from tests.tables import learned, play_quest, table


def evil_seen(game):
    return [game.view(seat).sees.evil for seat in range(len(game.roles))]


def test_the_wraith_sees_nobody_and_nobody_sees_him():
    game = table("merlin servant servant servant assassin minion wraith")
    assert evil_seen(game) == [(4, 5), (), (), (), (5,), (4,), ()]


def test_hitberon_sees_nobody_but_evil_and_merlin_see_him():
    assert evil_seen(table("merlin servant servant assassin hitberon")) == [
        (3, 4),
        (),
        (),
        (4,),
        (),
    ]


def test_the_mordred_assassin_is_hidden_from_merlin_and_holds_the_dagger():
    game = table("merlin servant servant minion mordred_assassin")
    assert evil_seen(game) == [(3,), (), (), (4,), (3,)]
    assert game.view(4).dagger


def test_merlin_pure_knows_the_roles_that_he_sees_and_percival_sees_him():
    game = table("merlin_pure percival servant servant morgana mordred oberon")
    seen = [(each.seat, each.target, each.role) for each in learned(game, "role_seen")]
    assert seen == [(0, 4, "morgana"), (0, 6, "oberon")]
    assert game.view(1).sees.merlin == (0, 4)


@pytest.mark.parametrize(("target", "winner"), [(0, "evil"), (1, "evil"), (2, "good")])
def test_guinevere_sees_the_lancelots_alike_and_may_be_named_instead_of_merlin(target, winner):
    game = table("merlin_pure guinevere good_lancelot assassin evil_lancelot")
    assert (game.view(1).sees.lancelots, game.view(1).secrets) == ((2, 4), ())
    for _ in range(3):
        play_quest(game)
    game.play(3, Assassinate(target))
    assert game.outcome.winner == winner
