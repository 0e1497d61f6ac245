import pytest

from avalon import Assassinate, Outcome, Propose, Quest, Vote
from avalon.engine import DaggerShown, GameEnded
from tests.tables import SEVEN, play_quest, refusal, table


def after(results, roles=SEVEN, **options):
    game = table(roles, **options)
    for fails in results:
        play_quest(game, fails)
    return game


def test_three_failed_quests_win_for_evil_at_once():
    assert after([1, 1, 1]).outcome == Outcome("evil", "quests")


def test_after_three_successes_only_the_daggers_holder_is_shown():
    view = after([0, 0, 0]).view()
    assert (view.phase, view.waiting, view.winner) == ("assassinate", (4,), None)
    assert view.history[-1] == DaggerShown(4)

    swapped = "merlin percival morgana mordred assassin servant servant"
    other = table(swapped)
    for team in ([0, 1], [0, 1, 2], [0, 1, 2]):
        other.play(other.view().leader, Propose(team))
        for seat in other.waiting:
            other.play(seat, Vote(True))
        for seat in other.waiting:
            other.play(seat, Quest(True))
    assert other.view() == view


@pytest.mark.parametrize(
    ("target", "outcome"),
    [
        (0, Outcome("evil", "assassination")),
        (1, Outcome("good", "quests")),
        (5, Outcome("good", "quests")),
    ],
    ids=["merlin", "another good player", "an evil player"],
)
def test_the_assassination(target, outcome):
    game = after([0, 0, 0])
    game.play(4, Assassinate(target))
    assert game.outcome == outcome


def test_only_the_holder_strikes_and_not_at_themselves():
    game = after([0, 0, 0])
    assert refusal(game, 5, Assassinate(0)) == "not_your_turn"
    assert refusal(game, 4, Assassinate(4)) == "wrong_target"


def test_without_merlin_there_is_no_assassination():
    game = after([0, 0, 0], "servant servant servant assassin minion")
    assert game.outcome == Outcome("good", "quests")


def test_the_ending_shows_every_role_and_card():
    game = after([1, 2, 1])
    ended = game.view().history[-1]
    assert isinstance(ended, GameEnded)
    assert ended.roles == tuple(SEVEN.split())
    assert [cards.fail for cards in ended.cards] == [(4,), (4, 5), (4,)]


def test_nothing_moves_after_an_ending():
    game = after([1, 1, 1])
    assert (game.view().phase, game.waiting) == ("over", ())
    assert refusal(game, game.view().leader, Propose([0, 1, 2, 3])) == "game_over"
