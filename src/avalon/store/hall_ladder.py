"""Getting listed tables' games onto the hall's ladder, and the names of those who are on it."""

from collections.abc import Collection, Mapping

from avalon.store.base import Step, Store
from avalon.store.results import StoredResult, result_steps

LEAGUE = "hall"

_QUEUED = "SELECT game FROM ladder_queue JOIN games ON id = game ORDER BY ended_at LIMIT $1"
_DEQUEUE = "DELETE FROM ladder_queue WHERE game = $1 RETURNING game"
_ADD_PLAYER = """
    INSERT INTO ladder_players SELECT id, $2 FROM profiles WHERE id = $1 ON CONFLICT DO NOTHING"""
_NAMES = """
    SELECT player, name FROM ladder_players JOIN profiles ON id = profile
    WHERE player IN ({}) AND NOT EXISTS (
        SELECT 1 FROM sanctions
        WHERE sanctions.profile = id AND kind = 'ban' AND (until IS NULL OR until > $1)
    )"""


class HallLadderStore:
    def __init__(self, store: Store) -> None:
        self._store = store

    async def queued_games(self, limit: int) -> list[str]:
        return [game for (game,) in await self._store.rows(_QUEUED, limit)]

    async def skip(self, game: str) -> None:
        await self._store.rows(_DEQUEUE, game)

    async def book(self, result: StoredResult, players: Mapping[str, str]) -> None:
        """`players` are by profile. If another node has booked the game, this does nothing."""
        steps = [Step(_DEQUEUE, [(result.id,)]), Step(_ADD_PLAYER, list(players.items()))]
        await self._store.transaction([*steps, *result_steps(LEAGUE, [result])])

    async def names_of(self, players: Collection[str], now: int) -> dict[str, str]:
        """Those who are banned, or have deleted their profiles, are left out."""
        if not players:
            return {}
        placeholders = ", ".join(f"${number}" for number in range(2, len(players) + 2))
        return dict(await self._store.rows(_NAMES.format(placeholders), now, *players))
