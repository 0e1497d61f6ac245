"""Recognising the header row, and with it the shape of the table."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from avalon.analysis.sheets.vocabulary import Column, vocabulary
from avalon.engine import Role, Side

# How many rows of titles and notes are searched for the header.
HEADER_WITHIN = 100


@dataclass(frozen=True)
class Header:
    columns: Mapping[Column, Sequence[int]]
    # With a row for each game: the columns that list who had a role, or who was on a side.
    lineup: Mapping[int, Role | Side]

    @property
    def is_our_export(self) -> bool:
        return "named_by_dagger" in self.columns

    def all(self, column: Column, cells: Sequence[str]) -> list[str]:
        return [cell_at(cells, index) for index in self.columns.get(column, ())]

    def first(self, column: Column, cells: Sequence[str]) -> str:
        indexes = self.columns.get(column)
        return cell_at(cells, indexes[0]) if indexes else ""


def cell_at(cells: Sequence[str], index: int) -> str:
    return cells[index] if index < len(cells) else ""


def read_header(cells: Sequence[str]) -> Header | None:
    """None unless these columns are enough to tell who played on which side, and who won."""
    words = vocabulary()
    columns: defaultdict[Column, list[int]] = defaultdict(list)
    lineup: dict[int, Role | Side] = {}
    for index, cell in enumerate(cells):
        if column := words.columns.find(cell):
            columns[column].append(index)
        elif part := words.roles.find(cell) or words.sides.find(cell):
            lineup[index] = part
        elif side := words.winners.find(cell):
            columns["good_won" if side is Side.GOOD else "evil_won"].append(index)

    if not columns.keys() & {"outcome", "good_won", "evil_won"}:
        return None
    if "name" in columns and columns.keys() & {"role", "side"}:
        return Header(dict(columns), {})
    sides = {part.side if isinstance(part, Role) else part for part in lineup.values()}
    return Header(dict(columns), lineup) if len(sides) == len(Side) else None
