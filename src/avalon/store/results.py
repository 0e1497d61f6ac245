"""Leagues of results, and the cache of their ladders. Results and ladders arrive here as bytes."""

from collections.abc import AsyncIterator, Collection, Sequence
from typing import NamedTuple

from avalon.store.base import Step, Store

_PAGE = 250
# SQLite's thread waits for the GIL after each statement, so a statement stores many results.
_PUT_AT_ONCE = 100
_END_OF_TIME = 2**62


class StoredResult(NamedTuple):
    id: str
    played_at: int
    players: Collection[str]
    batch: str | None
    result: bytes


class StoredLadder(NamedTuple):
    """A league's revisions, and what is cached for one span of it: nothing, if `basis` is empty."""

    league_revision: int
    rewritten: int
    basis: str
    revision: int
    ladder: bytes | None


_TOUCH = """
    INSERT INTO leagues (id, revision, rewritten) VALUES ($1, 1, 0)
    ON CONFLICT (id) DO UPDATE SET revision = leagues.revision + 1 RETURNING id"""
_MARK_REWRITTEN = "UPDATE leagues SET rewritten = revision WHERE id = $1"
_PUT = """
    INSERT INTO results (league, id, played_at, revision, players, batch, result)
    VALUES {} ON CONFLICT (league, id) DO UPDATE
    SET played_at = excluded.played_at, revision = excluded.revision, players = excluded.players,
        batch = excluded.batch, result = excluded.result"""
_PUT_ROW = "($1, ${}, ${}, (SELECT revision FROM leagues WHERE id = $1), ${}, ${}, ${})"
_DELETE_BATCH = "DELETE FROM results WHERE league = $1 AND batch = $2"
_WITH_ID = "SELECT result FROM results WHERE league = $1 AND id IN ({})"
_IN_ORDER = """
    SELECT played_at, id, result FROM results
    WHERE league = $1 AND (played_at, id) > ($2, $3) AND played_at < $4 AND revision + 0 <= $5
    ORDER BY played_at, id LIMIT $6"""
_LATEST = """
    SELECT result FROM results WHERE league = $1 AND (played_at, id) < ($2, $3) {}
    ORDER BY played_at DESC, id DESC LIMIT $4"""
# Adding 0 keeps the planner from using the other index, which would visit every result.
_EARLIEST_SINCE = """
    SELECT min(played_at + 0) FROM results
    WHERE league = $1 AND revision > $2 AND played_at + 0 >= $3 AND played_at + 0 < $4"""
_LADDER = """
    SELECT leagues.revision, rewritten, coalesce(basis, ''), coalesce(ladders.revision, 0), ladder
    FROM leagues LEFT JOIN ladders ON league = id AND span = $2 WHERE id = $1"""
_BUILDER = (
    "SELECT builder FROM ladders WHERE league = $1 AND span = $2 AND basis = $3 AND revision = $4"
)
_SAVE_LADDER = """
    INSERT INTO ladders (league, span, basis, revision, ladder, builder)
    VALUES ($1, $2, $3, $4, $5, $6) ON CONFLICT (league, span) DO UPDATE
    SET basis = excluded.basis, revision = excluded.revision, ladder = excluded.ladder,
        builder = excluded.builder"""


def result_steps(
    league: str,
    results: Sequence[StoredResult] = (),
    *,
    rewrites: bool = False,
    without_batch: str | None = None,
) -> list[Step]:
    """For `Store.transaction`. They make the league if it is new.

    Say `rewrites` if a result may replace one of another `played_at`, so that ladders start afresh.
    """
    steps = [Step(_TOUCH, [(league,)])]
    if rewrites or without_batch:
        steps.append(Step(_MARK_REWRITTEN, [(league,)]))
    if without_batch:
        steps.append(Step(_DELETE_BATCH, [(league, without_batch)]))
    for start in range(0, len(results), _PUT_AT_ONCE):
        steps.append(_put(league, results[start : start + _PUT_AT_ONCE]))
    return steps


def _put(league: str, results: Sequence[StoredResult]) -> Step:
    values: list[object] = [league]
    rows = []
    for each in results:
        row = each.id, each.played_at, f" {' '.join(each.players)} ", each.batch, each.result
        first = len(values) + 1
        rows.append(_PUT_ROW.format(*range(first, first + len(row))))
        values += row
    return Step(_PUT.format(", ".join(rows)), [values])


class ResultStore:
    def __init__(self, store: Store) -> None:
        self._rows = store.rows

    async def with_ids(self, league: str, ids: Collection[str]) -> list[bytes]:
        if not ids:
            return []
        placeholders = ", ".join(f"${number}" for number in range(2, len(ids) + 2))
        return [row[0] for row in await self._rows(_WITH_ID.format(placeholders), league, *ids)]

    async def pages(
        self, league: str, start: int = 0, end: int = _END_OF_TIME, revision: int = _END_OF_TIME
    ) -> AsyncIterator[list[bytes]]:
        """The results from `start` up to `end`, in order, but none of a later revision."""
        last = start, ""
        while rows := await self._rows(_IN_ORDER, league, *last, end, revision, _PAGE):
            yield [row[2] for row in rows]
            if len(rows) < _PAGE:
                return
            last = rows[-1][0], rows[-1][1]

    async def latest(
        self,
        league: str,
        limit: int,
        before: tuple[int, str] | None = None,
        players: Collection[str] = (),
    ) -> list[bytes]:
        """The latest first. With `players`, only the games of any of them."""
        tests = [f"replace(players, ${n}, '') <> players" for n in range(5, len(players) + 5)]
        # SQLite refuses a long chain of ORs, but not a long list.
        query = _LATEST.format(f"AND TRUE IN ({', '.join(tests)})" if tests else "")
        spaced = (f" {player} " for player in players)
        rows = await self._rows(query, league, *(before or (_END_OF_TIME, "")), limit, *spaced)
        return [row[0] for row in rows]

    async def earliest_since(self, league: str, revision: int, start: int, end: int) -> int | None:
        """When the earliest game of this span was played, of those stored after that revision."""
        [(played_at,)] = await self._rows(_EARLIEST_SINCE, league, revision, start, end)
        return None if played_at is None else int(played_at)

    async def ladder(self, league: str, span: str) -> StoredLadder | None:
        """None if there is no such league."""
        return next((StoredLadder(*row) for row in await self._rows(_LADDER, league, span)), None)

    async def builder(self, league: str, span: str, of: StoredLadder) -> bytes | None:
        """None if that ladder has since been replaced."""
        rows = await self._rows(_BUILDER, league, span, of.basis, of.revision)
        return rows[0][0] if rows else None

    async def save_ladder(
        self, league: str, span: str, basis: str, revision: int, ladder: bytes, builder: bytes
    ) -> None:
        await self._rows(_SAVE_LADDER, league, span, basis, revision, ladder, builder)
