import pytest

from avalon.engine import Typed
from avalon.engine.talk.legality import MAX_TEXT
from avalon.inference.belief import believe
from avalon.records import RecordError, read_game
from tests.logs import ROUNDS, model_log

SEVEN = ["merlin", "percival", "good", "good", "mordred", "morgana", "oberon"]


def lines(record):
    return [event for event in record.game.view().history if isinstance(event, Typed)]


def test_a_game_replays_with_every_card():
    record = read_game(model_log())
    ended = record.game.view().history[-1]
    assert (ended.reason, ended.cards[1].fail) == ("assassination", (3,))
    assert (record.players[0], record.origin.id) == ("Ada", "game_1")


def test_only_what_other_players_were_shown_is_talk():
    said = [(line.seat, line.text) for line in lines(read_game(model_log()))]
    assert said[:3] == [(0, "I suspect Di."), (1, "These seem safest."), (2, "These seem safest.")]
    assert said[-1] == (4, "Ada is Merlin.")
    assert len(said) == 4 + 5 + 1


def test_the_table_hears_the_discussion_but_not_evils_own():
    log = model_log()
    log["assassin_phase"]["evil_discussion"] = log["missions"][0]["discussion"]
    first, *_, last = lines(read_game(log))
    assert ([each.phrase for each in first.heard], last.heard) == (["suspect"], ())


@pytest.mark.parametrize("speech", ["Bo was on it. " * 80, "and so on " * 120, "가" * 1200])
def test_a_long_speech_is_kept_whole_in_several_lines(speech):
    log = model_log()
    log["missions"][0]["discussion"] = [{"player": "Ed", "content": speech}]
    parts = [line.text for line in lines(read_game(log))[:3]]
    assert "".join(parts).replace(" ", "") == speech.replace(" ", "")
    assert max(map(len, parts)) <= MAX_TEXT


def test_talk_past_the_limit_is_kept_but_not_heard(monkeypatch):
    monkeypatch.setattr("avalon.records.logs.replay.MAX_HEARD_CHARACTERS", 20)
    accusations = [line for line in lines(read_game(model_log())) if line.text == "I suspect Di."]
    assert [bool(line.heard) for line in accusations] == [True, False, False, False]


def test_the_fifth_team_goes_without_a_vote():
    first = [*((leader, "de", "") for leader in "deab"), ("c", "ac", None)]
    view = read_game(model_log([first, *ROUNDS[1:]])).game.view()
    assert [event.type for event in view.history].count("vote_waived") == 1
    assert view.winner == "evil"


def test_one_fail_sinks_the_fourth_quest_at_a_large_table():
    teams = ["ae", "abc", "abf", "abcg"]
    rounds = [[(leader, team, "abcdefg")] for leader, team in zip("abcd", teams, strict=True)]
    log = model_log(rounds, SEVEN, ["e", "", "f", "g"], assassin_phase=None)
    record = read_game(read_game(log).to_json())
    view = record.game.view()
    assert (view.reason, view.quests[3], view.fails_needed[3]) == ("quests", "fail", 1)
    assert record.game.deal.dagger == SEVEN.index("morgana")
    assert believe(view).certain[6] is None


def test_a_guess_that_is_no_players_name_is_a_miss():
    log = model_log(winner="good", assassin_phase={"assassin": "Di", "guess": "Nobody"})
    assert read_game(log).game.view().history[-2].type == "dagger_missed"


@pytest.mark.parametrize(
    ("changes", "words"),
    [
        ({"fail_count": 2}, "quest 2"),
        ({"mission_result": "success"}, "quest 2"),
        ({"quest_actions": [{"player": "Di", "action": "fail"}]}, "lacks a card"),
        ({"discussion": [{"player": "Zed", "content": "Hello."}]}, "Zed"),
    ],
)
def test_a_log_that_disagrees_with_itself_is_refused(changes, words):
    log = model_log()
    log["missions"][1] |= changes
    with pytest.raises(RecordError, match=words) as error:
        read_game(log)
    assert error.value.code == "invalid_log"
