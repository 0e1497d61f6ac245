"""The JSON routes. docs/protocol.md describes them."""

import asyncio
from typing import Any, TypeVar

import msgspec
from aiohttp import web
from prometheus_client import CONTENT_TYPE_LATEST, generate_latest

from avalon.codec import encode
from avalon.rooms.commands.entry import FollowLink, Join, MakeLink
from avalon.rooms.refusal import RefusedError
from avalon.rooms.room import SERVER
from avalon.server.addresses import is_loopback, join_urls, visitor
from avalon.server.bodies import Admitted, Created, Done, Link, NewMember, NewRoom, Site
from avalon.server.frames import MAX_MESSAGE_BYTES, read_json
from avalon.server.live_room import LiveRoom
from avalon.server.service import SERVICE, Caller
from avalon.server.tokens import hashed, new_secret

BODY_SECONDS = 10

Body = TypeVar("Body")

routes = web.RouteTableDef()


def answer(value: Any, status: int = 200) -> web.Response:
    return web.Response(body=encode(value), status=status, content_type="application/json")


@routes.post("/api/rooms")
async def create_room(request: web.Request) -> web.Response:
    service = request.app[SERVICE]
    body = await _body(request, NewRoom)
    service.limits.new_rooms.spend(address_of(request))
    token = new_secret()
    live = await service.hub.create(Join(hashed(token), body.name, body.screen, id=new_secret()))
    return answer(Created(live.room.code, token))


@routes.post("/api/rooms/{code}/members")
async def join_room(request: web.Request) -> web.Response:
    service = request.app[SERVICE]
    body = await _body(request, NewMember)
    live = await service.find_room(request.match_info["code"], address_of(request))
    service.limits.joins.spend(address_of(request))

    token = new_secret()
    command: Join | FollowLink
    if body.link is None:
        command = Join(hashed(token), body.name, body.screen, body.returning, id=new_secret())
    else:
        command = FollowLink(hashed(token), hashed(body.link), id=new_secret())
    await live.submit(_already_on_device(request, live), command)
    return answer(Admitted(token))


@routes.get("/api/rooms/{code}")
async def get_room(request: web.Request) -> web.Response:
    caller = await caller_of(request)
    return answer(caller.live.view(caller.member))


@routes.delete("/api/rooms/{code}")
async def delete_room(request: web.Request) -> web.Response:
    caller = await caller_of(request)
    if caller.member != caller.live.room.host:
        raise RefusedError("host_only")
    await request.app[SERVICE].hub.delete(caller.live)
    return answer(Done())


@routes.post("/api/rooms/{code}/commands")
async def run_command(request: web.Request) -> web.Response:
    body = await read_body(request)
    caller = await caller_of(request, fresh=False)
    await request.app[SERVICE].run(caller, read_json(body))
    return answer(Done())


@routes.post("/api/rooms/{code}/links")
async def make_link(request: web.Request) -> web.Response:
    caller = await caller_of(request)
    link = new_secret()
    command = MakeLink(hashed(link), id=new_secret())
    await caller.live.submit(caller.member, command, caller.token_hash)
    return answer(Link(link))


@routes.get("/api/site")
async def get_site(request: web.Request) -> web.Response:
    """The address for invitations, where the page's own would not do for other devices."""
    config = request.app[SERVICE].config
    url = config.public_url
    if url is None and request.transport and is_loopback(request.url.host):
        url = join_urls(config, request.transport.get_extra_info("sockname")[1])[0]
    return answer(Site(url))


@routes.get("/healthz")
async def get_health(request: web.Request) -> web.Response:
    await request.app[SERVICE].hub.store.check()
    return answer(Done())


@routes.get("/metrics")
async def get_metrics(request: web.Request) -> web.Response:
    text = generate_latest(request.app[SERVICE].metrics.registry)
    return web.Response(body=text, headers={"Content-Type": CONTENT_TYPE_LATEST})


def address_of(request: web.Request) -> str:
    return visitor(request, request.app[SERVICE].config)


def _token(request: web.Request) -> str:
    scheme, _, token = request.headers.get("Authorization", "").partition(" ")
    return token.strip() if scheme.lower() == "bearer" else ""


async def caller_of(request: web.Request, *, fresh: bool = True) -> Caller:
    service = request.app[SERVICE]
    code = request.match_info["code"]
    caller = await service.admit(code, _token(request), address_of(request), fresh=fresh)
    service.charge(caller)
    return caller


def _already_on_device(request: web.Request, live: LiveRoom) -> int:
    return live.member_with(hashed(_token(request))) or SERVER


async def read_body(request: web.Request, limit: int = MAX_MESSAGE_BYTES) -> bytes:
    if (request.content_length or 0) > limit:
        raise RefusedError("too_large", limit=limit)
    try:
        async with asyncio.timeout(BODY_SECONDS):
            return await request.clone(client_max_size=limit).read()
    except web.HTTPRequestEntityTooLarge:
        raise RefusedError("too_large", limit=limit) from None
    except TimeoutError:
        raise RefusedError("invalid_request", cause="its body did not arrive in time") from None


async def _body(request: web.Request, kind: type[Body]) -> Body:
    try:
        return msgspec.convert(read_json(await read_body(request)), kind)
    except msgspec.ValidationError as error:
        raise RefusedError("invalid_request", cause=str(error)) from None
