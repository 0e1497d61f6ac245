"""A room's record across evenings."""

from collections import deque

from msgspec import Struct

from avalon.analysis.results import GameResult
from avalon.analysis.standings import Standings, Tally

LISTED_GAMES = 100
# In milliseconds. A longer gap between games begins another evening.
EVENING_GAP = 6 * 3_600_000


class RecordLine(Struct):
    """A name in the standings, and what the `merge` command knows that person by."""

    name: str
    person: int | str


class Merged(Struct):
    """Someone whose games count as another's."""

    person: int
    name: str
    into: str


class History(Struct):
    """`games` has the latest first. `evening` is the latest evening's games alone."""

    games: list[GameResult]
    evening: Standings
    all_time: Standings
    people: list[RecordLine] = []
    merged: list[Merged] = []
    # The numbers of the games that are left out because their stored data is damaged.
    damaged: list[int] = []


class HistoryBuilder:
    def __init__(self) -> None:
        self._latest: deque[GameResult] = deque(maxlen=LISTED_GAMES)
        self._evening = Tally()
        self._all_time = Tally()

    def add(self, result: GameResult) -> None:
        previous = self._latest[0].ended_at if self._latest else None
        if (result.ended_at or 0) - (previous or 0) > EVENING_GAP:
            self._evening = Tally()
        self._latest.appendleft(result)
        self._evening.add(result)
        self._all_time.add(result)

    def history(self) -> History:
        return History(list(self._latest), self._evening.standings(), self._all_time.standings())
