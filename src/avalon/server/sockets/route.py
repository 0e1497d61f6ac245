"""The WebSocket: a token in, the room and its changes out, commands and their answers between."""

import asyncio

from aiohttp import WSCloseCode, WSMsgType, web

from avalon.live.broadcast import DISMISSED, Subscriber
from avalon.live.clock import now
from avalon.live.frames import Ack, Pong, refusal_frame
from avalon.records.codec import encode
from avalon.rooms.commands.base import MAX_COMMAND_ID
from avalon.rooms.refusal import RefusedError
from avalon.server.access.addresses import visitor
from avalon.server.access.limits import MAX_SOCKETS_PER_MEMBER
from avalon.server.json_input import MAX_MESSAGE_BYTES, read_json
from avalon.server.service import SERVICE, Caller, Service, status_of
from avalon.server.sockets.outbox import Outbox

HEARTBEAT_SECONDS = 15
GREETING_SECONDS = 10

_DATA = (WSMsgType.TEXT, WSMsgType.BINARY)

routes = web.RouteTableDef()

Socket = web.WebSocketResponse[bool]


@routes.get("/api/rooms/{code}/socket")
async def open_socket(request: web.Request) -> web.StreamResponse:
    service = request.app[SERVICE]
    address = visitor(request, service.config)
    # Compression would cost about 100 KiB a socket, and the frames are tiny.
    socket: Socket = web.WebSocketResponse(
        compress=False,
        heartbeat=HEARTBEAT_SECONDS,
        max_msg_size=MAX_MESSAGE_BYTES,
        decode_text=False,
    )
    transport = request.transport
    if transport is None or not socket.can_prepare(request):
        raise RefusedError("invalid_request", cause="this address takes a WebSocket")

    with service.limits.socket_from(address):
        await socket.prepare(request)
        outbox = Outbox(socket, transport)
        service.outboxes.add(outbox)
        try:
            token = await _greeting(socket)
            caller = await service.admit(request.match_info["code"], token, address)
            await _converse(service, caller, socket, outbox)
        except Exception as error:
            refusal = service.refusal_for(error)
            await outbox.send(refusal_frame(refusal))
            is_final = status_of(refusal) in (401, 404)
            outbox.close(DISMISSED if is_final else WSCloseCode.TRY_AGAIN_LATER)
        finally:
            service.outboxes.discard(outbox)
        if outbox.closing:
            await outbox.closing
    return socket


async def _greeting(socket: Socket) -> str:
    try:
        async with asyncio.timeout(GREETING_SECONDS):
            message = await socket.receive()
    except TimeoutError:
        message = None
    token = (
        read_json(_bytes(message.data)).get("token") if message and message.type in _DATA else None
    )
    if not isinstance(token, str):
        raise RefusedError("invalid_request", cause='the first frame must be {"token": "…"}')
    return token


async def _converse(service: Service, caller: Caller, socket: Socket, outbox: Outbox) -> None:
    live = caller.live
    service.charge(caller)
    subscribers = live.broadcaster.subscribers
    if (
        sum(subscriber.member == caller.member for subscriber in subscribers)
        >= MAX_SOCKETS_PER_MEMBER
    ):
        raise RefusedError("too_many_sockets")

    subscriber = Subscriber(caller.member, caller.token_hash, outbox)
    await live.watch(subscriber)
    try:
        async for message in socket:
            if message.type in _DATA:
                if subscriber.member != caller.member:
                    caller = caller._replace(member=subscriber.member)
                await outbox.send(await _reply(service, caller, _bytes(message.data)))
    finally:
        await live.unwatch(subscriber)


async def _reply(service: Service, caller: Caller, data: bytes) -> bytes:
    command_id = None
    try:
        fields = read_json(data)
        if isinstance(given := fields.get("id"), str):
            command_id = given[:MAX_COMMAND_ID]
        service.charge(caller)
        if fields.get("type") == "ping":
            # Browsers hide the protocol's own pings, and a page needs to know that it is live.
            return encode(Pong(now()))
        await service.run(caller, fields)
        return encode(Ack(fields["id"]))
    except Exception as error:
        return refusal_frame(service.refusal_for(error), command_id)


def _bytes(data: object) -> bytes:
    assert isinstance(data, bytes)
    return data
