"""What the commands share: exit codes, error messages, the language, and reading files."""

import argparse
import ctypes
import json
import locale
import os
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager, nullcontext
from pathlib import Path
from typing import IO, TypeAlias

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
    parser.add_argument(
        "--lang",
        type=_language,
        choices=LANGUAGES,
        default=default or match_language(_system_locale()) or "en",
        help="the language to print in (default: the system's)",
    )


def _system_locale() -> str:
    for variable in ("LC_ALL", "LC_MESSAGES", "LANG"):
        if name := os.environ.get(variable):
            return name
    if sys.platform == "win32":
        # Windows sets none of those. This is the language of its menus, not of its dates.
        return locale.windows_locale.get(ctypes.windll.kernel32.GetUserDefaultUILanguage(), "")
    return ""


def _language(tag: str) -> str:
    if language := match_language(tag):
        return language
    raise argparse.ArgumentTypeError(f"choose one of {', '.join(LANGUAGES)}, not {tag!r}")


def add_files(
    parser: argparse.ArgumentParser,
    json_help: str = "print a line of JSON a game",
    kinds: str = "records or logs",
) -> None:
    parser.add_argument("files", nargs="+", metavar="FILE", help=f"{kinds}; - is stdin")
    parser.add_argument("--json", action="store_true", help=json_help)


def seat_number(text: str) -> int:
    if not text.isascii() or not text.isdigit() or int(text) > 9:
        raise argparse.ArgumentTypeError(f"a seat is a number from 0 to 9, not {text!r}")
    return int(text)


def for_each_game(files: Sequence[str], as_json: bool, show: Callable[[Record, str], None]) -> int:
    """Show every good game, report every other, and return the exit code."""
    return for_each_file(
        files, lambda file, stream: show_games(file, read_games(stream), as_json, show)
    )


def for_each_file(files: Sequence[str], read: Callable[[str, IO[bytes]], int]) -> int:
    """Open each file for `read`, report those that are unreadable, and return the exit code."""
    status = OK
    for file in files:
        try:
            with _opened(file) as stream:
                status = max(status, read(file, stream))
        except UnreadableFileError as error:
            complain(f"{file}: {error}")
            status = WRONG_CALL
    return status


def _opened(file: str) -> AbstractContextManager[IO[bytes]]:
    try:
        return nullcontext(sys.stdin.buffer) if file == "-" else Path(file).open("rb")
    except OSError as error:
        raise UnreadableFileError("unreadable", f"{error.strerror or error}.") from None


def show_games(
    file: str,
    games: Iterator[Record | RecordError],
    as_json: bool,
    show: Callable[[Record, str], None],
) -> int:
    status = OK
    number = 0
    for number, game in enumerate(games, start=1):
        if not _show_or_report(game, f"{file}, game {number}", as_json, show):
            status = REFUSED
    if number == 0:
        complain(f"{file}: It holds no game.")
    return status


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
