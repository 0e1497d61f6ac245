"""The hall's parts, who may do what at a listed table, and the hall's housekeeping."""

from collections.abc import Awaitable, Callable
from contextlib import suppress

from avalon.engine import AvalonError
from avalon.live.clock import now
from avalon.live.registry import RoomRegistry
from avalon.rooms.access import Visitor, place_of, profile_behind
from avalon.rooms.commands import Command
from avalon.rooms.commands.hall import Expel, ListTable
from avalon.rooms.commands.members import Rename
from avalon.rooms.commands.talk import Chat
from avalon.rooms.refusal import RefusedError
from avalon.rooms.room import SERVER, Room
from avalon.server.access.profiles import Profiles
from avalon.server.access.tokens import new_secret
from avalon.server.config import Config
from avalon.server.hall.directory import Directory
from avalon.server.hall.feed import Feed
from avalon.server.hall.ladder import HallLadder
from avalon.server.hall.quick_play import Matchmaker
from avalon.server.workers import Workers
from avalon.store.moderation import ModerationStore

MAX_TABLES_PER_HOST = 5
REFRESH_SECONDS = 2.0
# In milliseconds.
REPORTS_KEPT = 90 * 24 * 3_600_000
_DEPARTED_KEPT = 3_600_000


class HallService:
    def __init__(
        self, config: Config, registry: RoomRegistry, profiles: Profiles, workers: Workers
    ) -> None:
        self.is_open = config.hall
        self.directory = Directory(registry, config.pace)
        self.feed = Feed(self.directory)
        self.matchmaker = Matchmaker(registry)
        self.ladder = HallLadder(registry, workers, config.pace)
        self.moderation = ModerationStore(registry.store)
        self._registry = registry
        self._profiles = profiles

    def jobs(self) -> list[tuple[Callable[[], Awaitable[None]], float]]:
        """Each comes with the seconds between its runs."""
        frequent = (self._keep_directory, self.enforce_bans, self.ladder.book_games)
        # Reports must expire even if the hall has been turned off since they were made.
        return [
            (self._expire, 3600.0),
            *((job, REFRESH_SECONDS) for job in frequent if self.is_open),
        ]

    def require_open(self) -> None:
        if not self.is_open:
            raise RefusedError("hall_off")

    async def require_not_banned(self, profile: str) -> None:
        sanction = await self.moderation.sanction_of(profile, now())
        if sanction and sanction.kind == "ban":
            raise RefusedError("hall_banned")

    async def require_voice(self, profile: str | None) -> None:
        if self.is_open and profile and await self.moderation.sanction_of(profile, now()):
            raise RefusedError("hall_muted")

    async def check_entry(self, room: Room, visitor: Visitor | None, has_link: bool) -> None:
        """A listed table is for profiles in good standing, whom its host has not blocked."""
        if not (self.is_open and room.listing):
            return
        if visitor is None:
            # A link moves a member who is there already.
            if has_link:
                return
            raise RefusedError("profile_needed")
        await self.require_not_banned(visitor.profile)
        place, host = place_of(room, visitor), profile_behind(room, room.host or SERVER)
        is_known = place is not None and (room.has_member(place.id) or place.id == room.owner)
        if host and not is_known and visitor.profile in await self.moderation.blocked_by(host):
            raise RefusedError("table_closed")

    async def check_command(self, room: Room, member: int, command: Command) -> None:
        if isinstance(command, ListTable):
            await self._check_listing(room, profile_behind(room, member))
        elif room.listing and isinstance(command, Chat | Rename):
            await self.require_voice(profile_behind(room, member))

    async def enforce_bans(self) -> None:
        """A ban may come from the command line, which cannot write to a room."""
        for profile in await self.moderation.bans_to_enforce():
            async for room, _ in self._profiles.rooms(profile):
                if room.listing:
                    with suppress(AvalonError):
                        live = await self._registry.open(room.code)
                        await live.submit(SERVER, Expel(profile, id=new_secret()))
            await self.moderation.note_enforced(profile, now())

    async def _check_listing(self, room: Room, profile: str | None) -> None:
        self.require_open()
        if profile is None:
            raise RefusedError("profile_needed")
        await self.require_not_banned(profile)
        if room.listing:
            return
        if self.directory.is_full:
            raise RefusedError("server_full")
        if await self.directory.store.count_hosted_by(profile) >= MAX_TABLES_PER_HOST:
            raise RefusedError("too_many_listed", limit=MAX_TABLES_PER_HOST)

    async def _keep_directory(self) -> None:
        await self.directory.refresh()
        await self.feed.publish()
        await self.directory.unlist_deserted()

    async def _expire(self) -> None:
        await self.moderation.expire(now() - REPORTS_KEPT, now())
        await self.directory.store.forget_departed(now() - _DEPARTED_KEPT)
