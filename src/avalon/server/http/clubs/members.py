"""Founding and joining a club, looking at it and its night, and sending it commands."""

from functools import partial

from aiohttp import web

from avalon.clubs.club import Access, Club, access_of, require
from avalon.clubs.commands import ClubRequest
from avalon.clubs.membership import handed_back
from avalon.clubs.views import club_view, door_view, night_view
from avalon.live.clock import now
from avalon.rooms.refusal import RefusedError
from avalon.server.access.tokens import hashed
from avalon.server.http.bodies import Done
from avalon.server.http.clubs.bodies import NewClub, NewClubMember
from avalon.server.http.clubs.visits import Visit, visit_of
from avalon.server.http.requests import address_of, answer, parsed_body, profile_of
from avalon.server.service import SERVICE, Service

routes = web.RouteTableDef()


@routes.post("/api/clubs")
async def found_club(request: web.Request) -> web.Response:
    service = request.app[SERVICE]
    signed_in = await profile_of(request)
    if signed_in is None:
        raise RefusedError("no_profile")
    body, profile = await parsed_body(request, NewClub), signed_in.profile
    service.limits.new_clubs.spend(address_of(request))
    founder = body.owner or profile.name
    club = await service.clubs.found(body.name, founder, profile.id, body.utc_offset)
    return answer(club_view(club, club.player(club.owner), now()))


@routes.get("/api/clubs/{club}/door")
async def get_club_door(request: web.Request) -> web.Response:
    visit = await visit_of(request, Access.READER, if_deleted=True)
    return answer(door_view(visit.club, visit.profile_id, visit.access))


@routes.post("/api/clubs/{club}/members")
async def join_club(request: web.Request) -> web.Response:
    service = request.app[SERVICE]
    body = await parsed_body(request, NewClubMember)
    is_hand_back = body.hand_back is not None
    needs = Access.NONE if is_hand_back else Access.INVITED
    visit = await visit_of(request, needs, if_deleted=is_hand_back)
    if visit.profile is None:
        raise RefusedError("no_profile")
    service.limits.joins.spend(visit.address)
    if body.hand_back is None:
        name = body.name or visit.profile.name
        club = await service.clubs.join(visit.club, visit.profile.id, name, body.player)
    else:
        club = await _hand_back(service, visit, visit.profile.id, body.hand_back)
    access = max(access_of(club, visit.profile.id), Access.INVITED)
    return answer(door_view(club, visit.profile.id, access))


async def _hand_back(service: Service, visit: Visit, profile: str, secret: str) -> Club:
    links = service.profiles.store
    is_for_club = await links.find_link("hand_back", hashed(secret), now()) == visit.club.id
    if not (is_for_club and await links.use_link("hand_back", hashed(secret), now())):
        raise RefusedError("link_used")
    return await service.clubs.edit(visit.club.id, partial(handed_back, profile=profile))


@routes.get("/api/clubs/{club}")
async def get_club(request: web.Request) -> web.Response:
    visit = await visit_of(request, Access.MEMBER)
    return answer(club_view(visit.club, visit.member, now()))


@routes.get("/api/clubs/{club}/night")
async def get_night(request: web.Request) -> web.Response:
    visit = await visit_of(request, Access.INVITED)
    club, night = visit.club, visit.club.tonight(now())
    codes = map(club.room_of, night.tables) if night else ()
    rooms = await request.app[SERVICE].clubs.tables.rooms(codes)
    return answer(night_view(club, visit.profile_id, rooms, now(), visit.revision))


@routes.post("/api/clubs/{club}/commands")
async def run_club_command(request: web.Request) -> web.Response:
    service = request.app[SERVICE]
    visit = await visit_of(request, Access.MEMBER, if_deleted=True)
    body = await parsed_body(request, ClubRequest)
    require(visit.access, body.command.needs)
    service.limits.club_changes.spend(visit.allowance)
    await service.clubs.run(visit.club.id, visit.profile_id or "", body, visit.address)
    return answer(Done())
