import pytest

from tests.tables import answer, awaited, learned, play_quest, table


def checks(game):
    return [
        (each.seat, each.target, each.side, each.role) for each in learned(game, "loyalty_seen")
    ]


@pytest.mark.parametrize(
    ("target", "choice", "shown"),
    [
        (0, "good", ("good", None)),
        (1, "evil", ("evil", "mordred")),
        (4, "evil", ("evil", "assassin")),
        (5, "good", ("good", None)),
        (5, "evil", ("evil", "trickster")),
    ],
)
def test_the_lady_of_the_sea_shows_an_evil_role(target, choice, shown):
    deck = "merlin troublemaker servant servant assassin trickster mordred"
    game = table(deck, more={"disguise": "mordred"}, lady_of_the_sea=True)
    play_quest(game)
    play_quest(game)
    answer(game, target)
    answer(game, choice)
    assert checks(game) == [(6, target, *shown)]
    assert game.view().holder("lady_of_the_sea") == target


def test_the_ref_is_used_after_each_fail_but_the_last_and_never_goes_back():
    game = table(ref_of_the_rain=True)
    play_quest(game, fails=1)
    answer(game, 3)
    play_quest(game)
    play_quest(game, fails=1)
    assert game.view(3).prompt.targets == (0, 1, 2)
    answer(game, 0)
    play_quest(game, fails=1)
    assert game.outcome
    assert checks(game) == [(3, 0, "good", None), (4, 3, "evil", None)]


def test_the_sire_shows_his_holders_side_to_whoever_gets_him():
    game = table(sire_of_the_sea=True)
    play_quest(game)
    play_quest(game)
    answer(game, 1)
    assert checks(game) == [(1, 4, "evil", None)]
    assert game.view().holder("sire_of_the_sea") == 1


def test_together_they_go_in_order_and_a_badge_says_which():
    game = table(lady=True, lady_of_the_sea=True, ref_of_the_rain=True, sire_of_the_sea=True)
    play_quest(game)
    play_quest(game, fails=1)
    turns = []
    while game.view().phase == "examine":
        turns.append((awaited(game)[1], *(badge.kind for badge in game.view().badges)))
        answer(game, 0)
    assert turns == [(4,), (4, "lady_of_the_sea"), (4, "ref_of_the_rain"), (3, "sire_of_the_sea")]
    assert game.view().badges == ()
