"""The server-wide ladder. It is worked out and stored just as a club's is."""

import asyncio
from contextlib import suppress

from msgspec import Struct
from msgspec.structs import replace

from avalon.clubs.ladder import Ladder, Rung, Span
from avalon.clubs.results import Result, players_in, renamed
from avalon.live.clock import now
from avalon.live.registry import RoomRegistry
from avalon.rooms.refusal import RefusedError
from avalon.rooms.room import Room
from avalon.server.access.tokens import hashed
from avalon.server.http.room_record import RoomRecord
from avalon.server.ladders import Ladders, stored_result
from avalon.server.workers import Workers
from avalon.store import PastGame
from avalon.store.hall_ladder import LEAGUE, HallLadderStore

RUNGS_SHOWN = 100
# In milliseconds. Games end all the time, and bringing a long ladder up to date is slow.
KEPT_FOR = 60_000

_BOOKED_AT_ONCE = 50
_PLAYER_ID_LENGTH = 16


class HallLadderView(Struct):
    """The top of the ladder, and the reader's own line wherever that is. `you` is their id."""

    ladder: Ladder
    names: dict[str, str]
    you: str | None


def player_id(profile: str) -> str:
    # Ladders ignore letter case in ids, and a profile's own id has both.
    return hashed(f"hall {profile}")[:_PLAYER_ID_LENGTH]


class HallLadder:
    def __init__(self, registry: RoomRegistry, workers: Workers, pace: float) -> None:
        self._registry = registry
        self._store = HallLadderStore(registry.store)
        self._ladders = Ladders(registry.store, workers)
        self._kept_for = KEPT_FOR * pace
        self._lock = asyncio.Lock()
        self._top: HallLadderView | None = None
        self._rungs: dict[str, Rung] = {}
        self._made_at = 0

    async def standings(self, profile: str | None, name: str) -> HallLadderView:
        async with self._lock:
            if self._top is None or now() - self._made_at > self._kept_for:
                self._top = await self._read()
                self._made_at = now()
        top = self._top
        own = self._rungs.get(player_id(profile)) if profile else None
        if own is None:
            return top
        rungs = top.ladder.rungs if own in top.ladder.rungs else [*top.ladder.rungs, own]
        names = top.names | {own.player: name}
        return HallLadderView(replace(top.ladder, rungs=rungs), names, own.player)

    async def book_games(self) -> None:
        for game_id in await self._store.queued_games(_BOOKED_AT_ONCE):
            booking = None
            if found := await self._registry.store.game(game_id):
                # The room may have been erased since.
                with suppress(RefusedError):
                    booking = _booking(await self._registry.read(found[0]), found[1])
            if booking:
                await self._store.book(stored_result(booking[0]), booking[1])
            else:
                await self._store.skip(game_id)

    async def _read(self) -> HallLadderView:
        ladder = await self._ladders.ladder(LEAGUE, Span(counts_pairs=False), address=LEAGUE)
        # More are looked up than are shown, since some will have been banned or have gone.
        looked_up = {rung.player for rung in ladder.rungs[: 3 * RUNGS_SHOWN]}
        looked_up.update(feat.players[0] for feats in ladder.best.values() for feat in feats)
        names = await self._store.names_of(looked_up, now())

        self._rungs, hidden = {}, 0
        for rung in ladder.rungs:
            if rung.player in looked_up and rung.player not in names:
                hidden += 1
                continue
            place = rung.place and max(rung.place - hidden, 1)
            # A change is counted from the start of the evening, and a busy hall's never ends.
            self._rungs[rung.player] = replace(rung, place=place, change=None)
        top = [rung for rung in self._rungs.values() if rung.player in names][:RUNGS_SHOWN]
        best = {
            role: shown
            for role, feats in ladder.best.items()
            if (shown := [feat for feat in feats if feat.players[0] in names])
        }
        return HallLadderView(replace(ladder, rungs=top, best=best, decks=[]), names, None)


def _booking(room: Room, past: PastGame) -> tuple[Result, dict[str, str]] | None:
    """The result and its players by profile, unless the game was dealt to a bot or a guest."""
    record = RoomRecord(room)
    game = record.game(past)
    if game is None or game.origin.bot_seats:
        return None
    members = {stint.member for stint in game.stored.stints}
    profiles = {
        record.names.name(person.id, person.name): profile
        for person in room.people
        if person.id in members and (profile := person.holder or person.profile)
    }
    if not profiles.keys() >= set(players_in(game.result)):
        return None
    # A room's owner can void a game in its own record, but has no say over the ladder.
    result = replace(game.result, void=False, number=None)
    result = renamed(result, lambda name: player_id(profiles[name]))
    # It is dated now. One that was dated before the last would make the ladder start afresh.
    players = {profile: player_id(profile) for profile in profiles.values()}
    return Result(past.id, now(), "table", result), players
