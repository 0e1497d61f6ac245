from collections import Counter
from random import Random

import pytest

from avalon import Deal, Game, InvalidSetupError, Options, Role
from avalon.engine import Setup
from avalon.engine.advice import RECOMMENDED_ROLES, remarks, tilt
from avalon.engine.deal import draw
from tests.tables import table


def test_options_of_the_wrong_type_are_refused_and_not_taken_as_on():
    with pytest.raises(InvalidSetupError, match="`lady` must be true or false, not 'no'"):
        Options(lady="no")
    with pytest.raises(InvalidSetupError, match="must be an `Options`"):
        Game(5, options={"lady": True})


@pytest.mark.parametrize(
    ("players", "good", "evil", "sizes"),
    [
        (5, 3, 2, (2, 3, 2, 3, 3)),
        (6, 4, 2, (2, 3, 4, 3, 4)),
        (7, 4, 3, (2, 3, 3, 4, 4)),
        (8, 5, 3, (3, 4, 4, 5, 5)),
        (9, 6, 3, (3, 4, 4, 5, 5)),
        (10, 6, 4, (3, 4, 4, 5, 5)),
    ],
)
def test_sides_team_sizes_and_default_deck(players, good, evil, sizes):
    view = Game(players).view()
    assert Counter(view.deck) == {
        "merlin": 1,
        "servant": good - 1,
        "assassin": 1,
        "minion": evil - 1,
    }
    assert view.team_sizes == sizes


def test_servants_and_minions_are_not_limited_to_the_box():
    assert Counter(Game(10, roles=()).roles) == {"servant": 6, "minion": 4}


@pytest.mark.parametrize(
    ("players", "roles", "code"),
    [
        (4, "", "player_count"),
        (11, "", "player_count"),
        (5, "assassin morgana mordred", "too_many_evil"),
        (5, "merlin percival servant servant", "too_many_good"),
        (7, "merlin merlin", "repeated_role"),
        (7, "gandalf", "unknown_role"),
    ],
)
def test_an_impossible_deck_is_refused_with_its_reason(players, roles, code):
    with pytest.raises(InvalidSetupError) as refusal:
        Game(players, roles=roles.split())
    assert refusal.value.code == code


@pytest.mark.parametrize(
    ("deal", "code"),
    [
        ({"leader": 5}, "wrong_leader"),
        ({"leader": True}, "wrong_leader"),
        ({"dagger": 1}, "wrong_dagger"),
        ({"dagger": -1}, "wrong_dagger"),
    ],
)
def test_an_impossible_deal_is_refused(deal, code):
    with pytest.raises(InvalidSetupError) as refusal:
        table(**deal)
    assert refusal.value.code == code


def test_the_public_deck_says_nothing_about_seats():
    one = table("minion merlin assassin servant servant")
    other = table("servant servant merlin minion assassin")
    assert one.view() == other.view()


def test_the_deal_and_the_first_leader_are_uniform():
    setup = Setup.for_table(5)
    rng = Random(1)
    deals = [draw(setup, rng) for _ in range(15_000)]
    seen = Counter((deal.roles, deal.leader) for deal in deals)
    assert len(seen) == 60 * 5
    chi_squared = sum((count - 50) ** 2 / 50 for count in seen.values())
    assert chi_squared < 380  # the 99.9th percentile at 299 degrees of freedom


@pytest.mark.parametrize(
    ("evil", "holder"),
    [
        ("oberon minion assassin", "assassin"),
        ("mordred morgana minion", "minion"),
        ("oberon morgana mordred", "mordred"),
    ],
)
def test_who_holds_the_dagger(evil, holder):
    game = table(f"merlin servant servant servant {evil}")
    told = [game.roles[seat] for seat in range(7) if game.view(seat).dagger]
    assert told == [holder]


def test_morgana_takes_the_dagger_before_oberon():
    assert table("merlin servant servant oberon morgana").deal.dagger == 4


def test_any_of_several_minions_may_be_dealt_the_dagger():
    games = [Game(5, roles=["merlin"], seed=seed) for seed in range(20)]
    is_first_minion = {game.deal.dagger == game.roles.index(Role.MINION) for game in games}
    assert is_first_minion == {True, False}


def test_a_deal_may_give_the_dagger_to_any_evil_seat():
    assert table(dagger=4).view(4).dagger


def test_without_merlin_nobody_holds_the_dagger():
    assert Deal(("servant",) * 3 + ("assassin", "minion"), dagger=3).dagger is None


@pytest.mark.parametrize(
    ("players", "roles", "remark"),
    [
        (5, "merlin assassin percival", "percival_unopposed"),
        (7, "percival", "percival_without_merlin"),
        (7, "mordred", "mordred_without_merlin"),
        (7, "merlin assassin morgana", "morgana_without_percival"),
        (5, "merlin mordred morgana", "dagger_without_assassin"),
        (7, "merlin assassin mordred oberon", "many_specials"),
    ],
)
def test_an_odd_deck_gets_advice_and_no_refusal(players, roles, remark):
    assert remark in remarks(Setup.for_table(players, roles.split()))
    assert remarks(Setup.for_table(players)) == ()


@pytest.mark.parametrize(
    ("extra", "side"),
    [("percival", "good"), ("oberon", "good"), ("morgana", "evil"), ("mordred", "evil")],
)
def test_which_way_a_role_tilts(extra, side):
    assert tilt(Setup.for_table(7, ["merlin", "assassin", extra])) == side


def test_the_lady_helps_good_and_suits_seven_or_more():
    lady = Options(lady=True)
    assert tilt(Setup.for_table(7, options=lady)) == "good"
    assert remarks(Setup.for_table(7, options=lady)) == ()
    assert remarks(Setup.for_table(6, options=lady)) == ("lady_at_small_table",)


@pytest.mark.parametrize("players", range(5, 11))
def test_each_recommended_deck_is_sound(players):
    assert set(remarks(Setup.for_table(players, RECOMMENDED_ROLES[players]))) <= {"many_specials"}
