"""What can be wrong with a spreadsheet. The message `sheet.CODE` words each in every language."""

from msgspec import Struct

from avalon.engine import AvalonError
from avalon.records import UnreadableFileError
from avalon.text import Translator
from avalon.text.terminal import shorten

_MAX_QUOTED = 40


class Problem(Struct, frozen=True):
    """Why one game was left out. Rows count from 1, and `tab` is empty for a CSV file."""

    row: int
    tab: str
    code: str
    facts: dict[str, int | str]

    def describe(self, t: Translator) -> str:
        place = t("sheet.place_in_tab" if self.tab else "sheet.place", row=self.row, tab=self.tab)
        return f"{place}: {t(f'sheet.{self.code}', **self.facts)}"


class RowError(AvalonError):
    """One game cannot be read. Without a `row`, the fault is the whole game's."""

    def __init__(self, code: str, row: int | None = None, **facts: int | str) -> None:
        facts = {
            name: shorten(fact, _MAX_QUOTED) if isinstance(fact, str) else fact
            for name, fact in facts.items()
        }
        super().__init__(code, _in_english(code, facts), **facts)
        self.row = row


def unreadable(code: str, **facts: int | str) -> UnreadableFileError:
    return UnreadableFileError(code, _in_english(code, facts), **facts)


def _in_english(code: str, facts: dict[str, int | str]) -> str:
    return Translator("en")(f"sheet.{code}", **facts)
