import gzip
import io
import json
from random import Random

import pytest

from avalon.records import RecordError, UnreadableFileError, read_games
from avalon.records.stream import MAX_GAME_CHARS
from tests.games import NAMES, sample_log, sample_record

GAMES = [sample_record(), sample_log()]
LINE, LOG_LINE = (json.dumps(game, ensure_ascii=False) for game in GAMES)
LINES = f"{LINE}\n{LOG_LINE}\n"


def read(data):
    """A word for each game, then the code of whatever stopped the file."""
    results = []
    try:
        for game in read_games(io.BytesIO(data)):
            is_refused = isinstance(game, RecordError)
            assert is_refused or list(game.players) == NAMES
            results.append(game.code if is_refused else "ok")
    except UnreadableFileError as error:
        results.append(f"stopped: {error.code}")
    return results


SAVED_AS = {
    "plain": LINES.encode(),
    "no last newline": LINES.strip().encode(),
    "utf-8 mark": LINES.encode("utf-8-sig"),
    "joined files with marks": LINE.encode("utf-8-sig") + LOG_LINE.encode("utf-8-sig"),
    "utf-16": LINES.encode("utf-16"),
    "utf-16 big-endian, no mark": LINES.encode("utf-16-be"),
    "utf-32": LINES.encode("utf-32"),
    "crlf and blank lines": f"\r\n{LINE}\r\n \r\n\r\n{LOG_LINE}\r\n\r\n".encode(),
    "array": json.dumps(GAMES).encode(),
    "indented array": json.dumps(GAMES, indent=2).encode(),
    "indented objects": "\n".join(json.dumps(game, indent=2) for game in GAMES).encode(),
    "gzip": gzip.compress(LINES.encode()),
    "joined gzip files": gzip.compress(LINE.encode()) + gzip.compress(LOG_LINE.encode()),
    "old mac line endings": f"{LINE}\r{LOG_LINE}\r".encode(),
    "gzipped utf-16": gzip.compress(LINES.encode("utf-16")),
}


@pytest.mark.parametrize("way", SAVED_AS)
def test_files_as_people_save_them(way):
    assert read(SAVED_AS[way]) == ["ok", "ok"]


DAMAGED = {
    "empty": (b" \n", ["stopped: empty_file"]),
    "prose": (b"hello there", ["stopped: not_json"]),
    "picture": (b"\x89PNG\r\n\x1a\n\x00\x00\xff", ["stopped: not_json"]),
    "zip": (b"PK\x03\x04rest", ["stopped: not_json"]),
    "photo": (b"\xff\xd8" + Random(1).randbytes(200_000) + b"\n{" * 9, ["stopped: not_json"]),
    "large photo": (b"\xff\xd8" + Random(1).randbytes(5_000_000), ["stopped: not_json"]),
    "spreadsheet": (b'"game","winner"\n1,good\n2,evil\n', ["stopped: not_json"]),
    "spreadsheet in shift jis": ('"名前","勝ち"\n1,善\n'.encode("cp932"), ["stopped: not_json"]),
    "numbers": (b"1,2,3\n" * 500, ["stopped: not_a_game"]),
    "other json lines": (b'{"level": "info"}\n' * 3, ["stopped: not_a_game"]),
    "other json": (b'{"name": "web"}', ["not_a_game"]),
    "no games": (b"[]", []),
    "array cut between games": (f"[{LINE},".encode(), ["ok", "stopped: not_json"]),
    "one huge game": (f'{{"a": "{"a" * MAX_GAME_CHARS}"}}\n{LINE}'.encode(), ["too_large", "ok"]),
    "half a record": (LINE[:200].encode(), ["stopped: not_json"]),
    "broken first line": (f"{LINE[:200]}\n{LINE}\n".encode(), ["not_json", "ok"]),
    "broken last line": (f"{LINE}\n{LINE[:200]}".encode(), ["ok", "not_json"]),
    "cut array": (f"[{LINE}, {LINE[:200]}".encode(), ["ok", "stopped: not_json"]),
    "not a game": (f"42\n{{}}\n{LINE}".encode(), ["not_a_game", "not_a_game", "ok"]),
    "legacy encoding": (LINE.encode("cp949") + b"\n" + LINE.encode(), ["not_unicode", "ok"]),
    "cut gzip": (gzip.compress(LINES.encode())[:-6], ["ok", "ok", "stopped: broken_gzip"]),
    "deep nesting": (b"[" * 100_000, ["stopped: not_json"]),
    "endless blanks": (gzip.compress(b" " * 8 * MAX_GAME_CHARS), ["stopped: too_large"]),
    "endless string": (gzip.compress(b'{"' + b"a" * 8 * MAX_GAME_CHARS), ["stopped: too_large"]),
}


@pytest.mark.parametrize("damage", DAMAGED)
def test_damage_spoils_no_more_than_it_must(damage):
    data, results = DAMAGED[damage]
    assert read(data) == results


def test_a_long_array_is_read_piece_by_piece_and_its_source_is_left_open():
    source = io.BytesIO(("[" + ("," + " " * 200_000).join([LINE] * 30) + "]").encode())
    games = read_games(source)
    next(games)
    assert source.tell() < len(source.getvalue()) / 2
    assert [list(game.players) for game in games] == [NAMES] * 29
    assert not source.closed


def test_a_long_file_is_read_piece_by_piece_and_its_lines_are_counted():
    padded = LINE + " " * (MAX_GAME_CHARS // 4) + "\n"
    source = io.BytesIO((padded * 20 + "{oops\n").encode())
    games = read_games(source)
    next(games)
    assert source.tell() < len(source.getvalue()) / 2
    assert "line 21" in list(games)[-1].message
