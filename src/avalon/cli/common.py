"""What the commands share: exit codes, error messages, the language, and reading files."""

import argparse
import json
import os
import sys
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import TypeAlias

import msgspec

from avalon.engine import AvalonError
from avalon.records import Record, RecordError, UnreadableFileError, read_games
from avalon.text import LANGUAGES, match_language
from avalon.text.terminal import printable

Commands: TypeAlias = "argparse._SubParsersAction[argparse.ArgumentParser]"

OK = 0
REFUSED = 1
WRONG_CALL = 2


def complain(message: str) -> None:
    print(f"avalon: {printable(message)}", file=sys.stderr)


def print_json(value: object) -> None:
    # Escaped to ASCII, so that it reads the same through any terminal or pipe.
    print(json.dumps(msgspec.to_builtins(value)))


def add_language(parser: argparse.ArgumentParser, default: str = "") -> None:
    locale = os.environ.get("LC_ALL") or os.environ.get("LANG") or ""
    parser.add_argument(
        "--lang",
        type=_language,
        choices=LANGUAGES,
        default=default or match_language(locale) or "en",
        help="the language to print in (default: the system's)",
    )


def _language(tag: str) -> str:
    if language := match_language(tag):
        return language
    raise argparse.ArgumentTypeError(f"choose one of {', '.join(LANGUAGES)}, not {tag!r}")


def add_files(
    parser: argparse.ArgumentParser, json_help: str = "print a line of JSON a game"
) -> None:
    parser.add_argument("files", nargs="+", metavar="FILE", help="records or logs; - is stdin")
    parser.add_argument("--json", action="store_true", help=json_help)


def seat_number(text: str) -> int:
    if not text.isascii() or not text.isdigit() or int(text) > 9:
        raise argparse.ArgumentTypeError(f"a seat is a number from 0 to 9, not {text!r}")
    return int(text)


def for_each_game(
    files: Sequence[str], as_json: bool, show: Callable[[Record, str], None], progress: bool = False
) -> int:
    """Show every good game, report every other, and return the exit code."""
    status = OK
    for file in files:
        try:
            games = _read(file, progress)
            number = 0
            for number, game in enumerate(games, start=1):
                if not _show_or_report(game, f"{file}, game {number}", as_json, show):
                    status = max(status, REFUSED)
            if number == 0:
                complain(f"{file}: It holds no game.")
        except UnreadableFileError as error:
            complain(f"{file}: {error}")
            status = WRONG_CALL
    return status


def _read(file: str, progress: bool) -> Iterator[Record | RecordError]:
    if file == "-":
        return read_games(sys.stdin.buffer)
    if progress and sys.stderr.isatty() and Path(file).is_file() and os.access(file, os.R_OK):
        return _with_progress_bar(Path(file))
    return read_games(file)


def _with_progress_bar(path: Path) -> Iterator[Record | RecordError]:
    from tqdm import tqdm

    size, name = path.stat().st_size, printable(path.name)
    with path.open("rb") as file, tqdm(total=size, desc=name, unit="B", unit_scale=True) as bar:
        for game in read_games(file):
            bar.update(file.tell() - bar.n)
            yield game


def _show_or_report(
    game: Record | RecordError, place: str, as_json: bool, show: Callable[[Record, str], None]
) -> bool:
    """Whether the game was shown, rather than refused."""
    if isinstance(game, Record):
        try:
            show(game, place)
        except AvalonError as error:
            game = RecordError(error.code, error.message)
        else:
            return True

    where = place if game.move is None else f"{place}, move {game.move}"
    message = f"{where}: {game.message}"
    if as_json:
        print_json({"ok": False, "move": game.move, "error": game.code, "message": message})
    else:
        complain(message)
    return False
