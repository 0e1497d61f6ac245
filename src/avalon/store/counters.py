"""Counters that all nodes share, each with a limit. They ration the calls to language models."""

from avalon.store.base import Store

_TAKE = """
    INSERT INTO counters (key, taken, expires_at) VALUES ($1, 1, $2)
    ON CONFLICT (key) DO UPDATE SET taken = counters.taken + 1 WHERE counters.taken < $3
    RETURNING taken"""


class Counters:
    def __init__(self, store: Store) -> None:
        self._store = store

    async def take(self, key: str, limit: int, expires_at: int) -> bool:
        """Count one more, unless `limit` have been counted. Of racing nodes, only so many win."""
        return limit > 0 and bool(await self._store.rows(_TAKE, key, expires_at, limit))

    async def expire(self, now: int) -> None:
        await self._store.rows("DELETE FROM counters WHERE expires_at < $1", now)
