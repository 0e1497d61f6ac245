"""Who won a game and how, from the columns of its rows that may say."""

import re
from collections.abc import Iterator, Sequence

from avalon.analysis.sheets.files import Row
from avalon.analysis.sheets.header import Header
from avalon.analysis.sheets.problems import RowError
from avalon.analysis.sheets.vocabulary import vocabulary
from avalon.engine import Reason, Side

# As in "Evil (assassination)" or "Evil - assassination".
_BEFORE_ENDING = re.compile(r"[-–—:,/(（：]| by ")


def read_winner(
    header: Header, rows: Sequence[Row], sides: Sequence[Side | None], reason: Reason | None
) -> Side:
    """`sides` has the side of each row's player, or None for a row that is a whole game."""
    winner = None
    for row, side in zip(rows, sides, strict=True):
        # A Rogue wins alone, so then a player's loss says nothing about their side.
        answers = map(vocabulary().yes_or_no.find, header.all("outcome", row.cells))
        if reason == "rogue" and side and False in answers:
            continue
        for stated in _stated_winners(header, row, side):
            if winner not in (None, stated):
                raise RowError("two_winners", row.number)
            winner = stated
    if winner is None:
        raise RowError("no_winner")
    return winner


def read_ending(header: Header, rows: Sequence[Row]) -> Reason | None:
    """None unless it is given in words that we know, since such a column may hold any remark."""
    for row in rows:
        cells = header.all("ending", row.cells) + header.all("outcome", row.cells)
        for cell in cells:
            for part in (cell, _BEFORE_ENDING.split(cell, maxsplit=1)[-1]):
                if reason := vocabulary().endings.find(part):
                    return reason
    return None


def _stated_winners(header: Header, row: Row, own_side: Side | None) -> Iterator[Side]:
    words = vocabulary()
    answers = [(cell, own_side) for cell in header.all("outcome", row.cells)]
    answers += [(cell, Side.GOOD) for cell in header.all("good_won", row.cells)]
    answers += [(cell, Side.EVIL) for cell in header.all("evil_won", row.cells)]
    unknown = []
    for cell, side in answers:
        has_won = words.yes_or_no.find(cell)
        if winner := words.winners.find(_BEFORE_ENDING.split(cell, maxsplit=1)[0]):
            yield winner
        elif side and has_won is not None:
            yield side if has_won else side.other
        elif words.endings.find(cell) in ("assassination", "rejections"):
            yield Side.EVIL
        else:
            unknown.append(cell)
    # Beside a column that names the winner, one headed "Result" may hold a score or a remark.
    if len(unknown) == len(answers) and any(unknown):
        raise RowError("unknown_winner", row.number, text=max(unknown))
