"""What holds for every other program's logs: in files, in the commands and in the upload."""

import io
import json

import pytest

from avalon.analysis.review import review
from avalon.cli import main
from avalon.records import UnreadableFileError, read_game, read_games
from avalon.records.stream import MAX_GAME_CHARS
from avalon.server.http.uploads import pick_game
from avalon.text import LANGUAGES
from tests.games import sample_log, sample_record
from tests.logs import model_log, nlu_log, pro_avalon_log

LOGS = [pro_avalon_log(numFailsHistory=[]), nlu_log(), model_log()]


def winners(text):
    return [record.game.outcome.winner for record in read_games(io.BytesIO(text.encode()))]


@pytest.mark.parametrize("log", LOGS)
def test_a_log_saved_as_a_record_gives_every_seat_the_same_view(log):
    first = read_game(log)
    second = read_game(json.loads(json.dumps(first.to_json())))
    assert second.origin == first.origin
    for seat in [None, *range(len(first.players))]:
        assert second.game.view(seat) == first.game.view(seat)


@pytest.mark.parametrize("language", LANGUAGES)
def test_the_commands_read_any_mix_of_formats(tmp_path, capsys, language):
    path = tmp_path / "games"
    path.write_text(json.dumps([*LOGS, sample_log(), sample_record()]))
    for command in ("replay", "analyze"):
        assert main([command, str(path), "--lang", language]) == 0
        assert capsys.readouterr().out.count(f"{path}, game") == 5
    assert main(["stats", str(path), "--json"]) == 0
    assert json.loads(capsys.readouterr().out)["good"] == {"wins": 1, "of": 5}


@pytest.mark.parametrize("number", [1, 2, 3])
def test_an_uploaded_log_gets_a_review(number):
    record, games = pick_game(json.dumps({"games": LOGS}).encode(), number)
    made = review(record)
    assert (games, len(made.onlooker.evil)) == (3, len(made.board.history) + 1)


@pytest.mark.parametrize("layout", [{}, {"indent": 2}, {"sort_keys": True}])
def test_the_games_of_a_collection_are_read_wherever_its_other_keys_are(layout):
    collection = {"session": 'a "b" ]}', "total": 3, "who": ["a", "b"], "games": LOGS}
    text = json.dumps(collection, **layout)
    assert winners(text) == ["evil", "good", "evil"]
    assert winners(f"[{text}, {text}]\n{json.dumps(nlu_log())}") == [*winners(text) * 2, "good"]


def test_a_collection_may_be_longer_than_one_game_may():
    game = model_log(notes="x" * (MAX_GAME_CHARS // 2))
    assert winners(json.dumps({"games": [game] * 7})) == ["evil"] * 7


@pytest.mark.parametrize(("cut", "whole"), [(1, 3), (2, 3), (50, 2)])
def test_a_collection_that_is_cut_short_gives_its_whole_games_first(cut, whole):
    games = read_games(io.BytesIO(json.dumps({"games": LOGS})[:-cut].encode()))
    assert all(next(games).game.outcome for _ in range(whole))
    with pytest.raises(UnreadableFileError):
        next(games)


def test_a_record_with_a_key_called_games_is_still_a_record():
    assert winners(json.dumps({"format": "avalon", "games": [{}]} | sample_record())) == ["evil"]
