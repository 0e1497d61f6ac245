import json

import pytest

from avalon.cli import main
from avalon.records import Record
from tests.games import NAMES, sample_log, sample_record
from tests.tables import play_quest, table


@pytest.fixture
def games(tmp_path):
    path = tmp_path / "games"
    path.write_text("\n".join(map(json.dumps, [sample_record(), {"format": "x"}, sample_log()])))
    return str(path)


def test_analyze_gives_chances_from_a_seats_view(games, capsys):
    assert main(["analyze", games, "--json", "--seat", "3"]) == 1
    first, refused, third = map(json.loads, capsys.readouterr().out.splitlines())
    assert (first, refused["ok"]) == (third, False)
    assert first["evil"] == [0, 0, 0, 1, 1]
    assert sum(first["merlin"][:3]) == pytest.approx(1)


def test_analyze_prints_certainty_as_words_and_the_moments_as_sentences(games, capsys):
    main(["analyze", games, "--seat", "0", "--lang", "en"])
    out = capsys.readouterr().out
    assert ["Dev", *["Evil"] * 6, "-"] in [line.split() for line in out.splitlines()]
    assert "* At quest 2, Ana could be sure that Dev was evil, yet approved さくら's team" in out


def test_analyze_follows_a_lancelot_who_switches(tmp_path, capsys):
    game = table("merlin servant good_lancelot assassin evil_lancelot", loyalty="switch")
    for _ in range(2):
        play_quest(game)
    path = tmp_path / "game"
    path.write_text(json.dumps(Record(NAMES, game).to_json()))
    main(["analyze", str(path), "--seat", "2", "--lang", "en"])
    lines = capsys.readouterr().out.splitlines()
    assert ["さくら", "Good", "Good", "Good", "Evil", "-"] in [line.split() for line in lines]
    assert "Round 3: the Lancelots switch sides." in lines


def test_stats_counts_the_good_games_and_never_overwrites(games, tmp_path, capsys):
    command = ["stats", games, "--csv", str(tmp_path / "out.csv")]
    assert main([*command, "--json"]) == 1
    out, err = capsys.readouterr()
    assert json.loads(out)["endings"] == {"evil.assassination": 2}
    assert "game 2" in err
    assert main(command) == 2
    assert len((tmp_path / "out.csv").read_text(encoding="utf-8").splitlines()) == 11

    main(["stats", games, "--lang", "ja"])
    assert capsys.readouterr().out.startswith("2ゲーム：正義0勝、邪悪2勝")


def test_stats_of_a_mistyped_file_leaves_nothing_in_the_way(games, tmp_path, capsys):
    flags = ["--csv", str(tmp_path / "out.csv")]
    assert main(["stats", f"{games}x", *flags]) == 2
    assert capsys.readouterr().out == ""
    assert main(["stats", games, *flags]) == 1


def test_a_file_with_no_game_is_remarked_on(tmp_path, capsys):
    (tmp_path / "none").write_text("[]")
    assert main(["analyze", str(tmp_path / "none")]) == 0
    assert "holds no game" in capsys.readouterr().err
