"""The JSON routes of a room, and of the server itself. docs/protocol.md describes them."""

from aiohttp import web
from prometheus_client import CONTENT_TYPE_LATEST, generate_latest

from avalon.bots import BOTS
from avalon.engine.talk import true_reasons
from avalon.live import logs
from avalon.rooms.commands.entry import MakeLink
from avalon.rooms.commands.ownership import Delete, Repair, Restore
from avalon.rooms.refusal import RefusedError
from avalon.rooms.room import SERVER
from avalon.server.access.addresses import (
    came_through_tunnel,
    is_own_machine,
    join_urls,
    local_port,
)
from avalon.server.access.tokens import hashed, new_secret
from avalon.server.http.bodies import Bots, Done, Link, Reasons, Site
from avalon.server.http.requests import (
    address_of,
    answer,
    caller_of,
    member_of,
    profile_of,
    read_body,
    token_of,
)
from avalon.server.json_input import read_json
from avalon.server.service import SERVICE, DepartedError

routes = web.RouteTableDef()


@routes.get("/api/rooms/{code}")
async def get_room(request: web.Request) -> web.Response:
    caller = await caller_of(request)
    return answer(caller.live.view(caller.member))


@routes.get("/api/rooms/{code}/reasons")
async def get_reasons(request: web.Request) -> web.Response:
    caller = await member_of(request)
    room = caller.live.room
    board, seat = room.game()[1].state.board, room.seat_of(caller.member)
    if seat is None:
        raise RefusedError("not_playing")
    seats = {str(each): each for each in range(board.players)}
    about = request.query.get("about")
    if about is not None and about not in seats:
        raise RefusedError("no_such_seat")
    return answer(Reasons(true_reasons(board, seat, None if about is None else seats[about])))


@routes.delete("/api/rooms/{code}")
async def delete_room(request: web.Request) -> web.Response:
    caller = await member_of(request, if_damaged=True)
    await caller.live.submit(caller.member, Delete(id=new_secret()), caller.token_hash)
    logs.info("room_deleted", room=caller.live.room.code)
    return answer(Done())


@routes.post("/api/rooms/{code}/restore")
async def restore_room(request: web.Request) -> web.Response:
    service = request.app[SERVICE]
    signed_in = await profile_of(request)
    profile = signed_in.profile.id if signed_in else None
    live = await service.find_room(request.match_info["code"], address_of(request), profile)
    member = live.member_with(hashed(token_of(request)))
    if not (profile or member):
        raise RefusedError("not_a_member")
    service.limits.joins.spend(address_of(request))
    command = Repair if live.damaged and live.room.deleted_at is None else Restore
    await live.submit(member or SERVER, command(profile, id=new_secret()))
    return answer(Done())


@routes.post("/api/rooms/{code}/commands")
async def run_command(request: web.Request) -> web.Response:
    body = await read_body(request)
    try:
        caller = await caller_of(request, fresh=False)
    except DepartedError:
        # Like any other command, `leave` is safe to repeat.
        if read_json(body).get("type") != "leave":
            raise
    else:
        await request.app[SERVICE].run(caller, read_json(body))
    return answer(Done())


@routes.post("/api/rooms/{code}/links")
async def make_link(request: web.Request) -> web.Response:
    caller = await member_of(request)
    link = new_secret()
    command = MakeLink(hashed(link), caller.token_hash, id=new_secret())
    await caller.live.submit(caller.member, command, caller.token_hash)
    return answer(Link(link))


@routes.get("/api/bots")
async def get_bots(request: web.Request) -> web.Response:
    return answer(Bots((*BOTS, *request.app[SERVICE].config.models.bots)))


@routes.get("/api/site")
async def get_site(request: web.Request) -> web.Response:
    """The address for invitations, where the page's own would not do for other devices."""
    config = request.app[SERVICE].config
    port = local_port(request)
    if config.public_url or port is None or not is_own_machine(request, config):
        return answer(Site(config.public_url, [], config.hall))
    urls = join_urls(config, port)
    return answer(Site(urls[0], urls, config.hall))


@routes.get("/healthz")
async def get_health(request: web.Request) -> web.Response:
    await request.app[SERVICE].registry.store.check()
    return answer(Done())


@routes.get("/metrics")
async def get_metrics(request: web.Request) -> web.Response:
    if came_through_tunnel(request, request.app[SERVICE].config):
        raise RefusedError("not_found")
    text = generate_latest(request.app[SERVICE].metrics.registry)
    return web.Response(body=text, headers={"Content-Type": CONTENT_TYPE_LATEST})
