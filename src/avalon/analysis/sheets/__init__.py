"""Spreadsheets of results, as clubs keep them. docs/spreadsheets.md says what is understood."""

from avalon.analysis.sheets.dates import DateOrder
from avalon.analysis.sheets.files import MAX_BYTES
from avalon.analysis.sheets.lineups import check_game
from avalon.analysis.sheets.problems import Problem
from avalon.analysis.sheets.reader import Sheet, SheetGame, read_sheet

__all__ = ["MAX_BYTES", "DateOrder", "Problem", "Sheet", "SheetGame", "check_game", "read_sheet"]
