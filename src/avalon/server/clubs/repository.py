"""Loading a club, and changing it so that two nodes cannot overwrite each other."""

import asyncio
from collections.abc import Awaitable, Callable
from typing import NamedTuple
from weakref import WeakValueDictionary

import msgspec

from avalon.clubs.club import ID_LETTERS, Club
from avalon.clubs.commands import Outcome
from avalon.live.clock import now
from avalon.rooms.codes import ALPHABET, plain_letters
from avalon.rooms.refusal import RefusedError
from avalon.server.ladders import stored_result
from avalon.store import Store
from avalon.store.base import Step
from avalon.store.clubs import ClubIndex, ClubStore
from avalon.store.results import result_steps

_CLUBS_IN_MEMORY = 500
_MAX_CLASHES = 50

_decode = msgspec.json.Decoder(Club).decode


class Loaded(NamedTuple):
    club: Club
    revision: int


class ClubRepository:
    def __init__(self, store: Store) -> None:
        self.store = ClubStore(store)
        # Each load checks the revision. This saves only the reading and decoding of the club.
        self._cache: dict[str, Loaded] = {}
        self._locks = WeakValueDictionary[str, asyncio.Lock]()

    async def add(self, club: Club) -> bool:
        """False if its id is taken."""
        return await self.store.add(club.id, msgspec.json.encode(club), _index(club), now())

    async def load(self, typed_id: str) -> Loaded:
        club_id = plain_letters(typed_id)
        cached = self._cache.get(club_id)
        is_id = len(club_id) == ID_LETTERS and set(club_id) <= set(ALPHABET)
        found = await self.store.load(club_id, cached.revision if cached else 0) if is_id else None
        if found is None:
            self._cache.pop(club_id, None)
            raise RefusedError("no_such_club")
        revision, encoded = found
        if cached and encoded is None:
            return cached
        return self._keep(Loaded(_decode(encoded or b""), revision))

    async def change(self, club_id: str, decide: Callable[[Club], Awaitable[Outcome]]) -> Loaded:
        """Store what `decide` makes of the club. If another node was quicker, it is asked again."""
        async with self._locks.setdefault(club_id, asyncio.Lock()):
            for _ in range(_MAX_CLASHES):
                club, revision = loaded = await self.load(club_id)
                outcome = await decide(club)
                if outcome == Outcome(club):
                    return loaded
                encoded = msgspec.json.encode(outcome.club)
                indexes = _index(club), _index(outcome.club)
                steps = await asyncio.to_thread(_result_steps, club, outcome)
                if await self.store.update(club.id, revision, encoded, indexes, now(), steps):
                    return self._keep(Loaded(outcome.club, revision + 1))
        raise RefusedError("try_again")

    def _keep(self, loaded: Loaded) -> Loaded:
        self._cache.pop(loaded.club.id, None)
        self._cache[loaded.club.id] = loaded
        if len(self._cache) > _CLUBS_IN_MEMORY:
            del self._cache[next(iter(self._cache))]
        return loaded


def _index(club: Club) -> ClubIndex:
    profiles = [each.profile for each in club.players.values() if each.profile]
    profiles += [claim.profile for claim in club.claims]
    rooms = {table.room: table.games_taken for table in club.tables}
    return ClubIndex(profiles, rooms, [season.id for season in club.seasons], club.deleted_at)


def _result_steps(club: Club, outcome: Outcome) -> list[Step]:
    if not (outcome.results or outcome.undone_import):
        return []
    return result_steps(
        club.id,
        [stored_result(result) for result in outcome.results],
        rewrites=outcome.redates,
        without_batch=outcome.undone_import,
    )
