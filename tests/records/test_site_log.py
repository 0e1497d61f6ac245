from collections import Counter

import pytest

from avalon.records import RecordError, read_game, read_games
from tests.games import real_games, sample_log, sample_record


def test_a_log_gives_the_game_that_was_played():
    assert read_game(sample_log()).game.view() == read_game(sample_record()).game.view()


def test_where_every_evil_player_is_flagged_the_target_is_not_the_assassin():
    log = sample_log()
    log["outcome"]["roles"][0]["assassin"] = True
    log["outcome"] |= {"assassinated": "Dev", "state": "GOOD_WIN"}
    assert read_game(log).game.deal.dagger == 4


@pytest.mark.parametrize(
    ("path", "value", "cause"),
    [
        (("missions", 4, "failsRequired"), 2, "two-fail rule on quest 5"),
        (("missions", 0, "teamSize"), 3, "team sizes"),
        (("missions", 1, "numFails"), 2, "claims 2 fails"),
        (("missions", 0, "proposals", 0, "state"), "APPROVED", "against its votes"),
        (("missions", 0, "proposals", 0, "proposer"), "Zed", "'Zed' is not one of the players"),
        (("outcome", "state"), "GOOD_WIN", "says that good won"),
        (("outcome", "votes", 0, "Ana"), False, "must play success"),
        (("outcome", "roles", 0, "name"), "Dev", "exactly one role"),
        (("outcome", "roles", 1, "assassin"), False, "flags nobody"),
        (("players",), None, "malformed"),
    ],
)
def test_a_log_that_does_not_add_up_is_refused_with_the_cause(path, value, cause):
    log = sample_log()
    parent = log
    for key in path[:-1]:
        parent = parent[key]
    parent[path[-1]] = value
    with pytest.raises(RecordError, match=cause):
        read_game(log)


@pytest.mark.parametrize(
    ("name", "outcomes", "refused"),
    [
        ("train.jsonl.gz", [3855, 2721, 2000, 128], [2]),
        ("validation.jsonl.gz", [624, 450, 291, 15], []),
    ],
)
def test_the_real_games_replay_to_their_outcomes(name, outcomes, refused):
    counts = Counter()
    lines_refused = []
    for line, record in enumerate(read_games(real_games(name)), start=1):
        if isinstance(record, RecordError):
            assert "two-fail rule on quest 5" in record.message
            lines_refused.append(line)
        else:
            outcome = record.game.outcome
            counts["good" if outcome.winner == "good" else outcome.reason] += 1
    assert [counts[key] for key in ("good", "quests", "assassination", "rejections")] == outcomes
    assert lines_refused == refused
