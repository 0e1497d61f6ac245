"""What a finished game came to, and a table of such results for a spreadsheet."""

import csv
import unicodedata
from collections.abc import Sequence
from datetime import UTC, datetime
from typing import TextIO

from msgspec import Struct

from avalon.engine import Board, DaggerUsed, GameEnded, Reason, Role, Side

_COLUMNS = (
    "game ended_utc players with_bots winner reason seat name bot role side won named_by_dagger"
)


class GameResult(Struct, frozen=True):
    names: tuple[str, ...]
    bots: tuple[bool, ...]
    roles: tuple[Role, ...]
    # As they stood at the end: a seat wins with its final side.
    sides: tuple[Side, ...]
    winner: Side
    reason: Reason
    # Who struck, and at whom, if it came to that.
    dagger: int | None
    target: int | None
    # For a room's games: the id of its review, and milliseconds since 1970.
    id: str | None = None
    ended_at: int | None = None
    # The second seat, if the dagger named Tristan and Isolde rather than Merlin.
    partner: int | None = None


def result_of(names: Sequence[str], board: Board, bots: Sequence[bool] = ()) -> GameResult | None:
    ended = board.history[-1] if board.history else None
    if not isinstance(ended, GameEnded):
        return None
    strike = next((event for event in board.history if isinstance(event, DaggerUsed)), None)
    return GameResult(
        names=tuple(names),
        bots=tuple(bots) or (False,) * len(names),
        roles=ended.roles,
        sides=ended.sides,
        winner=ended.winner,
        reason=ended.reason,
        dagger=strike.seat if strike else None,
        target=strike.target if strike else None,
        partner=strike.partner if strike else None,
    )


class Spreadsheet:
    """CSV, with a row for each seat of each game."""

    def __init__(self, file: TextIO) -> None:
        # Without the byte-order mark, Excel reads names in some legacy encoding.
        file.write("\ufeff")
        self._writer = csv.writer(file, quoting=csv.QUOTE_NONNUMERIC)
        self._writer.writerow(_COLUMNS.split())
        self._games = 0

    def add(self, result: GameResult) -> None:
        self._games += 1
        ended = datetime.fromtimestamp(result.ended_at / 1000, UTC) if result.ended_at else None
        game = [self._games, f"{ended:%Y-%m-%d %H:%M}" if ended else "", len(result.names)]
        game += [int(any(result.bots)), result.winner, result.reason]
        for seat, (name, side) in enumerate(zip(result.names, result.sides, strict=True)):
            who = [seat, _harmless(name), int(result.bots[seat]), result.roles[seat], side]
            named = seat in (result.target, result.partner)
            self._writer.writerow([*game, *who, int(side is result.winner), int(named)])


def _harmless(text: str) -> str:
    """A spreadsheet would run a cell that begins like a formula."""
    text = "".join(char if char.isprintable() or char == "\u200d" else " " for char in text)
    begins = unicodedata.normalize("NFKC", text).lstrip()[:1]
    return f"'{text}" if begins and begins in "=+-@" else text
