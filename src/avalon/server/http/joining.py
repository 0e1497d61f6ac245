"""The routes by which someone makes a room, looks at its door, and gets a token for it."""

from aiohttp import web

from avalon.live.clock import now
from avalon.live.room import LiveRoom
from avalon.rooms.access import (
    Visitor,
    absent_regulars,
    introduced_place,
    is_admin,
    is_owners_profile,
    may_return,
    place_of,
    places_of,
    seat_kept_for,
)
from avalon.rooms.commands import Command
from avalon.rooms.commands.entry import FollowLink, HandBack, Join, LinkProfile
from avalon.rooms.commands.ownership import may_repair
from avalon.rooms.refusal import RefusedError
from avalon.rooms.room import SERVER, Member, Room
from avalon.rooms.text import look_alike
from avalon.server.access.profiles import SignedIn
from avalon.server.access.tokens import device_token, hashed, new_secret
from avalon.server.http.bodies import Admitted, Created, Door, NewMember, NewRoom
from avalon.server.http.requests import address_of, answer, parsed_body, profile_of, token_of
from avalon.server.service import SERVICE, Service

routes = web.RouteTableDef()


@routes.post("/api/rooms")
async def create_room(request: web.Request) -> web.Response:
    service = request.app[SERVICE]
    body = await parsed_body(request, NewRoom)
    visitor = await _visitor(service, await profile_of(request))
    service.limits.new_rooms.spend(address_of(request))
    token = new_secret()
    first = Join(hashed(token), body.name, body.screen, visitor=visitor, id=new_secret())
    live = await service.registry.create(first)
    return answer(Created(live.room.code, token))


@routes.get("/api/rooms/{code}/door")
async def get_door(request: web.Request) -> web.Response:
    service = request.app[SERVICE]
    signed_in = await profile_of(request)
    live = await _find_room(request, signed_in)
    service.limits.door_visits.spend(address_of(request))
    visitor = await _visitor(service, signed_in)
    if live.damaged and live.room.deleted_at is None:
        return answer(_damaged_door(live.room, _already_on_device(request, live), visitor))
    return answer(_door(live, visitor))


@routes.post("/api/rooms/{code}/members")
async def join_room(request: web.Request) -> web.Response:
    service = request.app[SERVICE]
    body = await parsed_body(request, NewMember)
    signed_in = await profile_of(request)
    live = await _find_room(request, signed_in)
    # On a club night, everyone at one address walks into a room at once, round after round.
    profile = signed_in.profile.id if signed_in else ""
    is_expected = live.room.club and profile and places_of(live.room, profile)
    service.limits.joins.spend(profile if is_expected else address_of(request))
    visitor = await _visitor(service, signed_in)
    if body.hand_back is not None:
        return answer(await _hand_back(service, live, body, visitor))

    await service.hall.check_entry(live.room, visitor, has_link=body.link is not None)
    room, token = live.room, new_secret()
    present = _already_on_device(request, live)
    guests = _guest_tokens(room, signed_in)
    hashes = {member: hashed(guest) for member, guest in guests.items()}
    command: Command
    if body.link is not None:
        command = FollowLink(hashed(token), hashed(body.link), visitor=visitor, id=new_secret())
    elif present and visitor and _is_same_person(present, body):
        token = token_of(request)
        command = LinkProfile(hashed(token), visitor=visitor, guest_tokens=hashes, id=new_secret())
    else:
        if signed_in and not body.returning and (body.screen or not present):
            token = device_token(signed_in.key, room.code, "screen" if body.screen else "self")
        command = Join(
            hashed(token),
            body.name,
            body.screen,
            body.returning,
            body.watching,
            visitor=visitor,
            guest_tokens=hashes,
            id=new_secret(),
        )
    if present:
        await live.submit(present.id, command, hashed(token_of(request)))
    else:
        await live.submit(SERVER, command)
    carried = [guests[member] for member in guests if live.member_with(hashes[member])]
    return answer(Admitted(token, () if body.screen else tuple(carried)))


async def _hand_back(
    service: Service, live: LiveRoom, body: NewMember, visitor: Visitor | None
) -> Admitted:
    links, secret = service.profiles.store, hashed(body.hand_back or "")
    if await links.find_link("hand_back", secret, now()) != live.room.code:
        raise RefusedError("link_used")
    token = new_secret()
    # The link is the command's id, so the log takes it once. A refused name does not use it up.
    await live.submit(SERVER, HandBack(hashed(token), body.name, visitor=visitor, id=secret))
    await links.use_link("hand_back", secret, now())
    if live.member_with(hashed(token)) is None:
        raise RefusedError("link_used")
    return Admitted(token)


async def _find_room(request: web.Request, signed_in: SignedIn | None) -> LiveRoom:
    profile = signed_in.profile.id if signed_in else None
    code = request.match_info["code"]
    return await request.app[SERVICE].find_room(code, address_of(request), profile)


async def _visitor(service: Service, signed_in: SignedIn | None) -> Visitor | None:
    return await service.profiles.visitor(signed_in.profile) if signed_in else None


def _already_on_device(request: web.Request, live: LiveRoom) -> Member | None:
    member = live.member_with(hashed(token_of(request)))
    return live.room.member(member) if member and live.room.has_member(member) else None


def _is_same_person(present: Member, body: NewMember) -> bool:
    if body.screen or present.screen:
        return body.screen and present.screen
    return not body.name or look_alike(body.name, present.name)


def _guest_tokens(room: Room, signed_in: SignedIn | None) -> dict[int, str]:
    if signed_in is None:
        return {}
    carried = (member.id for member in room.members if member.carrier and member.is_person)
    return {member: device_token(signed_in.key, room.code, str(member)) for member in carried}


def _damaged_door(room: Room, member: Member | None, visitor: Visitor | None) -> Door:
    return Door(
        damaged=True,
        may_restore=may_repair(
            room, member.id if member else SERVER, visitor.profile if visitor else None
        ),
        may_delete=member is not None and is_admin(room, member.id),
        you=member.name if member else None,
    )


def _door(live: LiveRoom, visitor: Visitor | None) -> Door:
    room = live.room
    if room.deleted_at is not None:
        is_owner = visitor is not None and is_owners_profile(room, visitor.profile)
        return Door(deleted=True, may_restore=is_owner)

    place = place_of(room, visitor)
    if visitor and place is None:
        place = introduced_place(room, visitor)
        place = place if place and seat_kept_for(room, place.id) is None else None
    if visitor and place and may_return(room, place):
        is_inside = room.has_member(place.id) and place.holder == visitor.profile
        return Door(locked=room.locked, you=place.name, is_inside=is_inside)
    if room.locked or room.settings.approve_newcomers:
        return Door(locked=room.locked)

    # Anyone who has the code of an open room could come in and read these names anyway.
    away = live.presence.away(room)
    members = [member.name for member in room.members if member.is_person and member.id in away]
    return Door(names=(*members, *(person.name for person in absent_regulars(room)[:40])))
