from collections import Counter

import pytest

from avalon import Assassinate, Game, InvalidSetupError, Quest
from avalon.records.codec import encode
from tests.tables import answer, learned, play_quest, send, table


@pytest.mark.parametrize(
    ("real", "deluded", "shown"),
    [
        ("merlin melron servant assassin minion", "melron merlin assassin minion servant", [3, 4]),
        (
            "merlin_pure melron servant minion assassin",
            "melron assassin minion merlin_pure servant",
            [4, 3],
        ),
        ("morgana moregano merlin servant minion", "moregano merlin morgana minion servant", [4]),
        # Here Morgana holds the dagger, and knows the evil Lancelot by name.
        (
            "morgana moregano merlin good_lancelot evil_lancelot",
            "moregano evil_lancelot morgana merlin good_lancelot",
            [4],
        ),
    ],
)
def test_a_deluded_seat_is_sent_the_same_bytes_as_the_real_role(real, deluded, shown):
    games = table(real), table(deluded, more={"delusions": {deluded.split()[0]: shown}})
    assert encode(games[0].view(0)) == encode(games[1].view(0))
    for game in games:
        send(game)
    assert encode(games[0].view(0)) == encode(games[1].view(0))


def test_melron_is_shown_as_many_as_merlin_and_any_seat_as_often_as_another():
    shown = Counter()
    for seed in range(600):
        game = Game(7, roles=["merlin", "melron", "mordred"], seed=seed)
        melron = game.roles.index("melron")
        seen = game.view(melron).sees.evil
        assert len(seen) == 2
        shown.update(game.roles[seat] for seat in seen)
    assert 160 < shown["merlin"] < 240
    assert 160 < shown["mordred"] < 240
    assert "melron" not in shown


def test_percival_sees_neither_and_the_dagger_misses_melron():
    game = table("merlin percival melron moregano assassin morgana minion")
    assert game.view(1).sees.merlin == (0, 5)
    for _ in range(3):
        play_quest(game)
    game.play(4, Assassinate(2))
    assert game.outcome.winner == "good"
    assert (game.view(3).side, game.view().history[-1].winners) == ("good", (0, 1, 2, 3))


def test_moreganos_fail_counts_as_a_success():
    game = table("moregano merlin servant morgana assassin")
    send(game)
    game.play(0, Quest(False))
    game.play(1, Quest(True))
    assert (game.view().quests[0], game.view().history[-1].fails) == ("success", 0)


def test_moregano_believes_that_she_shows_evil_but_shows_good():
    game = table("moregano cleric merlin morgana trickster")
    assert game.view(0).prompt.choices == ("evil",)
    answer(game, "evil")
    assert [each.side for each in learned(game, "loyalty_seen")] == ["good"]


@pytest.mark.parametrize("shown", [[1], [1, 1], [0, 1], [1, 9], [1, 2, 3]])
def test_a_deal_must_show_the_right_number_of_other_seats(shown):
    with pytest.raises(InvalidSetupError, match="2 other seats"):
        table("melron merlin servant assassin minion", more={"delusions": {"melron": shown}})
