import os
import sys
from collections import Counter
from itertools import product
from math import factorial, prod
from random import Random

import pytest

from avalon import AvalonError, Options, Said
from avalon.lab.arena import BotError, arena
from avalon.lab.arena.results import paired_interval, share_interval
from avalon.records import read_game, read_games
from tests import own_bots
from tests.tables import random_add_on_game


def recorded(tmp_path, *bots, **more):
    path = tmp_path / f"{len(list(tmp_path.iterdir()))}.jsonl.gz"
    result = arena(*bots, records=path, **more)
    return result, list(read_games(path))


def seats_of(record, letter):
    return [seat for seat, name in enumerate(record.players) if name.startswith(letter)]


def won(record, seat):
    end = record.game.view().history[-1]
    won_alone = end.reason == "rogue"
    return end.sides[seat] == end.winner and ("rogue" in end.roles[seat] or not won_alone)


def test_the_figures_are_those_of_the_recorded_games(tmp_path):
    roles, options = ["merlin", "percival", "morgana"], Options(lady=True, targeting=True)
    result, records = recorded(
        tmp_path, "naive", "logic", players=7, roles=roles, options=options, games=60, seed=1
    )
    games, wins = Counter(), Counter()
    for record in records:
        [seat] = seats_of(record, "A")
        role = record.game.roles[seat]
        games.update(["all", role, role.side, seat])
        wins.update(["all", role, role.side] if won(record, seat) else [])
        assert record.game.view().options == options

    assert games.keys() >= {*range(7), *roles}
    for part, rate in {"all": result, **result.sides, **result.roles}.items():
        assert (rate.games, rate.win_rate) == (games[part], wins[part] / games[part])
        assert rate.interval == share_interval(wins[part], games[part])
    winners = [record.game.outcome.winner for record in records]
    assert result.good_win_rate == winners.count("good") / 60


def test_a_seed_gives_the_same_games_with_any_number_of_workers(tmp_path):
    def run(seed, workers):
        bots = "tests.own_bots:chatty", "naive"
        result, records = recorded(tmp_path, *bots, games=35, seed=seed, workers=workers)
        return result, [record.to_json() for record in records]

    assert run(5, workers=1) == run(5, workers=2)
    assert run(5, workers=1)[1] != run(6, workers=1)[1]


def test_a_run_without_a_seed_can_be_repeated():
    result = arena("logic", "random", games=10)
    assert arena("logic", "random", games=10, seed=result.seed) == result


@pytest.mark.parametrize("side", ["good", "evil"])
def test_a_bot_can_take_a_whole_side(side, tmp_path):
    result, records = recorded(tmp_path, "naive", "random", side=side, games=20, seed=1)
    for record in records:
        on_side = [seat for seat, role in enumerate(record.game.roles) if role.side == side]
        assert seats_of(record, "A") == on_side
    assert list(result.sides) == [side]
    assert result.win_rate == sum(record.game.outcome.winner == side for record in records) / 20


def test_on_both_sides_of_each_deal_a_bot_draws_with_itself(tmp_path):
    result, records = recorded(tmp_path, "logic", "logic", side="both", games=100, seed=1)
    assert (result.games, result.win_rate) == (100, 0.5)
    assert result.interval == pytest.approx((0.5, 0.5), abs=0.02)
    for one, other in zip(records[::2], records[1::2], strict=True):
        assert one.game.deal == other.game.deal
        assert seats_of(one, "A") == seats_of(other, "B")


def test_a_baseline_plays_the_same_deals_in_the_same_seat(tmp_path):
    result, records = recorded(tmp_path, "naive", "logic", baseline="random", games=60, seed=2)
    differences = Counter()
    for one, other in zip(records[::2], records[1::2], strict=True):
        [seat] = seats_of(one, "A")
        assert (other.game.deal, seats_of(other, "C")) == (one.game.deal, [seat])
        differences[won(one, seat) - won(other, seat)] += 1
    assert result.baseline.win_rate == arena("random", "logic", games=60, seed=2).win_rate
    assert result.difference == pytest.approx(result.win_rate - result.baseline.win_rate)
    assert result.difference_interval == pytest.approx(paired_interval(differences, -1, 1))


def test_each_seat_has_its_own_random_numbers_whatever_the_others_draw():
    def first_numbers(others):
        numbers = {}

        def spy(view, rng):
            numbers.setdefault(rng, rng.random())
            return own_bots.agreeable(view, rng)

        arena(spy, others, side="good", games=5, seed=1)
        return set(numbers.values())

    assert len(first_numbers("random")) == 15
    assert first_numbers("random") == first_numbers("logic")


def test_a_bot_talks_once_before_each_move_and_then_sees_its_phrase(tmp_path):
    _, [record] = recorded(tmp_path, own_bots.chatty, own_bots.chatty, games=1, seed=1)
    played = record.game.played
    for (speaker, said), (mover, move) in zip(played[::2], played[1::2], strict=True):
        assert (speaker, said.type) == (mover, "said")
        assert move.type != "said"


