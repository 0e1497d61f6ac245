"""Keeping a club and its rooms in step.

A room and a club are stored apart, and no transaction covers both. So the club records what has
yet to be done: how many of a room's games it has taken, and which of tonight's tables wait to be
seated. Whoever next opens the club, on any node, does the rest. A crash therefore loses nothing.
"""

from collections import defaultdict
from collections.abc import Iterable
from contextlib import suppress
from functools import partial

from msgspec.structs import replace

from avalon.analysis.results import GameResult
from avalon.clubs.booking import booked
from avalon.clubs.club import Access, Club, Seating, Table, rank_of
from avalon.clubs.commands import Context, Outcome
from avalon.engine import AvalonError
from avalon.live.clock import now
from avalon.live.registry import RoomRegistry
from avalon.live.room import LiveRoom
from avalon.rooms.access import is_owners_profile, trusted_profiles
from avalon.rooms.commands import Command
from avalon.rooms.commands.club import ClubPlayer, JoinClub, LeaveClub, OpenForClub, SeatPlayers
from avalon.rooms.refusal import RefusedError
from avalon.rooms.room import SERVER, Room
from avalon.server.access.tokens import new_secret
from avalon.server.clubs.repository import ClubRepository, Loaded
from avalon.server.http.room_record import RoomRecord
from avalon.server.ladders import decode_result
from avalon.server.workers import Workers
from avalon.store import PastGame
from avalon.store.results import ResultStore

_GAMES_AT_ONCE = 100
# In milliseconds. The node that made a split seats the tables, unless it has not done so by then.
_SEATING_OVERDUE = 5000


class Tables:
    def __init__(
        self, repository: ClubRepository, registry: RoomRegistry, workers: Workers
    ) -> None:
        self._repository = repository
        self._registry = registry
        self._workers = workers
        self._results = ResultStore(registry.store)

    async def catch_up(self, loaded: Loaded, address: str) -> Loaded:
        """Take in the games that have ended, and forget the rooms that are gone."""
        club = loaded.club
        finished = await self._repository.store.games_finished(club.id) if club.tables else {}
        if any(table.room not in finished for table in club.tables):
            loaded = await self._repository.change(club.id, self._without_lost_rooms)
        for table in club.tables:
            # A damaged room keeps its games until it has been repaired.
            with suppress(AvalonError):
                for _ in range(table.games_taken, finished.get(table.room, 0), _GAMES_AT_ONCE):
                    take = partial(self._with_games_of, table.room, address)
                    loaded = await self._repository.change(club.id, take)
        night = loaded.club.tonight(now())
        if night and now() - night.changed_at > _SEATING_OVERDUE:
            loaded = await self.seat_pending(loaded)
        return loaded

    async def seat_pending(self, loaded: Loaded) -> Loaded:
        night = loaded.club.tonight(now())
        for table in night.tables if night else ():
            if table.is_pending:
                seat = partial(self._with_table_seated, table.number)
                loaded = await self._repository.change(loaded.club.id, seat)
        return loaded

    async def rooms(self, codes: Iterable[str | None]) -> dict[str, Room]:
        """Those that can be played in."""
        rooms = {}
        for code in filter(None, codes):
            with suppress(AvalonError):
                rooms[code] = (await self._open(code)).room
        return {code: room for code, room in rooms.items() if room.deleted_at is None}

    async def tell_rooms(self, before: Club, club: Club, context: Context) -> None:
        """Tell the rooms that a command adds to the club or takes out. One may refuse to join."""
        old, new = ({table.room for table in each.tables} for each in (before, club))
        for code in new - old:
            profile, is_admin = context.caller.profile or "", context.access >= Access.ADMIN
            try:
                await self._submit(code, JoinClub(club.id, profile, is_admin, id=new_secret()))
            except AvalonError as error:
                # The same answer as for another's room, or this would be a way to guess codes.
                if error.code in ("no_such_room", "room_damaged"):
                    raise RefusedError("not_your_room") from None
                raise
        await self.release(club, old - new)

    async def release(self, club: Club, codes: Iterable[str]) -> None:
        for code in codes:
            with suppress(AvalonError):
                await self._submit(code, LeaveClub(club.id, id=new_secret()))

    async def _without_lost_rooms(self, club: Club) -> Outcome:
        finished = await self._repository.store.games_finished(club.id)
        return Outcome(replace(club, tables=tuple(t for t in club.tables if t.room in finished)))

    async def _with_games_of(self, code: str, address: str, club: Club) -> Outcome:
        table = next((each for each in club.tables if each.room == code), None)
        store = self._registry.store
        past = await store.games(code, table.games_taken, _GAMES_AT_ONCE) if table else []
        if not (table and past):
            return Outcome(club)
        room = await self._registry.read(code)
        found = await self._results.with_ids(club.id, [game.id for game in past])

        def book() -> Outcome:
            return booked(club, *_read_games(room, past), list(map(decode_result, found)))

        outcome = await self._workers.for_room(address, club.id, book)
        taken = replace(table, games_taken=past[-1].number)
        tables = tuple(taken if each is table else each for each in club.tables)
        return outcome._replace(club=replace(outcome.club, tables=tables))

    async def _with_table_seated(self, number: int, club: Club) -> Outcome:
        tables = club.night.tables if club.night else ()
        seating = next((each for each in tables if each.number == number), None)
        if not (club.night and seating and seating.is_pending):
            return Outcome(club)
        room = next(iter((await self.rooms([club.room_of(seating)])).values()), None)
        # When the club changes hands, its former owner must not keep power over its tables.
        if room and (
            room.running or is_owners_profile(room, club.player(club.owner).profile or "")
        ):
            code = room.code
        else:
            club, code = await self._with_new_room(club, seating)
        players = tuple(_club_player(club, player) for player in seating.players)
        # If a game is running there, whoever was added comes in to watch, and sits down after it.
        with suppress(AvalonError):
            await self._submit(code, SeatPlayers(players, id=new_secret()))
        seated = tuple(replace(t, is_pending=False) if t is seating else t for t in tables)
        assert club.night
        return Outcome(replace(club, night=replace(club.night, tables=seated)))

    async def _with_new_room(self, club: Club, seating: Seating) -> tuple[Club, str]:
        first = OpenForClub(club.id, _club_player(club, club.owner), id=new_secret())
        code = (await self._registry.create(first)).room.code
        # A room that had this number may have games to come, so it stays the club's.
        others = (replace(t, number=None) if t.number == seating.number else t for t in club.tables)
        return replace(club, tables=(*others, Table(code, number=seating.number))), code

    async def _open(self, code: str) -> LiveRoom:
        live = await self._registry.open(code)
        await self._registry.freshen(live)
        if live.damaged:
            raise RefusedError("room_damaged")
        return live

    async def _submit(self, code: str, command: Command) -> None:
        await (await self._open(code)).submit(SERVER, command)


def _club_player(club: Club, player_id: str) -> ClubPlayer:
    player = club.player(player_id)
    return ClubPlayer(player.name, player.profile, rank_of(club, player) >= Access.ADMIN)


def _read_games(room: Room, past: list[PastGame]) -> tuple[list[GameResult], dict[str, set[str]]]:
    """The games under the names of the room's record, and the profiles behind each name."""
    record = RoomRecord(room)
    games = [game.result for game in map(record.game, past) if game]
    profiles: defaultdict[str, set[str]] = defaultdict(set)
    for person in room.people:
        if not person.screen:
            profiles[record.names.name(person.id, person.name)] |= trusted_profiles(person)
    return games, profiles
