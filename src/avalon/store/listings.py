"""The hall's listed tables. Their rows are written along with each room's log."""

from avalon.store.base import Store

_CHANGED = "SELECT room, entry FROM listings WHERE changed_at >= $1"
_QUICK = "SELECT entry FROM listings WHERE quick_language = $1 ORDER BY changed_at DESC LIMIT $2"
_TAKE_LEASE = """
    INSERT INTO quick_play_leases (language, until) VALUES ($1, $2)
    ON CONFLICT (language) DO UPDATE SET until = excluded.until
    WHERE quick_play_leases.until < $3 RETURNING language"""
_END_LEASE = "DELETE FROM quick_play_leases WHERE language = $1 AND until = $2"


class ListingStore:
    def __init__(self, store: Store) -> None:
        self._rows = store.rows

    async def changed_since(self, moment: int) -> dict[str, bytes | None]:
        """By room, its entry, or None if it has left the hall."""
        return dict(await self._rows(_CHANGED, moment))

    async def count_hosted_by(self, profile: str) -> int:
        [(count,)] = await self._rows("SELECT count(*) FROM listings WHERE host = $1", profile)
        return int(count)

    async def for_quick_play(self, language: str, limit: int) -> list[bytes]:
        return [entry for (entry,) in await self._rows(_QUICK, language, limit)]

    async def take_lease(self, language: str, until: int, now: int) -> bool:
        return bool(await self._rows(_TAKE_LEASE, language, until, now))

    async def end_lease(self, language: str, until: int) -> None:
        await self._rows(_END_LEASE, language, until)

    async def forget_departed(self, before: int) -> None:
        await self._rows("DELETE FROM listings WHERE entry IS NULL AND changed_at < $1", before)
