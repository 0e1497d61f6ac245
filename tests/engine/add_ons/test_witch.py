from avalon import Quest
from avalon.engine.rules.witch import HideResult
from tests.tables import answer, awaited, learned, refusal, reject, send, table

DECK = "merlin servant servant assassin witch"


def quest(game, fails=False, hide=False, number=None):
    size = game.view().team_sizes[(number or game.view().open_quests[0]) - 1]
    send(game, [3, 0, 1][:size], number)
    for seat in game.waiting:
        game.play(seat, Quest(not (fails and seat == 3)))
    for seat in game.waiting if game.view().phase == "hide_result" else ():
        game.play(seat, HideResult("hide" if hide and seat == 4 else "show"))
    if game.view().phase == "examine":
        answer(game, 3 if game.waiting != (3,) else 0)


def test_everyone_is_asked_and_nobody_is_named_as_having_answered():
    game = table(DECK)
    send(game)
    game.play(0, Quest(True))
    game.play(1, Quest(True))
    assert refusal(game, 3, HideResult("hide")) == "wrong_choice"
    game.play(4, HideResult("hide"))
    assert awaited(game) == ("hide_result", 0, 1, 2, 3, 4)


def test_a_hidden_result_brings_the_next_leader_a_check_and_is_shown_once_it_decides():
    game = table(DECK, ref_of_the_rain=False)
    quest(game, fails=True, hide=True)
    [check] = learned(game, "loyalty_seen")
    assert (check.seat, check.target, check.side, check.by) == (1, 3, "evil", "witch")
    quest(game)
    quest(game, fails=True)
    assert game.view().quests == ("hidden", "success", "fail", None, None)
    quest(game, fails=True)
    assert game.view().quests == ("fail", "success", "fail", "fail", None)
    assert game.outcome.winner == "evil"


def test_a_hidden_fail_looks_just_like_a_hidden_success():
    one, other = table(DECK, ref_of_the_rain=True), table(DECK, ref_of_the_rain=True)
    quest(one, fails=True, hide=True)
    quest(other, hide=True)
    assert [one.view(seat) for seat in (0, 1, 4)] == [other.view(seat) for seat in (0, 1, 4)]


def test_any_ending_shows_it():
    game = table(DECK)
    quest(game, hide=True)
    for _ in range(5):
        reject(game)
    assert game.view().quests[0] == "success"


def test_with_targeting_the_last_quest_opens_when_no_other_is_left():
    game = table(DECK, targeting=True)
    for number in (1, 2, 3, 4):
        quest(game, fails=number > 2, hide=number == 1, number=number)
    assert game.view().open_quests == (5,)
