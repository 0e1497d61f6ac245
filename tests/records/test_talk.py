import json
from random import Random

import pytest

from avalon import Heard, Said, Typed
from avalon.records import Record, RecordError, read_game
from tests.games import NAMES, ROOT, sample_record
from tests.talk_games import talkative_game

TYPED = {"after": 1, "seat": 2, "text": "민수 수상한데"}
HEARD = {"heard": [{"phrase": "suspect", "seats": [1]}]}


def with_talk(*lines):
    return read_game(sample_record() | {"talk": list(lines)})


@pytest.mark.parametrize("seed", range(3))
def test_phrases_and_reasons_come_back_from_a_file(seed):
    game = talkative_game(Random(seed))
    again = read_game(json.loads(json.dumps(Record(NAMES, game).to_json()))).game
    assert again.view() == game.view()


def test_a_typed_line_is_read_and_written_in_the_documented_shape():
    record = with_talk(TYPED, TYPED | HEARD)
    lines = Typed(2, TYPED["text"]), Typed(2, TYPED["text"], (Heard("suspect", (1,)),))
    assert record.game.view().history[1:3] == lines
    assert record.to_json()["talk"] == [TYPED, TYPED | HEARD]


def test_the_words_can_be_withheld_and_what_was_heard_kept():
    written = with_talk(TYPED | HEARD).to_json(texts=False)
    assert written["talk"] == [TYPED | HEARD | {"text": ""}]
    assert read_game(written).game.view().history[1] == Typed(2, "", (Heard("suspect", (1,)),))


def test_a_phrase_with_a_note_beside_it_is_still_a_phrase():
    record = with_talk(TYPED | {"phrase": "trust", "seats": [0]})
    assert record.game.view().history[1] == Said(2, "trust", (0,))


@pytest.mark.parametrize(
    ("change", "code"),
    [
        ({"text": 7}, "invalid_record"),
        ({"text": "x" * 501}, "wrong_phrase"),
        ({"seat": 5}, "no_such_seat"),
        ({"heard": [{"phrase": "shout"}]}, "invalid_record"),
        ({"heard": [{"phrase": "swap", "seats": [1]}]}, "wrong_phrase"),
        ({"phrase": "unsure", "reason": "hunch"}, "invalid_record"),
        # The quest does fail, but later.
        (
            {"phrase": "unsure", "reason": {"kind": "on_failed_quest", "seat": 3, "quest": 2}},
            "wrong_phrase",
        ),
    ],
)
def test_wrong_talk_refuses_the_record(change, code):
    with pytest.raises(RecordError) as error:
        with_talk(TYPED | change)
    assert error.value.code == code


def test_the_talk_of_the_first_release_is_written_back_as_it_was():
    lines = (ROOT / "tests/fixtures/records-1.jsonl").read_text(encoding="utf-8").splitlines()
    old = [record for record in map(json.loads, lines) if "talk" in record]
    assert old
    assert [read_game(record).to_json()["talk"] for record in old] == [r["talk"] for r in old]
