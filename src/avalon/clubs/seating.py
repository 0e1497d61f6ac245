"""Splitting those who are present into tables."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from itertools import permutations
from random import Random
from statistics import fmean

from avalon.engine.table import MAX_PLAYERS, MIN_PLAYERS

# The size of table that most groups prefer.
_USUAL_SIZE = 7.5
# A table whose mean rating is this far from the others' is as bad as a pair who meet again.
_POINTS_PER_MEETING = 10
_SWAPS_PER_PLAYER = 200

# By player and other player: how much we would rather that they did not share a table.
Meetings = Mapping[str, Mapping[str, float]]


def table_counts(players: int) -> range:
    """The numbers of tables at which this many can all play."""
    return range(max(1, math.ceil(players / MAX_PLAYERS)), players // MIN_PLAYERS + 1)


def usual_table_count(players: int) -> int:
    return min(table_counts(players), key=lambda count: abs(players / count - _USUAL_SIZE))


def recent_meetings(
    games: Iterable[Sequence[str]], current_tables: Iterable[Sequence[str]] = ()
) -> Meetings:
    """`games` has the latest first. Each of a player's games counts half as much as their next.

    The current tables count for less, because they may be split again without having played.
    """
    meetings: defaultdict[str, defaultdict[str, float]] = defaultdict(lambda: defaultdict(float))
    games_since: Counter[str] = Counter()
    for game in games:
        for one, other in permutations(game, 2):
            meetings[one][other] += 0.5 ** max(games_since[one], games_since[other])
        games_since.update(game)
    for table in current_tables:
        for one, other in permutations(table, 2):
            meetings[one][other] += 0.25
    return {player: dict(others) for player, others in meetings.items()}


def split(
    players: Sequence[str],
    table_count: int,
    meetings: Meetings,
    ratings: Mapping[str, float] | None,
    rng: Random,
) -> list[list[str]]:
    """Tables whose sizes differ by one at most. With `ratings`, their mean ratings are close.

    This is a local search: deal at random, then keep each random swap that makes things better.
    """
    dealt = rng.sample(players, len(players))
    tables = [dealt[start::table_count] for start in range(table_count)]
    overall = fmean(ratings[player] for player in players) if ratings else 0

    def cost(table: list[str], seat: int) -> float:
        """The part of a table's cost that depends on who is in this seat."""
        met = meetings.get(table[seat], {})
        repeats = sum(met.get(other, 0) for other in table)
        lead = sum(ratings[player] for player in table) / len(table) - overall if ratings else 0
        return repeats + (lead / _POINTS_PER_MEETING) ** 2

    for _ in range(_SWAPS_PER_PLAYER * len(players) if table_count > 1 else 0):
        one, other = rng.sample(tables, 2)
        here, there = rng.randrange(len(one)), rng.randrange(len(other))
        before = cost(one, here) + cost(other, there)
        one[here], other[there] = other[there], one[here]
        if cost(one, here) + cost(other, there) >= before:
            one[here], other[there] = other[there], one[here]
    return tables
