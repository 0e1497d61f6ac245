"""Clubs, which arrive here as bytes, and the indexes of their profiles and rooms."""

from collections.abc import Collection, Mapping, Sequence
from typing import NamedTuple

from avalon.store.base import Step, Store


class ClubIndex(NamedTuple):
    """What the server must be able to find a club by without opening it."""

    profiles: Collection[str] = ()
    # Each with the number of its games that the club has taken.
    rooms: Mapping[str, int] = {}
    seasons: Collection[str] = ()
    deleted_at: int | None = None


_ADD_LEAGUE = "INSERT INTO leagues VALUES ($1, 0, 0) ON CONFLICT (id) DO NOTHING RETURNING id"
_ADD = "INSERT INTO clubs (id, revision, changed_at, club) VALUES ($1, 1, $2, $3)"
_UPDATE = """
    UPDATE clubs SET revision = revision + 1, changed_at = $3, deleted_at = $4, club = $5
    WHERE id = $1 AND revision = $2 RETURNING id"""
_LOAD = "SELECT revision, CASE WHEN revision <> $2 THEN club END FROM clubs WHERE id = $1"
_ADD_PROFILE = "INSERT INTO club_profiles (club, profile) VALUES ($1, $2)"
_DROP_PROFILE = "DELETE FROM club_profiles WHERE club = $1 AND profile = $2"
_SET_ROOM = """
    INSERT INTO club_rooms (club, room, games_taken) VALUES ($1, $2, $3)
    ON CONFLICT (room) DO UPDATE SET club = excluded.club, games_taken = excluded.games_taken"""
_DROP_ROOM = "DELETE FROM club_rooms WHERE club = $1 AND room = $2"
_DROP_LADDER = "DELETE FROM ladders WHERE league = $1 AND span = $2"
_GAMES_FINISHED = """
    SELECT room, (SELECT coalesce(max(number), 0) FROM games WHERE games.room = club_rooms.room)
    FROM club_rooms WHERE club = $1"""
_WITH_NEW_GAMES = """
    SELECT DISTINCT club FROM club_rooms
    WHERE EXISTS (
        SELECT 1 FROM games WHERE games.room = club_rooms.room AND number > games_taken)"""
_TO_ERASE = """
    SELECT id FROM clubs WHERE deleted_at < $1
    OR (changed_at < $2 AND NOT EXISTS (SELECT 1 FROM results WHERE league = clubs.id))"""


class ClubStore:
    def __init__(self, store: Store) -> None:
        self._store = store
        self._rows = store.rows

    async def add(self, club_id: str, club: bytes, index: ClubIndex, now: int) -> bool:
        """False if the id is taken. Its first revision is 1."""
        steps = [Step(_ADD_LEAGUE, [(club_id,)]), Step(_ADD, [(club_id, now, club)])]
        return await self._store.transaction(steps + _index_steps(club_id, ClubIndex(), index))

    async def update(
        self,
        club_id: str,
        revision: int,
        club: bytes,
        indexes: tuple[ClubIndex, ClubIndex],
        now: int,
        more: Sequence[Step] = (),
    ) -> bool:
        """False if the club is past that revision. `indexes` are the old one and the new."""
        update = Step(_UPDATE, [(club_id, revision, now, indexes[1].deleted_at, club)])
        return await self._store.transaction([update, *_index_steps(club_id, *indexes), *more])

    async def load(self, club_id: str, known_revision: int) -> tuple[int, bytes | None] | None:
        """Its revision, and the club unless the caller has that one. None if there is none."""
        return next(map(tuple, await self._rows(_LOAD, club_id, known_revision)), None)

    async def clubs_of(self, profile: str) -> list[str]:
        rows = await self._rows("SELECT club FROM club_profiles WHERE profile = $1", profile)
        return [club for (club,) in rows]

    async def games_finished(self, club_id: str) -> dict[str, int]:
        """By room. One that has expired or been erased is missing."""
        return dict(map(tuple, await self._rows(_GAMES_FINISHED, club_id)))

    async def with_new_games(self) -> list[str]:
        return [club for (club,) in await self._rows(_WITH_NEW_GAMES)]

    async def to_erase(self, deleted_before: int, unused_since: int) -> list[str]:
        """Those that were deleted, and those that have no result and have long gone unused."""
        return [club for (club,) in await self._rows(_TO_ERASE, deleted_before, unused_since)]

    async def erase(self, club_id: str) -> None:
        await self._rows("DELETE FROM leagues WHERE id = $1", club_id)
        await self._store.erase_deleted()


def _index_steps(club_id: str, old: ClubIndex, new: ClubIndex) -> list[Step]:
    def each_of(wanted: Collection[str], but: Collection[str]) -> list[tuple[str, str]]:
        return [(club_id, each) for each in {*wanted} - {*but}]

    rooms = [(club_id, *room) for room in new.rooms.items() - old.rooms.items()]
    return [
        Step(_DROP_PROFILE, each_of(old.profiles, but=new.profiles)),
        Step(_ADD_PROFILE, each_of(new.profiles, but=old.profiles)),
        Step(_DROP_ROOM, each_of(old.rooms, but=new.rooms)),
        Step(_SET_ROOM, rooms),
        Step(_DROP_LADDER, each_of(old.seasons, but=new.seasons)),
    ]
