"""Results that a record states in place of moves, and what stays unknown after them."""

import pytest

from avalon import IllegalMoveError, Quest, Role
from avalon.analysis.results import result_of
from avalon.engine import QuestEnded
from avalon.engine.stated import DaggerMiss, OneFailIsEnough, QuestResult
from avalon.inference.belief import believe
from avalon.records import Record, RecordError, read_game
from tests.games import NAMES
from tests.tables import FIVE, SEVEN, cards, learned, play_quest, send, table


def after_quest(team, stated):
    game = table()
    send(game, team)
    game.settle(stated)
    return game


def at_the_dagger():
    game = table()
    for _ in range(3):
        play_quest(game)
    return game


def played_cards(game):
    return {secret.seat: secret.success for secret in learned(game, "card_played")}


@pytest.mark.parametrize(
    ("team", "stated", "fails", "known"),
    [
        ([3, 4], QuestResult("fail"), None, {}),
        ([3, 4], QuestResult("fail", 1), 1, {}),
        ([3, 4], QuestResult("fail", 2), 2, {3: False, 4: False}),
        ([3, 4], QuestResult("success"), 0, {3: True, 4: True}),
        # The roles tell who failed, but the count that the table saw is still not recorded.
        ([0, 4], QuestResult("fail"), None, {0: True, 4: False}),
    ],
)
def test_a_card_is_known_only_where_the_rules_leave_no_choice(team, stated, fails, known):
    game = after_quest(team, stated)
    assert game.view().latest(QuestEnded).fails == fails
    assert played_cards(game) == known


def test_a_quest_that_needs_two_fails_may_have_succeeded_with_one():
    game = table(SEVEN)
    for fails in (0, 1, 0):
        play_quest(game, fails)
    send(game, [0, 1, 2, 4])
    game.settle(QuestResult("success"))
    assert game.view().latest(QuestEnded).fails is None


def test_the_inference_weighs_every_count_that_an_uncounted_fail_allows():
    def belief(stated):
        return believe(after_quest([3, 4], stated).view())

    one, two, unknown = (belief(QuestResult("fail", fails)) for fails in (1, 2, None))
    assert two.certain[3:] == ("evil", "evil")
    assert unknown.certain == (None,) * 5
    assert unknown.deals == one.deals > two.deals
    assert unknown.evil != one.evil


@pytest.mark.parametrize(
    ("team", "stated"),
    [
        ([0, 1], QuestResult("fail")),
        ([0, 3], QuestResult("fail", 2)),
        ([0, 3], QuestResult("success", 1)),
        ([0, 3], QuestResult("fail", -1)),
    ],
)
def test_a_result_that_no_cards_could_give_is_refused(team, stated):
    with pytest.raises(IllegalMoveError) as error:
        after_quest(team, stated)
    assert error.value.code == "impossible_result"


def test_a_result_stands_for_all_of_the_cards_or_none():
    game = table()
    send(game, [0, 3])
    game.play(0, Quest(True))
    with pytest.raises(IllegalMoveError, match="all the moves"):
        game.settle(QuestResult("fail"))
    cards(game)
    assert game.view().quests[0] == "success"


def test_the_two_fail_rule_cannot_be_dropped_in_mid_game():
    game = table(SEVEN)
    play_quest(game)
    with pytest.raises(IllegalMoveError, match="cannot change"):
        game.settle(OneFailIsEnough())


def test_a_miss_wins_for_good_and_names_nobody():
    game = at_the_dagger()
    game.settle(DaggerMiss(Role.SERVANT))
    result = result_of(NAMES, game.view())
    assert (result.winner, result.dagger, result.target) == ("good", 3, None)


@pytest.mark.parametrize(
    "stated", [DaggerMiss(Role.MERLIN), DaggerMiss(Role.PERCIVAL), DaggerMiss(pair=True)]
)
def test_a_miss_that_this_deck_does_not_allow_is_refused(stated):
    with pytest.raises(IllegalMoveError):
        at_the_dagger().settle(stated)


def test_a_record_keeps_its_stated_results():
    game = table(FIVE)
    for team, result in [([3, 4], "fail"), ([0, 1, 2], "success"), ([0, 1], "success")]:
        send(game, team)
        game.settle(QuestResult(result))
    play_quest(game)
    game.settle(DaggerMiss())
    fields = Record(NAMES, game).to_json()
    assert fields["moves"][6] == {"type": "quest_result", "result": "fail"}
    assert fields["moves"][-1] == {"type": "dagger_miss"}
    assert read_game(fields).game.view(3) == game.view(3)

    fields["moves"][6]["result"] = "draw"
    with pytest.raises(RecordError, match="malformed"):
        read_game(fields)
