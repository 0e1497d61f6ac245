"""What the routes ask of clubs: founding and joining, commands, imports, and upkeep."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager, suppress
from functools import partial
from random import SystemRandom

from avalon.analysis.sheets import Sheet
from avalon.clubs import membership
from avalon.clubs.club import MAX_RESULTS, Access, Club, Import, Player, access_of, founded, require
from avalon.clubs.commands import ClubRequest, Context, Outcome, Reads, check_allowed, outcome
from avalon.clubs.commands.night import SplitTables
from avalon.clubs.importing import ImportReport, imported
from avalon.clubs.results import Result
from avalon.clubs.views import span_of
from avalon.live import logs
from avalon.live.clock import now
from avalon.live.registry import PROFILE_EXPIRES_AFTER, RoomRegistry
from avalon.rooms.commands.ownership import RESTORABLE_FOR
from avalon.rooms.refusal import RefusedError
from avalon.server.clubs.repository import ClubRepository, Loaded
from avalon.server.clubs.tables import Tables
from avalon.server.ladders import Ladders, decode_result
from avalon.server.turns import Turns
from avalon.server.workers import Workers

# The address in whose turn the server does its own work.
_SERVER = "server"
_ID_TRIES = 20
_UPLOADS_AT_ONCE = 8
_UPLOADS_PER_ADDRESS = 2


class Clubs:
    def __init__(self, registry: RoomRegistry, workers: Workers) -> None:
        self.repository = ClubRepository(registry.store)
        self.tables = Tables(self.repository, registry, workers)
        self.ladders = Ladders(registry.store, workers)
        # An export holds every result in memory, so they go one at a time.
        self.export_turns = Turns(most_in_a_group=4, most_in_all=64)
        self._uploading: list[str] = []
        self._workers = workers
        self._rng = SystemRandom()

    async def found(self, name: str, founder: str, profile: str, utc_offset: int) -> Club:
        await self._check_has_space(profile)
        for _ in range(_ID_TRIES):
            club = founded(name, founder, profile, utc_offset, self._rng)
            if await self.repository.add(club):
                logs.info("club_founded", club=club.id)
                return club
        raise RefusedError("server_full")

    async def join(self, club: Club, profile: str, name: str, claimed: str | None) -> Club:
        if club.player_of(profile) is None:
            await self._check_has_space(profile)
        return await self.edit(
            club.id, lambda club: membership.joined(club, profile, name, claimed)
        )

    async def edit(self, club_id: str, change: Callable[[Club], Club]) -> Club:
        """For a change that reads no result and stores none."""

        async def decide(club: Club) -> Outcome:
            return Outcome(change(club))

        return (await self.repository.change(club_id, decide)).club

    async def run(self, club_id: str, profile: str, request: ClubRequest, address: str) -> None:
        command = request.command

        async def decide(club: Club) -> Outcome:
            access = access_of(club, profile)
            context = Context(_member(club, profile), access, request.id, now(), self._rng)
            check_allowed(command, club, context)
            results = await self.read(club, command.reads(club, context), address)
            context = context._replace(results=results)
            if isinstance(command, SplitTables):
                context = await self._for_split(club, command, context, address)
            work = partial(outcome, command, club, context)
            decided = await self._workers.for_room(address, club.id, work)
            await self.tables.tell_rooms(club, decided.club, context)
            return decided

        await self.tables.seat_pending(await self.repository.change(club_id, decide))

    @contextmanager
    def upload_from(self, address: str) -> Iterator[None]:
        """Each holds a large file in memory. They do not queue, or a slow one would hold up all."""
        if self._uploading.count(address) >= _UPLOADS_PER_ADDRESS:
            raise RefusedError("too_fast")
        if len(self._uploading) >= _UPLOADS_AT_ONCE:
            raise RefusedError("server_full")
        self._uploading.append(address)
        try:
            yield
        finally:
            self._uploading.remove(address)

    async def import_sheet(
        self,
        club_id: str,
        sheet: Sheet,
        matches: Mapping[str, str | None],
        batch: Import,
        address: str,
        *,
        is_preview: bool,
    ) -> ImportReport:
        reports = []

        async def decide(club: Club) -> Outcome:
            stored = await self.ladders.all_results(club.id, address)
            work = partial(imported, club, sheet, matches, stored, batch)
            decided, report = await self._workers.for_room(address, club.id, work)
            reports.append(report)
            return decided

        if is_preview:
            await decide((await self.repository.load(club_id)).club)
        else:
            await self.repository.change(club_id, decide)
        return reports[-1]

    async def read(self, club: Club, reads: Reads, address: str) -> list[Result]:
        store = self.ladders.results
        if reads.everything:
            return await self.ladders.all_results(club.id, address)
        if not (reads.players or reads.latest):
            return list(map(decode_result, await store.with_ids(club.id, reads.ids)))
        found = await store.latest(club.id, reads.latest or MAX_RESULTS, players=reads.players)
        decoded = map(decode_result, found)
        return await self._workers.for_room(address, club.id, lambda: list(decoded))

    async def of_profile(self, profile: str) -> list[Loaded]:
        """The clubs that know this profile, whether or not it is a member."""
        found = []
        for club_id in await self.repository.store.clubs_of(profile):
            with suppress(RefusedError):
                found.append(await self.repository.load(club_id))
        return sorted(found, key=lambda loaded: loaded.club.name)

    async def rename_profile(self, profile: str, name: str) -> None:
        for club, _ in await self.of_profile(profile):
            await self.edit(
                club.id, lambda club: membership.with_profile_renamed(club, profile, name)
            )

    async def forget_profile(self, profile: str) -> None:
        """Call it before the rooms forget the profile, while they can say whose games are whose."""
        for loaded in await self.of_profile(profile):
            await self.tables.catch_up(loaded, _SERVER)
            forget = partial(membership.with_profile_forgotten, profile=profile, now=now())
            await self.edit(loaded.club.id, forget)

    async def upkeep(self) -> None:
        """Take in games before their room can be erased, and erase the clubs that are due."""
        store = self.repository.store
        for club_id in await store.with_new_games():
            with suppress(RefusedError):
                await self.tables.catch_up(await self.repository.load(club_id), _SERVER)
        for club_id in await store.to_erase(now() - RESTORABLE_FOR, now() - PROFILE_EXPIRES_AFTER):
            with suppress(RefusedError):
                club, _ = await self.repository.load(club_id)
                await self.tables.release(club, [table.room for table in club.tables])
                await store.erase(club_id)
                logs.info("club_erased", club=club_id)

    async def _for_split(
        self, club: Club, split: SplitTables, context: Context, address: str
    ) -> Context:
        rooms = await self.tables.rooms(table.room for table in club.tables if table.number)
        context = context._replace(running={code for code, room in rooms.items() if room.running})
        if not split.balanced:
            return context
        # All time, because a new season's ratings say nothing yet.
        ladder = await self.ladders.ladder(club.id, span_of(club, None), address)
        ratings = {rung.player: rung.rating for rung in ladder.rungs if rung.rating is not None}
        return context._replace(ratings=ratings)

    async def _check_has_space(self, profile: str) -> None:
        clubs = await self.of_profile(profile)
        joined = sum(access_of(club, profile) >= Access.MEMBER for club, _ in clubs)
        if joined >= membership.MAX_CLUBS_PER_PROFILE:
            raise RefusedError("too_many_clubs", limit=membership.MAX_CLUBS_PER_PROFILE)


def _member(club: Club, profile: str) -> Player:
    require(access_of(club, profile), Access.MEMBER)
    player = club.player_of(profile)
    assert player
    return player
