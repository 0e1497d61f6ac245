"""The routes by which people find a table, and the ladder."""

from contextlib import suppress

from aiohttp import WSCloseCode, WSMsgType, web

from avalon.rooms.refusal import RefusedError
from avalon.rooms.text import clean_name
from avalon.server.http.bodies import Created
from avalon.server.http.hall.bodies import QuickPlayRequest
from avalon.server.http.hall.requests import hall_of, player_of
from avalon.server.http.requests import address_of, answer, parsed_body, profile_of
from avalon.server.service import SERVICE
from avalon.server.sockets.outbox import Outbox
from avalon.server.sockets.route import answer_ping, new_socket
from avalon.text import LANGUAGES

# Under the minute after which proxies drop a silent connection.
_HEARTBEAT_SECONDS = 45

routes = web.RouteTableDef()


@routes.get("/api/hall/tables")
async def get_tables(request: web.Request) -> web.Response:
    return answer(hall_of(request).directory.page(_language_of(request)))


@routes.get("/api/hall/socket")
async def watch_tables(request: web.Request) -> web.StreamResponse:
    service, address = request.app[SERVICE], address_of(request)
    feed, language = hall_of(request).feed, _language_of(request)
    socket, transport = new_socket(request, _HEARTBEAT_SECONDS)
    with service.limits.socket_from(address):
        await socket.prepare(request)
        outbox = Outbox(socket, transport)
        service.outboxes.add(outbox)
        try:
            await feed.add(outbox, language)
            # A page has nothing to say here but its answers to heartbeats.
            while (message := await socket.receive()).type in (WSMsgType.PING, WSMsgType.PONG):
                with suppress(RefusedError):
                    await service.pacing.other(address)
                await answer_ping(outbox, message.type, message.data)
        finally:
            feed.remove(outbox, language)
            service.outboxes.discard(outbox)
        outbox.close(WSCloseCode.UNSUPPORTED_DATA)
        assert outbox.closing
        await outbox.closing
    return socket


@routes.get("/api/hall/ladder")
async def get_hall_ladder(request: web.Request) -> web.Response:
    hall, signed_in = hall_of(request), await profile_of(request)
    profile, name = (signed_in.profile.id, signed_in.profile.name) if signed_in else (None, "")
    request.app[SERVICE].limits.reviews.spend(profile or address_of(request))
    return answer(await hall.ladder.standings(profile, name))


@routes.post("/api/hall/quick-play")
async def quick_play(request: web.Request) -> web.Response:
    service, hall = request.app[SERVICE], hall_of(request)
    profile = await player_of(request)
    body = await parsed_body(request, QuickPlayRequest)
    name = clean_name(body.name or profile.name)
    service.limits.joins.spend(address_of(request))
    service.limits.quick_plays.spend(profile.id)
    await hall.require_not_banned(profile.id)
    visitor = await service.profiles.visitor(profile)
    avoided = await hall.moderation.blocked_either_way(profile.id)

    def before_opening() -> None:
        if hall.directory.is_full:
            raise RefusedError("server_full")
        service.limits.new_rooms.spend(address_of(request))

    code, token = await hall.matchmaker.seat(visitor, name, body.language, avoided, before_opening)
    return answer(Created(code, token))


def _language_of(request: web.Request) -> str | None:
    language = request.query.get("language")
    if language is not None and language not in LANGUAGES:
        raise RefusedError("invalid_request", cause=f"`language` is one of {', '.join(LANGUAGES)}")
    return language
