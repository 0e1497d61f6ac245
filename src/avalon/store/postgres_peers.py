"""How nodes that share a PostgreSQL database keep each other up to date.

A hint says that a room has changed, and travels by NOTIFY. Who is connected to which node is kept
in two unlogged tables, beside each node's heartbeat. One connection outside the pool does both.
"""

import asyncio
import logging
import secrets
import time
from collections.abc import Callable, Collection
from contextlib import suppress
from typing import Any

from avalon.store.peers import Peers, Survey
from avalon.store.postgres_pool import FAILURES, Pool

CHANNEL = "avalon"
HEARTBEAT_SECONDS = 2
DEAD_AFTER_SECONDS = 7

_RETRY_SECONDS = 0.5
_STOP_SECONDS = 0.4
# A NOTIFY can carry at most 8,000 bytes.
_HINTS_PER_NOTIFY = 300

_ALIVE = f"seen_at > now() - interval '{DEAD_AFTER_SECONDS} seconds'"
_SURVEY = f"""
    SELECT code,
        (SELECT coalesce(max(seq), 0) FROM log WHERE room = code),
        ARRAY(
            SELECT member FROM presence JOIN nodes USING (node)
            WHERE room = code AND node <> $2 AND {_ALIVE}
        )
    FROM rooms WHERE code = ANY($1)"""

_logger = logging.getLogger("avalon")


class PostgresPeers(Peers):
    def __init__(self, pool: Pool) -> None:
        self._pool = pool
        self._node = secrets.token_hex(8)
        self._hints: set[tuple[str, int]] = set()
        self._connected: dict[str, Collection[int]] = {}
        self._changed_rooms: set[str] = set()
        self._has_updates = asyncio.Event()
        self._task: asyncio.Task[None] | None = None

    def start(self, on_hint: Callable[[str, int], None]) -> None:
        self._task = asyncio.create_task(self._stay_connected(on_hint))

    async def stop(self) -> None:
        if self._task is None:
            return
        self._task.cancel()
        with suppress(Exception):
            async with asyncio.timeout(_STOP_SECONDS):
                await self._pool.rows("DELETE FROM nodes WHERE node = $1", self._node)

    def hint(self, room: str, seq: int = 0) -> None:
        if self._task:
            self._hints.add((room, seq))
            self._has_updates.set()

    def set_connected(self, room: str, members: Collection[int]) -> None:
        if members:
            self._connected[room] = members
        else:
            self._connected.pop(room, None)
        self._changed_rooms.add(room)
        self._has_updates.set()

    async def survey(self, rooms: Collection[str]) -> dict[str, Survey]:
        rows = await self._pool.rows(_SURVEY, list(rooms), self._node)
        return {code: Survey(seq, frozenset(members)) for code, seq, members in rows}

    async def _stay_connected(self, on_hint: Callable[[str, int], None]) -> None:
        def on_notify(connection: Any, sender: int, channel: str, payload: str) -> None:
            if sender != connection.get_server_pid():
                for room, _, seq in (hint.partition(":") for hint in payload.split()):
                    on_hint(room, int(seq) if seq.isdecimal() else 0)

        while True:
            connection = None
            try:
                connection = await self._pool.own_connection("avalon listener")
                connection.add_termination_listener(lambda _: self._has_updates.set())
                # Nothing written on this connection needs to survive a crash.
                await connection.execute("SET synchronous_commit = off")
                await connection.add_listener(CHANNEL, on_notify)
                await self._send_updates(connection)
            except FAILURES as error:
                fields = {"cause": type(error).__name__}
                _logger.warning("listener_lost", extra={"fields": fields})
            finally:
                if connection:
                    connection.terminate()
            self._hints.clear()
            await asyncio.sleep(_RETRY_SECONDS)

    async def _send_updates(self, connection: Any) -> None:
        """Send heartbeats, presence and hints, batching whatever piles up in the meantime."""
        await self._register_node(connection)
        next_heartbeat = 0.0
        while True:
            self._has_updates.clear()
            if time.monotonic() >= next_heartbeat or connection.is_closed():
                await self._heartbeat(connection)
                next_heartbeat = time.monotonic() + HEARTBEAT_SECONDS
            if self._changed_rooms:
                await self._write_presence(connection)
            # Not in the move's own transaction, where NOTIFY would make all commits take turns.
            while self._hints:
                count = min(len(self._hints), _HINTS_PER_NOTIFY)
                hints = (self._hints.pop() for _ in range(count))
                payload = " ".join(f"{room}:{seq}" for room, seq in hints)
                await connection.execute("SELECT pg_notify($1, $2)", CHANNEL, payload)
            with suppress(TimeoutError):
                async with asyncio.timeout(HEARTBEAT_SECONDS):
                    await self._has_updates.wait()

    async def _heartbeat(self, connection: Any) -> None:
        beat = "UPDATE nodes SET seen_at = now() WHERE node = $1 RETURNING 1"
        if not await connection.fetchval(beat, self._node):
            await self._register_node(connection)

    async def _register_node(self, connection: Any) -> None:
        """Write all of this node's rows again, since a crash or a lost connection may lose some."""
        self._changed_rooms.update(self._connected)
        async with connection.transaction():
            long_dead = "seen_at < now() - interval '1 hour'"
            await connection.execute(
                f"DELETE FROM nodes WHERE node = $1 OR {long_dead}", self._node
            )
            await connection.execute("INSERT INTO nodes VALUES ($1, now())", self._node)
            await self._write_presence(connection)

    async def _write_presence(self, connection: Any) -> None:
        rooms, self._changed_rooms = list(self._changed_rooms), set()
        pairs = [(room, member) for room in rooms for member in self._connected.get(room, ())]
        async with connection.transaction():
            forget = "DELETE FROM presence WHERE node = $1 AND room = ANY($2)"
            await connection.execute(forget, self._node, rooms)
            rows = [(self._node, room, member) for room, member in pairs]
            await connection.executemany("INSERT INTO presence VALUES ($1, $2, $3)", rows)
        self._hints.update((room, 0) for room in rooms)