class TestFaults:
    def fault(self, bot, **more):
        with pytest.raises(BotError) as raised:
            arena(bot, "logic", games=100, seed=1, **more)
        return raised.value

    def test_a_bot_that_raises_comes_with_its_traceback_view_and_game(self, tmp_path):
        fault = self.fault(own_bots.fragile_merlin, records=tmp_path / "games")
        assert fault.code == "bot_raised"
        assert "return 1 / 0" in fault.trace
        assert read_game(fault.record).game.view(fault.view.seat) == fault.view
        with pytest.raises(ZeroDivisionError):
            own_bots.fragile_merlin(fault.view, None)

        *whole, last = read_games(tmp_path / "games")
        assert f"fragile_merlin, deal {len(whole) + 1} of seed 1" in fault.message
        assert last.to_json() == fault.record

        far = self.fault(own_bots.fragile_merlin, workers=2)
        assert (far.message, far.trace, far.view) == (fault.message, fault.trace, fault.view)

    @pytest.mark.parametrize(
        ("bot", "code"),
        [
            (own_bots.always_fails, "good_must_succeed"),
            (own_bots.always_votes, "wrong_phase"),
            (own_bots.goes_alone, "team_size"),
            (lambda view, rng: None, "invalid_move"),
            (lambda view, rng: sys.exit(), "bot_raised"),
            (own_bots.impostor, "wrong_phrase"),
            (own_bots.talking(lambda view, rng: "hello"), "wrong_phrase"),
            (own_bots.talking(lambda view, rng: Said(view.seat, "trust", 3)), "wrong_phrase"),
            (own_bots.talking(lambda view, rng: Said(view.seat, "trust", [9])), "wrong_phrase"),
            (own_bots.talking(lambda view, rng: view.nothing), "bot_raised"),
        ],
    )
    def test_a_bot_that_breaks_the_rules_is_stopped_before_the_game_takes_it(self, bot, code):
        fault = self.fault(bot)
        assert fault.code == code
        assert fault.view.seat in read_game(fault.record).game.waiting

    def test_a_worker_that_dies_is_reported(self):
        with pytest.raises(AvalonError, match="worker process died"):
            arena(own_bots.dies, "logic", games=4, workers=2)


def test_workers_get_one_thread_each_and_the_caller_keeps_its_own(monkeypatch):
    monkeypatch.setenv("OPENBLAS_NUM_THREADS", "4")
    before = dict(os.environ)
    assert arena(own_bots.single_threaded, "random", games=4, workers=2).games == 4
    assert os.environ == before


@pytest.mark.parametrize(
    ("wrong", "words"),
    [
        ({"games": 0}, "`games` must be"),
        ({"workers": 0}, "`workers` must be"),
        ({"side": "left"}, "`side` is one of"),
        ({"side": "both", "games": 3}, "must be even"),
        ({"players": 4}, "5 to 10"),
        ({"bot": "clever"}, "There is no bot 'clever'"),
        ({"others": "no_such_module:bot"}, "No module named 'no_such_module'"),
        ({"baseline": "tests.own_bots:absent"}, "has no attribute 'absent'"),
        ({"bot": "os:sep"}, "is no bot"),
        ({"bot": lambda view, rng: None, "workers": 2}, "module:name"),
    ],
)
def test_a_wrong_call_names_its_cause_and_writes_nothing(wrong, words, tmp_path):
    with pytest.raises(AvalonError, match=words):
        arena(**{"bot": "logic", "others": "logic", **wrong}, records=tmp_path / "games")
    assert not (tmp_path / "games").exists()


def test_records_never_overwrite(tmp_path):
    (tmp_path / "games").write_text("precious")
    with pytest.raises(AvalonError, match="exists already"):
        arena("random", "random", games=1, records=tmp_path / "games")
    assert (tmp_path / "games").read_text() == "precious"


class TestIntervals:
    def test_wilsons_interval_has_its_known_values(self):
        assert share_interval(50, 100) == pytest.approx((0.4038, 0.5962), abs=1e-4)
        assert share_interval(0, 10) == pytest.approx((0, 0.2775), abs=1e-4)

    @pytest.mark.parametrize("chances", [(0.1, 0.7, 0.2), (0.3, 0.4, 0.3), (0.02, 0.9, 0.08)])
    def test_the_paired_interval_holds_the_true_difference_19_times_in_20(self, chances):
        deals, truth, covered = 60, chances[2] - chances[0], 0
        for worse, better in product(range(deals + 1), repeat=2):
            counts = (worse, deals - worse - better, better)
            if counts[1] >= 0:
                low, high = paired_interval(Counter(dict(enumerate(counts, start=-1))), -1, 1)
                covered += multinomial(counts, chances) * (low <= truth <= high)
        assert 0.935 < covered < 0.975


def multinomial(counts, chances):
    terms = (rng**count / factorial(count) for count, rng in zip(counts, chances, strict=True))
    return factorial(sum(counts)) * prod(terms)


@pytest.mark.parametrize(
    ("bot", "others", "win_rate", "good_win_rate"),
    [
        ("logic", "logic", 0.447, 0.257),
        ("logic", "naive", 0.320, None),
        ("naive", "logic", 0.583, None),
        ("naive", "naive", 0.478, 0.385),
    ],
)
def test_the_scripted_bots_win_as_their_originals_do(bot, others, win_rate, good_win_rate):
    # A quick run, so the margin is three standard errors. docs/lab.md has the long one.
    result = arena(bot, others, games=700, seed=1)
    assert result.win_rate == pytest.approx(win_rate, abs=0.055)
    if good_win_rate:
        assert result.good_win_rate == pytest.approx(good_win_rate, abs=0.055)


@pytest.mark.parametrize("bot", ["random", "logic", "naive"])
def test_the_scripted_bots_play_every_add_on_and_a_seat_wins_with_its_last_side(bot, tmp_path):
    rng = Random(1)
    switched = 0
    for seed in range(25):
        view = random_add_on_game(rng).view()
        table = {"players": view.players, "roles": view.deck, "options": view.options}
        result, records = recorded(tmp_path, bot, bot, games=3, seed=seed, **table)
        seats = [(record, *seats_of(record, "A")) for record in records]
        assert result.win_rate == sum(won(record, seat) for record, seat in seats) / 3
        switched += sum(r.game.view(seat).side != r.game.roles[seat].side for r, seat in seats)
    assert switched
