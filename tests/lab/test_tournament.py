import json
from collections import Counter

import numpy as np
import pytest

from avalon.cli import main
from avalon.lab.tournament import tournament
from avalon.lab.tournament.ratings import AVERAGE, POINTS, fit
from avalon.records import read_games

COMMAND = ["tournament", "logic", "random", "--games", "10", "--seed", "1", "--workers", "1"]


def test_every_agent_plays_every_role_of_a_deal_and_the_better_one_rates_higher(tmp_path):
    records = tmp_path / "games"
    standings = tournament(["random", "logic"], games=298, seed=1, records=records)
    games = list(read_games(records))
    assert standings.games == len(games) == 300
    for first in range(0, 300, 5):
        deal = games[first : first + 5]
        assert len({record.game.deal for record in deal}) == 1
        agents = [[name[3:] for name in record.players] for record in deal]
        assert all(Counter(seat) == Counter(agents[0]) for seat in zip(*agents, strict=True))

    best, worst = standings.agents
    assert (best.name, best.beats, worst.beats) == ("logic", ["random"], [])
    assert best.seats + worst.seats == 1500
    assert best.interval[0] < best.rating < best.interval[1]
    assert best.rating + worst.rating == pytest.approx(2 * AVERAGE)


def test_the_intervals_hold_the_true_ratings_about_as_often_as_they_should():
    rng, skills = np.random.default_rng(1), np.array([0.5, 0.1, 0.0, -0.2, -0.4])
    held = []
    for _ in range(100):
        seats = rng.permuted(np.tile([1.0, 1, 1, -1, -1], (300, 1)), axis=1)
        good_won = rng.random(300) < 1 / (1 + np.exp(0.4 - seats @ skills))
        ratings, margins, _ = fit(seats, good_won.astype(float), np.arange(300) // 5)
        held += list(abs(AVERAGE + POINTS * skills - ratings) < margins)
    assert 0.92 < np.mean(held) < 0.99


def test_a_resumed_tournament_writes_the_same_report(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    command = [*COMMAND, "--report-games", "2", "--records", "games", "--json"]
    assert main(command) == 0
    printed, report = capsys.readouterr().out, tmp_path / "tournament-1.html"
    assert json.loads(printed)["report"] == report.name
    whole = report.read_text("utf-8")
    report.unlink()

    records = tmp_path / "games"
    records.write_bytes(records.read_bytes()[: records.stat().st_size * 3 // 4])
    assert main([*command, "--resume"]) == 0
    assert (capsys.readouterr().out, report.read_text("utf-8")) == (printed, whole)


@pytest.mark.parametrize(
    ("flags", "words"),
    [
        (["--report", "nowhere/report.html"], "cannot be written"),
        (["--report", "games"], "a file of its own"),
        (["--report-games", "-1"], "0 or more"),
        (["--discussion", "99"], "0 to 5 rounds"),
    ],
)
def test_a_wrong_call_is_refused_before_any_game(flags, words, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    assert main([*COMMAND, "--records", "games", *flags]) == 2
    assert words in capsys.readouterr().err
    assert list(tmp_path.iterdir()) == []
