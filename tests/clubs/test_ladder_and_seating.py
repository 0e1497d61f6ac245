"""The parts that need no server."""

from itertools import combinations
from random import Random
from statistics import fmean

import msgspec
import pytest

from avalon.analysis.sheets import read_sheet
from avalon.clubs import seating
from avalon.clubs.ladder import LadderBuilder, SavedLadder, Span
from avalon.clubs.results import Result
from harness.clubs import made_up_sheet

PLAYERS = [str(number) for number in range(1, 26)]


@pytest.fixture(scope="module")
def results():
    games = read_sheet(made_up_sheet(PLAYERS[:12], 300).encode()).games
    return [
        Result(each.fingerprint, each.result.ended_at + number, "import", each.result)
        for number, each in enumerate(games)
    ]


def test_a_ladder_that_is_saved_and_resumed_is_the_one_made_in_one_go(results):
    whole, resumed = LadderBuilder(Span()), LadderBuilder(Span())
    for number, result in enumerate(results):
        whole.add(result)
        resumed.add(result)
        if number < 10 or number % 37 == 0:
            saved = msgspec.json.decode(msgspec.json.encode(resumed.saved()), type=SavedLadder)
            resumed = LadderBuilder(Span(), saved)
            assert resumed.ladder() == whole.ladder()
    assert resumed.career("3") == whole.career("3")


def test_a_long_curve_is_thinned_evenly_and_ends_at_the_rating(results):
    builder = LadderBuilder(Span())
    for result in results:
        builder.add(result)
    career = builder.career("1")
    *earlier, last = career.curve
    assert 32 <= len(career.curve) <= 64 < career.rung.games.of
    assert [point.games for point in earlier] == [
        earlier[0].games * step for step in range(1, len(earlier) + 1)
    ]
    assert (last.games, last.rating) == (career.rung.games.of, career.rung.rating)
    assert career.rung.rating > builder.career("12").rung.rating


@pytest.mark.parametrize("present", [5, 10, 11, 14, 25, 61, 200])
def test_everyone_gets_one_seat_at_a_table_of_five_to_ten(present):
    players = [str(number) for number in range(present)]
    counts = seating.table_counts(present)
    for count in {counts[0], counts[-1], seating.usual_table_count(present)}:
        tables = seating.split(players, count, {}, None, Random(1))
        assert sorted(player for table in tables for player in table) == sorted(players)
        assert all(5 <= len(table) <= 10 for table in tables)


@pytest.mark.parametrize("seed", range(3))
def test_those_who_just_played_together_are_kept_apart(seed):
    last_round = [PLAYERS[start : start + 5] for start in range(0, 25, 5)]
    tables = seating.split(PLAYERS, 5, seating.recent_meetings(last_round), None, Random(seed))

    def pairs(tables):
        return {frozenset(pair) for table in tables for pair in combinations(table, 2)}

    assert pairs(tables) & pairs(last_round) == set()


@pytest.mark.parametrize("seed", range(3))
def test_balanced_tables_have_close_mean_ratings(seed):
    rng = Random(seed)
    ratings = {player: rng.gauss(1000, 150) for player in PLAYERS}
    tables = seating.split(PLAYERS, 3, {}, ratings, rng)
    means = [fmean(map(ratings.get, table)) for table in tables]
    assert max(means) - min(means) < 10
