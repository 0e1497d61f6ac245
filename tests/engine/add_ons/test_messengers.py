import pytest

from avalon import Assassinate, Quest
from tests.tables import learned, play_quest, refusal, send, table

DECK = "merlin senior_messenger junior_messenger assassin evil_messenger"
CARDS = {
    "s": Quest(True),
    "f": Quest(False),
    "g": Quest(True, "message"),
    "e": Quest(False, "message"),
}


def play(game, quests):
    """Each quest is its seats, each with the letter of its card: `1g4e`."""
    for cards in quests.split():
        seats = list(map(int, cards[::2]))
        send(game, seats)
        for seat, letter in zip(seats, cards[1::2], strict=True):
            game.play(seat, CARDS[letter])


@pytest.mark.parametrize(
    ("quests", "result"),
    [
        ("1g2g 0s1s3f 0s3f 0s1s2s 0s1g3f", "success"),
        ("1g2g 0s1s3f 0s3f 0s1s2s 0s1s3f", "fail"),
        ("1g2g 0s1s3f 0s3f 0s1s2s 1g3f4f", "fail"),
        ("1s2s 0s1s4e 0s4e 0s1s2s 0s1s2s", "fail"),
        ("1s2s 0s1s4e 0s4f 0s1s2s 0s1s2s", "success"),
        ("1g2g 0s1g4e 0s4e 0s1s2s 0s1s2s", "success"),
        ("1g2g 0s1g4e 0s4e 0s1s2s 0s1s3f", "fail"),
    ],
)
def test_the_messages_sway_the_fifth_quest(quests, result):
    game = table(DECK)
    play(game, quests)
    assert game.view().quests == ("success", "fail", "fail", "success", result)


def test_a_good_messenger_has_two_messages():
    game = table(DECK)
    play(game, "1g2s 0s1g3f")
    send(game, [1, 2])
    assert refusal(game, 1, CARDS["g"]) == "wrong_card"
    assert CARDS["g"] in game.view(2).prompt.moves()


@pytest.mark.parametrize(("named", "winner"), [((1, 2), "evil"), ((0, 1), "good"), ((1,), "good")])
def test_the_dagger_may_name_both_good_messengers(named, winner):
    game = table(DECK)
    for _ in range(3):
        play_quest(game)
    game.play(3, Assassinate(*named))
    assert game.outcome.winner == winner


def test_senior_sees_junior_only_with_the_option():
    assert learned(table(DECK), "role_seen") == []
    [seen] = learned(table(DECK, senior_sees_junior=True), "role_seen")
    assert (seen.seat, seen.target) == (1, 2)
