"""The results in any mix of records, logs and spreadsheets, with each game given out once."""

import io
import os
import re
from collections.abc import Callable, Hashable, Iterator, Sequence
from pathlib import Path
from typing import IO, cast

from msgspec.structs import replace
from tqdm import tqdm

from avalon.analysis.results import GameResult, result_of
from avalon.analysis.sheets import MAX_BYTES, DateOrder, read_sheet
from avalon.cli.common import OK, REFUSED, complain, for_each_file, show_games
from avalon.records import Record, RecordError, UnreadableFileError, read_games
from avalon.text import Translator
from avalon.text.terminal import printable

_PEEKED_BYTES = 1 << 16
# A line that opens an object with a key, or a file with nothing in it but an array's brackets.
_JSON = re.compile(rb'^[\s,\[]{0,200}\{\s*["}]|\A[\s\[\]{]*\Z', re.MULTILINE)
_MARKS_AND_PADDING = b"\x00\xef\xbb\xbf\xfe\xff"
_PROBLEMS_PRINTED = 100


class ResultReader:
    def __init__(
        self, count: Callable[[GameResult], None], t: Translator, date_order: DateOrder | None
    ) -> None:
        self._count = count
        self._t = t
        self._date_order = date_order
        # Games that can be recognised wait until all are read: files may overlap, and ratings go by
        # date. Other games are counted at once, so that memory does not grow with a file of logs.
        self._waiting: dict[Hashable, GameResult] = {}

    def read(self, files: Sequence[str]) -> int:
        """Count every game, report what is wrong, and return the exit code."""
        status = for_each_file(files, self._read_file)
        for result in sorted(self._waiting.values(), key=lambda result: result.ended_at or 0):
            self._count(result)
        return status

    def _read_file(self, file: str, stream: IO[bytes]) -> int:
        buffered = io.BufferedReader(cast(io.RawIOBase, stream), _PEEKED_BYTES)
        try:
            if _holds_json(buffered.peek()):
                return show_games(file, _with_progress_bar(file, buffered), False, self._take)
            return self._read_sheet(file, buffered.read(MAX_BYTES + 1))
        finally:
            buffered.detach()

    def _read_sheet(self, file: str, data: bytes) -> int:
        try:
            sheet = read_sheet(data, self._date_order)
        except UnreadableFileError as error:
            message = self._t(f"sheet.{error.code}", **error.details)
            raise UnreadableFileError(error.code, message) from None
        for game in sheet.games:
            self._waiting.setdefault(_room_key(game.result) or game.fingerprint, game.result)
        for problem in sheet.problems[:_PROBLEMS_PRINTED]:
            hint = " (--date-order)" if problem.code == "ambiguous_date" else ""
            complain(f"{file}: {problem.describe(self._t)}{hint}")
        if len(sheet.problems) > _PROBLEMS_PRINTED:
            more = len(sheet.problems) - _PROBLEMS_PRINTED
            complain(f"{file}: {self._t('stats.more_problems', count=more)}")
        if not sheet.games and not sheet.problems:
            complain(f"{file}: It holds no game.")
        return REFUSED if sheet.problems else OK

    def _take(self, record: Record, place: str) -> None:
        result = result_of(record.players, record.game.view(), record.origin)
        if result is None:
            return
        key = _room_key(result)
        if key is None:
            self._count(result)
            return
        # The later file has the later names. A game that any export calls void stays void.
        is_void = result.void or (key in self._waiting and self._waiting[key].void)
        self._waiting[key] = replace(result, void=is_void)


def _room_key(result: GameResult) -> Hashable | None:
    """What a room's game is known by in every export. The CSV one gives times to the minute."""
    if result.id is None or result.ended_at is None:
        return None
    return result.ended_at // 60_000, result.id


def _holds_json(start: bytes) -> bool:
    if start.startswith(b"PK\x03\x04"):
        return False
    is_gzipped = start.startswith(b"\x1f\x8b")
    return is_gzipped or bool(_JSON.search(start.translate(None, _MARKS_AND_PADDING)))


def _with_progress_bar(file: str, stream: IO[bytes]) -> Iterator[Record | RecordError]:
    if file == "-" or not Path(file).is_file():
        yield from read_games(stream)
        return
    size, name = os.fstat(stream.fileno()).st_size, printable(Path(file).name)
    # With `disable=None`, the bar shows only on a terminal.
    with tqdm(total=size, desc=name, unit="B", unit_scale=True, disable=None) as bar:
        for game in read_games(stream):
            bar.update(stream.tell() - bar.n)
            yield game
