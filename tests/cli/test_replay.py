import json
from random import Random

import pytest

from avalon.cli import main
from avalon.cli.game_table import game_table
from avalon.records import Record
from avalon.text import LANGUAGES, Translator
from avalon.text.story import event_words, secret_words
from tests.games import NAMES, sample_log, sample_record
from tests.tables import answer, cards, play_randomly, propose, random_add_on_game, table, vote

WON = {
    "ok": True,
    "winner": "evil",
    "reason": "assassination",
    "quests": ["success", "fail", "success", "success", None],
}


@pytest.fixture
def replay(tmp_path, capsys):
    def run(games, *flags):
        path = tmp_path / "게임 night"
        path.write_text("\n".join(map(json.dumps, games)))
        status = main(["replay", str(path), *flags])
        return status, *capsys.readouterr()

    return run


def test_json_gives_a_line_for_each_game_in_order(replay):
    broken = sample_record()
    broken["moves"][3]["seat"] = 1
    status, out, _ = replay([sample_record(), broken, sample_log()], "--json")
    first, second, third = map(json.loads, out.splitlines())
    assert (status, first, third) == (1, WON, WON)
    assert (second["ok"], second["move"], second["error"]) == (False, 3, "already_moved")
    assert "게임 night, game 2, move 3: Seat 1 has already" in second["message"]


def test_a_seats_view_holds_what_that_seat_knew(replay):
    record = sample_record()
    record["moves"] = record["moves"][:1]
    status, out, _ = replay([record], "--json", "--seat", "0")
    view = json.loads(out)
    assert (status, view["seat"], view["role"], view["phase"]) == (0, 0, "merlin", "vote")
    assert view["sees"] == {"evil": [3, 4], "merlin": []}
    assert view["prompt"] == {"id": 2, "type": "vote", "approve": [True, False]}


def test_a_seat_that_the_game_lacks_refuses_that_game(replay):
    status, out, _ = replay([sample_record()], "--json", "--seat", "7")
    assert (status, json.loads(out)["error"]) == (1, "no_such_seat")


def test_the_table_shows_leaders_teams_votes_and_results(replay):
    status, out, _ = replay([sample_record()], "--lang", "en")
    rows = [" ".join(line.split()) for line in out.splitlines()]
    assert status == 0
    assert "2 さくら [Approve] [Approve] Approve [Approve] Approve 5-0 Fail (1 fail)" in rows
    assert "Evil wins! Merlin was assassinated." in rows


def test_a_seats_table_hides_the_other_roles_until_the_end(replay):
    record = sample_record()
    record["moves"].pop()
    _, out, _ = replay([record], "--seat", "1", "--lang", "ko")
    assert out.splitlines()[2].split() == ["?", "신하", "?", "?", "?"]


def test_names_cannot_drive_the_terminal(replay):
    record = sample_record()
    record["players"][0] = "\x1b[2J\u202e"
    _, out, _ = replay([record])
    assert "\x1b" not in out
    assert "\u202e" not in out


def test_an_unreadable_file_is_named_and_the_others_are_still_read(tmp_path, capsys):
    good = tmp_path / "good"
    good.write_text(json.dumps(sample_record()))
    assert main(["replay", "--json", str(tmp_path / "missing"), str(tmp_path), str(good)]) == 2
    out, err = capsys.readouterr()
    assert json.loads(out) == WON
    assert "missing: No such file" in err


@pytest.mark.parametrize("command", ["replay", "analyze"])
def test_a_photo_is_refused_once_as_not_a_file_of_games(command, tmp_path, capsys):
    (tmp_path / "photo").write_bytes(b"\xff\xd8" + b"\n{\xe0\x00" * 7)
    assert main([command, "--json", str(tmp_path / "photo")]) == 2
    out, err = capsys.readouterr()
    assert (out, err.count("\n")) == ("", 1)
    assert "photo: It is not a file of games" in err


def test_long_names_are_cut_by_their_width_and_between_whole_characters(replay):
    record = sample_record()
    family = "👩\u200d👩\u200d👧"
    record["players"][:2] = ["さくら" * 5, family * 7]
    _, out, _ = replay([record], "--lang", "en")
    assert out.splitlines()[1].split()[2:4] == ["さくらさく…", family * 5 + "…"]


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_event_and_secret_of_the_add_ons_is_put_into_words(language):
    t, chance = Translator(language), Random(1)
    in_the_columns = {"team_proposed", "votes_shown", "votes_counted", "quest_ended", "game_ended"}
    untold = set()
    for _ in range(60):
        game = random_add_on_game(chance)
        list(play_randomly(game, chance))
        names = [f"P{seat}" for seat in range(len(game.roles))]
        for view in map(game.view, range(len(names))):
            assert game_table(Record(names, game), view, t)
            untold |= {each.type for each in view.secrets if not secret_words(each, names, t)}
        untold |= {each.type for each in view.history if not event_words(each, names, t)}
    assert untold - in_the_columns == {"dagger_shown", "card_played", "vote_cast"}


def test_the_table_tells_of_add_ons_and_shows_only_ones_own_secret_vote(replay):
    game = table(excalibur=True, secret_votes=True)
    propose(game, [1, 3])
    answer(game, 1)
    vote(game, [1, 2, 3])
    cards(game, [3])
    answer(game, 3)
    _, out, _ = replay([Record(NAMES, game).to_json()], "--seat", "1", "--lang", "en")
    assert [" ".join(line.split()) for line in out.splitlines()][3:8] == [
        "1 Ana · [Approve] · [·] · 3-2 Success",
        "Ana gave Excalibur to 민수.",
        "민수 flipped Dev's card with Excalibur.",
        "[ ] marks the team.",
        "On quest 1, you saw that Dev's card was Fail.",
    ]


def test_an_open_vote_is_in_the_table_though_the_others_are_secret(replay):
    game = table(plot=True, secret_votes=True, cards="charge")
    answer(game, 2)
    propose(game)
    vote(game, [])
    vote(game, [0, 1, 3])
    _, out, _ = replay([Record(NAMES, game).to_json()], "--lang", "en")
    assert "1 Ana [·] [·] Reject · · 3-2" in " ".join(out.split())
