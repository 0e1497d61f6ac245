"""What a finished game came to, and a table of such results for a spreadsheet."""

import csv
import unicodedata
from collections import Counter
from collections.abc import Sequence
from datetime import UTC, datetime, timedelta
from typing import NamedTuple, TextIO

from msgspec import Struct

from avalon.engine import Board, DaggerUsed, GameEnded, Reason, Role, Side
from avalon.engine.rules.assassination import DaggerMissed
from avalon.engine.rules.ending import has_won
from avalon.records.record import Origin, Shift

EPOCH = datetime.fromtimestamp(0, UTC)

_COLUMNS = (
    "game ended_utc players with_bots winner reason seat name bot role side won named_by_dagger"
    " id left_early held_dagger"
)


class GameResult(Struct, frozen=True):
    # Each seat goes to whoever made most of its moves.
    names: tuple[str, ...]
    bots: tuple[bool, ...]
    # A spreadsheet may give only the sides, and may not say how the game ended.
    roles: tuple[Role | None, ...]
    # As they stood at the end: a seat wins with its final side.
    sides: tuple[Side, ...]
    winner: Side
    reason: Reason | None
    # Who struck, and at whom, if it came to that. Another program's log may not say at whom.
    dagger: int | None
    target: int | None
    # For a room's games: the id of its review, and milliseconds since 1970.
    id: str | None = None
    ended_at: int | None = None
    # The second seat, if the dagger named Tristan and Isolde rather than Merlin.
    partner: int | None = None
    # By seat: the person who was dealt it, if they left most of its moves to others.
    left_early: tuple[str | None, ...] = ()
    # Whether the strike was made by the one whom the dagger's seat goes to.
    own_strike: bool = True
    # For a room's games: its place among them, and whether it has been declared void.
    number: int | None = None
    void: bool = False

    def won(self, seat: int) -> bool:
        return has_won(self.roles[seat], self.sides[seat], self.winner, self.reason)


class _Booking(NamedTuple):
    name: str
    bot: bool
    left_early: str | None = None
    made_last_move: bool = True


def _booking(name: str, is_bot: bool, shifts: Sequence[Shift]) -> _Booking:
    if not shifts:
        return _Booking(name, is_bot)
    by_people: Counter[str] = Counter()
    for shift in shifts:
        by_people[shift.name] += 0 if shift.bot else shift.moves
    mostly_bot = 2 * by_people.total() <= sum(shift.moves for shift in shifts)
    booked = name if mostly_bot else by_people.most_common(1)[0][0]
    has_left = not is_bot and (mostly_bot or booked != name)
    last = next((shift for shift in reversed(shifts) if shift.moves), shifts[-1])
    made_last_move = (last.name, last.bot) == (booked, mostly_bot)
    return _Booking(booked, mostly_bot, name if has_left else None, made_last_move)


def result_of(
    names: Sequence[str], board: Board, origin: Origin | None = None
) -> GameResult | None:
    """None for a game that has not ended."""
    ended = board.history[-1] if board.history else None
    if not isinstance(ended, GameEnded):
        return None
    strike = next((event for event in board.history if isinstance(event, DaggerUsed)), None)
    miss = next((event for event in board.history if isinstance(event, DaggerMissed)), None)
    dagger = strike.seat if strike else miss.seat if miss and not miss.pair else None
    origin = origin or Origin()
    bookings = [
        _booking(name, seat in origin.bot_seats, [s for s in origin.shifts if s.seat == seat])
        for seat, name in enumerate(names)
    ]
    return GameResult(
        names=tuple(booking.name for booking in bookings),
        bots=tuple(booking.bot for booking in bookings),
        roles=ended.roles,
        sides=ended.sides,
        winner=ended.winner,
        reason=ended.reason,
        dagger=dagger,
        target=strike.target if strike else None,
        partner=strike.partner if strike else None,
        id=None if origin.id is None else str(origin.id),
        ended_at=milliseconds(origin.ended_at) if origin.ended_at else None,
        left_early=tuple(booking.left_early for booking in bookings),
        own_strike=dagger is None or bookings[dagger].made_last_move,
        void=origin.void,
    )


def milliseconds(moment: datetime) -> int:
    in_utc = moment if moment.tzinfo else moment.replace(tzinfo=UTC)
    return (in_utc - EPOCH) // timedelta(milliseconds=1)


class Spreadsheet:
    """CSV, with a row for each seat of each game that counts."""

    def __init__(self, file: TextIO) -> None:
        # Without the byte-order mark, Excel reads names in some legacy encoding.
        file.write("\ufeff")
        self._writer = csv.writer(file, quoting=csv.QUOTE_NONNUMERIC)
        self._writer.writerow(_COLUMNS.split())
        self._games = 0

    def add(self, result: GameResult) -> None:
        if result.void:
            return
        self._games += 1
        ended = EPOCH + timedelta(milliseconds=result.ended_at) if result.ended_at else None
        game = [self._games, f"{ended:%Y-%m-%d %H:%M}" if ended else "", len(result.names)]
        game += [int(any(result.bots)), result.winner, result.reason]
        for seat, (name, side) in enumerate(zip(result.names, result.sides, strict=True)):
            who = [seat, _harmless(name), int(result.bots[seat]), result.roles[seat], side]
            named = seat in (result.target, result.partner)
            leaver = result.left_early[seat] if result.left_early else None
            struck = seat == result.dagger and result.own_strike
            more = [_harmless(result.id or ""), _harmless(leaver or ""), int(struck)]
            self._writer.writerow([*game, *who, int(result.won(seat)), int(named), *more])


def _harmless(text: str) -> str:
    """A spreadsheet would run a cell that begins like a formula."""
    text = "".join(char if char.isprintable() or char == "\u200d" else " " for char in text)
    return f"'{text}" if _begins_like_formula(text) else text


def unescape_cell(cell: str) -> str:
    """Take off the apostrophe that our export puts before such a cell."""
    return cell.removeprefix("'") if _begins_like_formula(cell) else cell


def _begins_like_formula(text: str) -> bool:
    # Apostrophes are passed over, so that a name such as '=x gets another and reads back whole.
    return unicodedata.normalize("NFKC", text).lstrip("' ").startswith(("=", "+", "-", "@"))
