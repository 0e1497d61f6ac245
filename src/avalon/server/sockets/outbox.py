"""Sending on a socket without ever waiting for it."""

import asyncio

from aiohttp import WSMsgType, web

MAX_UNSENT_BYTES = 1024 * 1024
_CLOSE_SECONDS = 0.5


class Outbox:
    """The transport's own buffer is the queue. A reader that lets it fill up is dropped."""

    __slots__ = ("_socket", "_transport", "closing")

    def __init__(self, socket: web.WebSocketResponse[bool], transport: asyncio.Transport) -> None:
        self._socket = socket
        self._transport = transport
        self.closing: asyncio.Task[None] | None = None
        # aiohttp waits only once the transport passes this mark, which `send` never lets it reach.
        transport.set_write_buffer_limits(high=64 * MAX_UNSENT_BYTES)

    async def send(self, frame: bytes, kind: WSMsgType = WSMsgType.TEXT) -> None:
        """It never waits, so every socket gets one broadcast before the next can begin."""
        if self._transport.is_closing():
            return
        if self._transport.get_write_buffer_size() > MAX_UNSENT_BYTES:
            self._transport.abort()
            return
        try:
            await self._socket.send_frame(frame, kind)
        except ConnectionError:
            return

    def close(self, code: int) -> None:
        self.closing = self.closing or asyncio.create_task(self._close(code))

    async def _close(self, code: int) -> None:
        try:
            async with asyncio.timeout(_CLOSE_SECONDS):
                await self._socket.close(code=code)
        except TimeoutError:
            self._transport.abort()
