import pytest

from tests.tables import TEN, table


@pytest.mark.parametrize(
    ("role", "evil", "merlin"),
    [
        ("merlin", (6, 7, 9), ()),
        ("percival", (), (0, 7)),
        ("servant", (), ()),
        ("assassin", (7, 8), ()),
        ("morgana", (6, 8), ()),
        ("mordred", (6, 7), ()),
        ("oberon", (), ()),
    ],
)
def test_what_each_role_learns(role, evil, merlin):
    view = table(TEN).view(TEN.split().index(role))
    assert (view.role, view.sees.evil, view.sees.merlin) == (role, evil, merlin)


def test_a_minion_sees_evil_but_not_oberon():
    assert table("minion merlin servant servant servant oberon mordred").view(0).sees.evil == (6,)


def test_percival_cannot_tell_merlin_from_morgana():
    one = table("percival merlin morgana servant assassin")
    other = table("percival morgana merlin servant assassin")
    assert one.view(0) == other.view(0)


def test_merlin_does_not_learn_evil_roles():
    one = table("merlin servant servant morgana assassin")
    other = table("merlin servant servant assassin morgana")
    assert one.view(0) == other.view(0)


def test_without_morgana_percival_sees_merlin_alone():
    assert table("percival merlin servant minion assassin").view(0).sees.merlin == (1,)


def test_an_onlooker_learns_nothing():
    view = table(TEN).view()
    assert (view.seat, view.role, view.sees.evil, view.sees.merlin) == (None, None, (), ())


def test_a_game_opens_on_its_first_proposal():
    game = table(leader=3)
    assert (game.view().phase, game.view().leader, game.waiting) == ("propose", 3, (3,))
