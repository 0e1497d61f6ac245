"""From a file to its games, each with a fingerprint, and the problems of those left out."""

import hashlib
import json
from collections import Counter
from typing import NamedTuple

from msgspec import Struct

from avalon.analysis.results import GameResult
from avalon.analysis.sheets.dates import DateOrder, Dates
from avalon.analysis.sheets.files import Row, Tab, read_tabs
from avalon.analysis.sheets.header import HEADER_WITHIN, Header, read_header
from avalon.analysis.sheets.problems import Problem, RowError, unreadable
from avalon.analysis.sheets.table import Table
from avalon.text.names import name_key


class SheetGame(Struct, frozen=True):
    result: GameResult
    # The same wherever and however this game is written, and different for each game of a file.
    fingerprint: str
    row: int
    tab: str


class Sheet(Struct, frozen=True):
    """`games` has the oldest first. Those of one date, or of none, keep the file's order."""

    games: list[SheetGame]
    problems: list[Problem]


class _Section(NamedTuple):
    tab: str
    header: Header
    rows: list[Row]


def read_sheet(data: bytes, date_order: DateOrder | None = None) -> Sheet:
    """Read a CSV or xlsx file. Raises UnreadableFileError if it has no table of results at all."""
    sections = [section for tab in read_tabs(data) for section in _sections(tab)]
    if not sections:
        raise unreadable("no_header")
    cells = (each.header.first("date", row.cells) for each in sections for row in each.rows)
    dates = Dates(["", *cells], date_order)

    games: dict[str, SheetGame] = {}
    problems = []
    occurrences: Counter[tuple[str, str]] = Counter()
    for tab, header, rows in sections:
        table = Table(header, rows, dates)
        for game in table.games():
            row = game.rows[0].number
            try:
                result = table.result(game)
            except RowError as error:
                problems.append(Problem(error.row or row, tab, error.code, error.details))
                continue
            # Identical games are told apart by counting them. Each tab counts afresh, so that a
            # dated game which a workbook shows in two tabs is read once.
            identity = _identity(result)
            counted = identity, tab if result.ended_at else ""
            occurrences[counted] += 1
            nth = 1 if result.id and result.ended_at else occurrences[counted]
            fingerprint = hashlib.sha256(f"{nth} {identity}".encode()).hexdigest()[:32]
            games.setdefault(fingerprint, SheetGame(result, fingerprint, row, tab))
    return Sheet(sorted(games.values(), key=lambda game: game.result.ended_at or 0), problems)


def _sections(tab: Tab) -> list[_Section]:
    """A header may be repeated further down, with the same columns or with others."""
    sections: list[_Section] = []
    for row in tab.rows:
        if header := read_header(row.cells):
            sections.append(_Section(tab.name, header, []))
        elif sections:
            sections[-1].rows.append(row)
        elif row.number > HEADER_WITHIN:
            break
    return sections


def _identity(result: GameResult) -> str:
    """Clubs store the fingerprints made of this. Change it, and old imports would count again."""
    # Our export gives times to the minute.
    minute = (result.ended_at or 0) // 60_000
    if result.id and result.ended_at:
        return json.dumps([minute, result.id])
    roles = [role or "" for role in result.roles]
    players = sorted(zip(map(name_key, result.names), roles, result.sides, strict=True))
    return json.dumps([minute, players, result.winner])
