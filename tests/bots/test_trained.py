"""What the trained bots do whatever their weights, and that the weights are any good."""

import subprocess
import sys
from collections import Counter
from importlib.resources import files
from random import Random

import pytest

from avalon import Examine, Quest, Said, Vote
from avalon.bots import BOTS
from avalon.lab.arena import arena
from avalon.records import read_games
from tests.bots.asking import choices, phrases
from tests.tables import SEVEN, answer, play_quest, propose, reject, send, table

TRAINED = pytest.mark.parametrize("name", ["novice", "humanlike", "expert"])


def two_failed(roles=None, **options):
    game = table(roles, **options) if roles else table(**options)
    play_quest(game, fails=1)
    play_quest(game, fails=1)
    return game


def pass_the_crown_to(game, seat):
    while game.view().leader != seat:
        reject(game, quest=game.view().open_quests[0])


@TRAINED
def test_good_never_rejects_a_fifth_team_even_of_two_traitors(name):
    game = table()
    for _ in range(4):
        reject(game)
    propose(game, [3, 4])
    assert all(choices(name, game, seat, 20).keys() == {Vote(True)} for seat in range(3))


@TRAINED
def test_merlin_neither_proposes_nor_approves_a_team_that_would_lose(name):
    game = two_failed()
    propose(game, [0, 4])
    assert choices(name, game, 0).keys() == {Vote(False)}
    game = two_failed()
    pass_the_crown_to(game, 0)
    assert all(max(move.team) < 3 for move in choices(name, game, 0))


@TRAINED
def test_a_leader_approves_their_own_team(name):
    game = table(leader=1)
    propose(game, [2, 3])
    assert choices(name, game, 1).keys() == {Vote(True)}


def test_a_table_of_experts_does_not_take_every_round_to_its_fifth_team(tmp_path):
    arena("expert", "expert", games=12, seed=1, records=tmp_path / "games.jsonl")
    histories = [record.game.view().history for record in read_games(tmp_path / "games.jsonl")]
    events = Counter(event.type for history in histories for event in history)
    assert events["team_proposed"] < 2.75 * events["quest_ended"]


@TRAINED
def test_evil_takes_a_sure_win(name):
    game = two_failed()
    pass_the_crown_to(game, 4)
    assert all(max(move.team) >= 3 for move in choices(name, game, 4))
    propose(game, [3, 4])
    assert choices(name, game, 3).keys() == {Vote(True)}
    for seat in game.waiting:
        game.play(seat, Vote(True))
    assert choices(name, game, 3).keys() == choices(name, game, 4).keys() == {Quest(False)}


@TRAINED
def test_evil_wastes_no_fail_on_a_quest_that_it_cannot_fail(name):
    game = table(SEVEN, targeting=True)
    send(game, [0, 1, 2, 4], quest=4)
    assert choices(name, game, 4).keys() == {Quest(True)}


def test_with_targeting_evil_goes_for_a_quest_that_one_fail_can_win():
    game = table(SEVEN, leader=2, targeting=True)
    play_quest(game, fails=1, quest=1)
    play_quest(game, fails=1, quest=2)
    assert {move.quest for move in choices("expert", game, 4, 10)} == {3}


def after_the_lady(roles, target):
    game = table(roles, leader=1, lady=True)
    play_quest(game)
    play_quest(game)
    game.play(0, Examine(target))
    return game


@TRAINED
def test_good_reports_what_the_lady_showed_once(name):
    game = after_the_lady("servant merlin servant assassin minion", 3)
    [report] = phrases(name, game, 0)
    assert report == Said(0, "saw_evil", (3,))
    game.say(report)
    assert phrases(name, game, 0).keys() == {None}


def test_a_plot_cards_check_is_reported_and_the_clerics_only_if_it_found_evil():
    game = table(SEVEN, leader=4, plot=True, cards="show_your_strength ambush")
    answer(game, 1)
    assert phrases("expert", game, 1).keys() == {Said(1, "saw_evil", (4,))}
    for leader, report in ((0, None), (3, Said(1, "saw_evil", (3,)))):
        game = table("merlin cleric servant assassin minion", leader=leader)
        assert phrases("expert", game, 1).keys() == {report}


def test_with_the_trapper_a_team_with_one_known_traitor_can_still_be_approved():
    game = table(trapper=True)
    for team, traitor in (([0, 1, 3], 3), ([1, 2, 3, 4], 4)):
        send(game, team)
        for seat in game.waiting:
            game.play(seat, Quest(seat < 3))
        answer(game, traitor)
    pass_the_crown_to(game, 0)
    propose(game, [0, 1, 3])
    assert Vote(True) in choices("expert", game, 0)


def test_evil_covers_for_its_partner_and_may_slander_the_good():
    roles = "minion merlin servant assassin servant"
    assert phrases("expert", after_the_lady(roles, 3), 0).keys() == {Said(0, "saw_good", (3,))}
    assert len(phrases("expert", after_the_lady(roles, 2), 0)) == 2


def test_the_expert_finds_a_merlin_who_does_not_hide():
    result = arena("expert", "naive", side="evil", games=40, seed=1)
    assert result.win_rate > 0.85


@TRAINED
def test_a_seat_with_no_move_is_told_so(name):
    with pytest.raises(ValueError, match="no move"):
        BOTS[name](table().view(2), Random(0))


def test_the_weights_are_small_and_the_bots_are_listed_without_numpy():
    assert len((files("avalon.bots.learned") / "weights.npz").read_bytes()) < 5_000_000
    check = "import sys, avalon.bots; sys.exit('numpy' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", check], check=False).returncode == 0
