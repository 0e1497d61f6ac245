import json
import subprocess
import sys
from pathlib import Path

import pytest

from avalon.cli import main
from avalon.records import read_game, read_games
from avalon.text import LANGUAGES

QUICK = ["arena", "--games", "12", "--seed", "3", "--workers", "1"]


def test_it_prints_one_object_and_writes_the_games(tmp_path, capsys):
    table = ["--players", "7", "--roles", "merlin, Percival,morgana", "--options", "lady,targeting"]
    records = tmp_path / "games.jsonl"
    bots = ["--bot", "naive", "--others", "logic"]
    assert main([*QUICK, *bots, *table, "--json", "--records", str(records)]) == 0
    result = json.loads(capsys.readouterr().out)
    views = [record.game.view() for record in read_games(records)]
    assert result["games"] == len(views) == len(records.read_text().splitlines()) == 12
    assert result["good_win_rate"] == sum(view.winner == "good" for view in views) / 12
    assert result["interval"][0] <= result["win_rate"] <= result["interval"][1]
    assert all(view.options.lady and "percival" in view.deck for view in views)


@pytest.mark.parametrize("language", LANGUAGES)
def test_the_table_has_the_figures_of_the_json(language, capsys):
    command = [*QUICK, "--bot", "naive", "--baseline", "random", "--side", "both"]
    main([*command, "--json"])
    result = json.loads(capsys.readouterr().out)
    main([*command, "--lang", language])
    lines = capsys.readouterr().out.splitlines()
    assert f"{result['win_rate']:.1%}" in lines[4]
    assert f"{result['baseline']['win_rate']:.1%}" in lines[4]
    assert f"{100 * result['difference']:+.1f}" in lines[-1]


def test_the_installed_command_finds_a_bot_in_the_folder_and_keeps_its_prints_apart(tmp_path):
    (tmp_path / "mine.py").write_text("from tests.own_bots import noisy as bot\nprint('loading')")
    (tmp_path / "tests").symlink_to(Path(__file__).parent.parent)
    command = [Path(sys.executable).with_name("avalon"), *QUICK, "--workers", "2", "--json"]
    done = subprocess.run([*command, "--bot", "mine:bot"], cwd=tmp_path, capture_output=True)
    assert json.loads(done.stdout)["games"] == 12
    assert b"thinking" in done.stderr


@pytest.mark.parametrize("flags", [["--json"], ["--lang", "en"]])
def test_a_faulty_bot_is_reported_with_its_game(flags, capsys):
    assert main([*QUICK, "--bot", "tests.own_bots:always_fails", *flags]) == 1
    out, err = capsys.readouterr()
    assert "played Quest(success=False): A good player must play success." in err
    last = json.loads(out.splitlines()[-1])
    assert read_game(last.get("record", last)).game.view().phase == "quest"


def test_a_module_that_fails_to_load_is_reported_with_its_line(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "broken_bot.py").write_text("import math\nmath.sqrt(-1)")
    assert main([*QUICK, "--bot", "broken_bot:bot"]) == 2
    assert "broken_bot.py, line 2" in capsys.readouterr().err


@pytest.mark.parametrize(
    ("flags", "words"),
    [
        (["--options", "dragons"], "no option 'dragons'"),
        (["--options", "lady=3"], "must be true or false"),
        (["--roles", "merlin,merlin"], "only one merlin"),
        (["--roles", "assassin,morgana", "--options", "lancelot"], "a servant and a minion"),
        (["--records", "/"], "Is a directory"),
    ],
)
def test_a_wrong_call_exits_with_two(flags, words, capsys):
    assert main([*QUICK, "--bot", "random", *flags]) == 2
    assert words in capsys.readouterr().err


@pytest.mark.parametrize(("switch", "variant"), [("lancelot", 1), ("lancelot=2", 2)])
def test_a_lancelot_variant_brings_in_the_lancelots(switch, variant, tmp_path):
    table = ["--players", "7", "--options", f"plot,{switch}", "--records", str(tmp_path / "games")]
    assert main([*QUICK, "--bot", "logic", *table]) == 0
    view = next(read_games(tmp_path / "games")).game.view()
    assert (view.options.plot, view.options.lancelot) == (True, variant)
    assert {"merlin", "assassin", "good_lancelot", "evil_lancelot"} <= set(view.deck)


def test_in_a_whole_deck_the_lancelots_replace_a_servant_and_a_minion(tmp_path):
    table = ["--roles", "merlin,servant,servant,assassin,minion", "--options", "lancelot"]
    assert main([*QUICK, "--bot", "random", *table, "--records", str(tmp_path / "games")]) == 0
    deck = next(read_games(tmp_path / "games")).game.view().deck
    assert deck == ("merlin", "servant", "assassin", "good_lancelot", "evil_lancelot")
