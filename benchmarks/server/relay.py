"""The least that a durable game server could do: store each message, pass it on, acknowledge it.

It runs on the real server's event loop, HTTP library, store and outbox.
"""

import asyncio
import math
import sys
from collections import defaultdict
from dataclasses import dataclass, field

import msgspec
from aiohttp import web

from avalon.live.clock import now
from avalon.live.frames import Ack
from avalon.server.json_input import MAX_MESSAGE_BYTES
from avalon.server.run import run_loop
from avalon.server.sockets.outbox import Outbox
from avalon.server.sockets.route import HEARTBEAT_SECONDS
from avalon.store import Append, Entry, open_store


@dataclass
class Room:
    seq: int = 0
    outboxes: list[Outbox] = field(default_factory=list)
    lock: asyncio.Lock = field(default_factory=asyncio.Lock)


async def serve(database: str) -> None:
    store = await open_store(database)
    rooms: defaultdict[str, Room] = defaultdict(Room)

    async def converse(request: web.Request) -> web.StreamResponse:
        socket: web.WebSocketResponse[bool] = web.WebSocketResponse(
            compress=False,
            heartbeat=HEARTBEAT_SECONDS,
            max_msg_size=MAX_MESSAGE_BYTES,
            decode_text=False,
        )
        await socket.prepare(request)
        await socket.receive()
        assert request.transport
        outbox = Outbox(socket, request.transport)
        code = request.match_info["code"]
        room = rooms[code]
        member = len(room.outboxes)
        room.outboxes.append(outbox)
        await outbox.send(b'{"type":"room"}')

        async for message in socket:
            command = msgspec.json.decode(message.data)
            async with room.lock:
                room.seq += 1
                entry = Entry(room.seq, now(), message.data)
                await store.append(Append(code, entry, member, command["id"]))
                change = msgspec.json.encode({"type": "change", "seat": member, "move": command})
                for recipient in [outbox] if "private" in command else room.outboxes:
                    await recipient.send(change)
            await outbox.send(msgspec.json.encode(Ack(command["id"])))
        return socket

    app = web.Application()
    app.router.add_get("/api/rooms/{code}/socket", converse)
    runner = web.AppRunner(app, access_log=None, timeout_ceil_threshold=math.inf)
    await runner.setup()
    await web.TCPSite(runner, "127.0.0.1", 0, backlog=2048).start()
    print(f"http://127.0.0.1:{runner.addresses[0][1]}", flush=True)
    await asyncio.Event().wait()


if __name__ == "__main__":
    run_loop(serve(sys.argv[1]))
