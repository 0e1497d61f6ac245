"""Finding out which club a request is for, and how much of it the sender may see."""

from typing import NamedTuple

from aiohttp import web

from avalon.clubs.club import Access, Club, Player, Season, access_of, require
from avalon.clubs.views import current_season
from avalon.live.clock import now
from avalon.rooms.refusal import RefusedError
from avalon.server.http.requests import address_of, profile_of, token_of
from avalon.server.service import SERVICE
from avalon.store.profiles import Profile


class Visit(NamedTuple):
    club: Club
    revision: int
    access: Access
    profile: Profile | None
    address: str

    @property
    def profile_id(self) -> str | None:
        return self.profile.id if self.profile else None

    @property
    def member(self) -> Player:
        player = self.club.player_of(self.profile_id)
        assert player
        return player

    @property
    def allowance(self) -> tuple[str, str]:
        """What limits count against: a member's profile, or else the address."""
        is_member = self.profile and self.access >= Access.MEMBER
        return self.club.id, self.profile.id if self.profile and is_member else self.address


async def visit_of(request: web.Request, needs: Access, *, if_deleted: bool = False) -> Visit:
    """A member is known by their profile, and anyone else by the key of a link as bearer token."""
    service, address = request.app[SERVICE], address_of(request)
    signed_in = await profile_of(request)
    profile = signed_in.profile if signed_in else None
    loaded = await service.clubs.repository.load(request.match_info["club"])
    access = access_of(loaded.club, profile.id if profile else None, token_of(request))
    if access is Access.NONE and needs is not Access.NONE:
        raise RefusedError("club_link_ended" if token_of(request) else "club_members_only")
    require(access, needs)
    if loaded.club.deleted_at is not None and not if_deleted:
        raise RefusedError("club_deleted")
    service.limits.club_requests.spend(Visit(*loaded, access, profile, address).allowance)
    if access is not Access.NONE:
        loaded = await service.clubs.tables.catch_up(loaded, address)
    return Visit(*loaded, access, profile, address)


def season_of(request: web.Request, club: Club, default: str = "current") -> Season | None:
    """The query's `season`: an id, `current`, or `all` for all time."""
    wanted = request.query.get("season", default)
    if wanted == "current":
        return current_season(club, now())
    return None if wanted == "all" else club.season(wanted)
