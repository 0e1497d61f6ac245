"""A member's socket, kept open: the room as it stands, and commands that outlive a restart."""

import asyncio
import json
import random
from collections.abc import Callable
from contextlib import suppress
from typing import Any, NamedTuple
from uuid import uuid4

import aiohttp

from avalon.client.membership import Membership, refusal_of
from avalon.client.progress import Progress
from avalon.client.room import RoomCopy
from avalon.engine import AvalonError

# The server's close code for a token or a room that is gone for good.
_DISMISSED = 4001
_HEARTBEAT_SECONDS = 15
_CONNECTING_SECONDS = 10
_SHORTEST_PAUSE = 0.2
_LONGEST_PAUSE = 5.0
_RETRY_SECONDS = 1
_PASSING_REFUSALS = ("try_again", "too_fast", "server_full")

Socket = aiohttp.ClientWebSocketResponse[bool]


class DismissedError(Exception):
    """The member was removed, or the room deleted."""


class _Pending(NamedTuple):
    command: dict[str, Any]
    # The refusal, or None once the command is stored.
    answer: asyncio.Future[AvalonError | None]


class Connection:
    def __init__(self, membership: Membership, progress: Progress) -> None:
        self.room = RoomCopy()
        self._membership = membership
        self._progress = progress
        self._socket: Socket | None = None
        self._pending: dict[str, _Pending] = {}
        self._changed = asyncio.Condition()
        self._pause = _SHORTEST_PAUSE

    async def keep_open(self) -> None:
        while True:
            with suppress(aiohttp.ClientError, OSError):
                await self._listen()
            self._progress.lost()
            # Scattered, so that a restarted server does not get all its bots back at once.
            await asyncio.sleep(self._pause * random.uniform(0.5, 1))
            self._pause = min(2 * self._pause, _LONGEST_PAUSE)

    async def until(self, holds: Callable[[], object]) -> None:
        async with self._changed:
            await self._changed.wait_for(lambda: self.room.is_known and holds())

    async def send(self, command: dict[str, Any]) -> AvalonError | None:
        """Wait until a command is stored, and `room` shows it; or return its refusal."""
        command = {**command, "id": uuid4().hex}
        while True:
            answer = asyncio.get_running_loop().create_future()
            self._pending[command["id"]] = _Pending(command, answer)
            try:
                await self._write(command)
                refusal: AvalonError | None = await answer
            finally:
                del self._pending[command["id"]]
            if refusal is None or refusal.code not in _PASSING_REFUSALS:
                return refusal
            await asyncio.sleep(_RETRY_SECONDS)

    async def _write(self, command: dict[str, Any]) -> None:
        # Whatever does not get through is still pending, and goes out on the next socket.
        if self._socket is not None:
            with suppress(aiohttp.ClientError, OSError):
                await self._socket.send_json(command)

    async def _listen(self) -> None:
        session, url = self._membership.session, self._membership.room / "socket"
        async with asyncio.timeout(_CONNECTING_SECONDS):
            socket = await session.ws_connect(url, heartbeat=_HEARTBEAT_SECONDS)
        try:
            await socket.send_json({"token": self._membership.token})
            self._socket = socket
            for pending in list(self._pending.values()):
                await self._write(pending.command)
            async for message in socket:
                if message.type is aiohttp.WSMsgType.TEXT:
                    await self._take(json.loads(message.data))
        finally:
            self._socket = None
            await socket.close()
        if socket.close_code == _DISMISSED:
            self._progress.dismissed()
            raise DismissedError

    async def _take(self, frame: dict[str, Any]) -> None:
        if frame["type"] in ("room", "change"):
            self._pause = _SHORTEST_PAUSE
            self.room.update(frame)
            self._progress.see(self.room)
            async with self._changed:
                self._changed.notify_all()
        elif frame["type"] in ("ack", "refusal"):
            pending = self._pending.get(frame.get("id", ""))
            if pending and not pending.answer.done():
                pending.answer.set_result(None if frame["type"] == "ack" else refusal_of(frame))
