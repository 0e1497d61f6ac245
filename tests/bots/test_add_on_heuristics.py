"""The add-ons' choices. Merlin is seat 0 and knows that seats 3 and 4 are evil."""

from collections import Counter

import pytest

from avalon import Quest, Vote
from tests.bots.asking import choices
from tests.tables import answer, propose, reject, send, table, vote

pytestmark = pytest.mark.parametrize("name", ["naive", "expert"])


def tally(name, game, seat, draws=40):
    moves = choices(name, game, seat, draws).elements()
    return Counter(getattr(move, "choice", getattr(move, "target", None)) for move in moves)


def picks(name, game, seat):
    return set(tally(name, game, seat, 12))


def favourite(name, game, seat):
    return tally(name, game, seat).most_common(1)[0][0]


def play_cards(game, fails=()):
    for seat in game.waiting:
        game.play(seat, Quest(seat not in fails))


def test_excalibur_goes_to_a_friend_who_flips_a_traitor(name):
    game = table(leader=4, excalibur=True, trapper=True)
    propose(game, [0, 1, 3])
    answer(game, 0)
    vote(game, range(5))
    play_cards(game, fails=[3])
    assert favourite(name, game, 0) == 3

    game = table(leader=3, excalibur=True, trapper=True)
    propose(game, [0, 3, 4])
    given = tally(name, game, 3, 100)
    # A partner is the likelier, but not so sure that the gift would name one.
    assert 85 > given[4] > given[0]


@pytest.mark.parametrize(("leader", "trapped"), [(0, {3}), (3, {0, 1})])
def test_a_good_trapper_takes_out_a_fail_and_an_evil_one_does_not(name, leader, trapped):
    game = table(leader=leader, trapper=True)
    propose(game, [0, 1, 3])
    vote(game, range(5))
    play_cards(game, fails=[3])
    counts = tally(name, game, leader)
    assert sum(counts[seat] for seat in trapped) > 30


@pytest.mark.parametrize(("holder", "choice"), [(3, "use"), (1, "pass")])
def test_king_returns_on_a_fifth_team_is_evils_win(name, holder, choice):
    game = table(plot=True, cards="king_returns")
    answer(game, holder)
    for _ in range(4):
        reject(game)
    propose(game, [3, 4])
    vote(game, range(5))
    assert picks(name, game, holder) == {choice}


@pytest.mark.parametrize(("card", "receivers"), [("king_returns", {1, 2}), ("charge", {3, 4})])
def test_a_useful_plot_card_mostly_goes_to_a_friend_and_a_charge_to_a_foe(name, card, receivers):
    counts = tally(name, table(plot=True, cards=card), 0, 150)
    assert sum(counts[seat] for seat in receivers) > 75


def test_the_trickster_shows_good(name):
    game = table("merlin cleric servant trickster minion", leader=3)
    assert picks(name, game, 3) == {"good"}


def test_a_lancelot_plays_for_the_side_that_he_is_on_now(name):
    roles = "merlin good_lancelot servant assassin evil_lancelot"
    game = table(roles, lancelot=2, loyalty="switch")
    for _ in range(4):
        reject(game)
    propose(game, [1, 4])
    assert choices(name, game, 4, 12).keys() == {Vote(True)}
    vote(game, range(5))
    assert choices(name, game, 1, 12).keys() == {Quest(False)}
    assert choices(name, game, 4, 12).keys() == {Quest(True)}


@pytest.mark.parametrize(
    ("team", "seat", "cards"),
    [([1, 3], 3, {"magic"}), ([3, 4], 3, {None}), ([1, 2], 1, {None})],
)
def test_magic_is_played_only_against_the_likely_result(name, team, seat, cards):
    game = table("merlin good_sorcerer servant evil_sorcerer assassin")
    send(game, team)
    played = {move.card for move in choices(name, game, seat, 40)}
    assert played - {None} == cards - {None}


def test_the_watch_goes_to_whoever_was_on_the_quest_with_a_rogue_card(name):
    game = table("merlin good_rogue servant servant assassin minion morgana")
    send(game, [0, 1])
    answer(game, 0)
    assert choices(name, game, 1, 12).keys() == {Quest(True, "rogue")}
    game.play(1, Quest(True, "rogue"))
    play_cards(game)
    reject(game)
    send(game, [1, 2, 3])
    assert picks(name, game, 2) == {1}


@pytest.mark.parametrize(("fails", "choice"), [([4], "hide"), ([], "show")])
def test_the_witch_hides_her_own_fail(name, fails, choice):
    game = table("merlin servant servant assassin witch")
    send(game, [0, 4])
    play_cards(game, fails)
    assert picks(name, game, 4) == {choice}


# Seat 0 has another role in each, and evil has either of two partners.
DEALS = [
    "servant merlin percival morgana assassin",
    "merlin servant percival morgana assassin",
    "percival servant merlin morgana assassin",
    "assassin servant merlin morgana percival",
    "assassin servant merlin percival morgana",
]


def after_two_quests(roles, **options):
    game = table(roles, leader=1, **options)
    for team in ([1, 2], [0, 1, 2]):
        send(game, team)
        play_cards(game)
    return game


def test_whom_the_lady_examines_does_not_depend_on_a_secret(name):
    tallies = [tally(name, after_two_quests(roles, lady=True), 0) for roles in DEALS]
    assert len(tallies[0]) > 1
    assert all(each == tallies[0] for each in tallies)


def test_the_sire_tells_nothing_of_merlin_and_evil_mostly_shows_a_partner(name):
    servant, merlin, percival, *evil = (
        tally(name, after_two_quests(roles, sire_of_the_sea=True), 0) for roles in DEALS
    )
    assert servant == merlin == percival
    assert evil[0][3] > servant[3]
    assert evil[1][4] > servant[4]


def test_evil_uses_an_ambush_as_a_servant_would(name):
    tallies = []
    for roles in DEALS:
        game = table(roles, leader=1, plot=True, cards="ambush")
        answer(game, 0)
        send(game, [3, 4])
        play_cards(game)
        tallies.append(tally(name, game, 0))
    assert tallies[0].keys() >= {3, 4}
    assert all(each == tallies[0] for each in tallies)
