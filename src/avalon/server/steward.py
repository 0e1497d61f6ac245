"""Carries out a room's duties: bots' moves, time-outs, and naming who is slow.

Each command's id comes from its turn, so however many nodes or restarts try it, it counts once.
"""

import asyncio
from typing import TYPE_CHECKING

from avalon.engine import AvalonError
from avalon.rooms.commands import Command
from avalon.rooms.commands.motions import CloseMotion
from avalon.rooms.commands.moves import TimeOut
from avalon.rooms.commands.requests import LapseRequest
from avalon.rooms.duties import LONG_WAIT, Duty
from avalon.rooms.room import SERVER, Room
from avalon.server.clock import now, sleep_until
from avalon.server.thinking import think
from avalon.store import StoreError

if TYPE_CHECKING:
    from avalon.server.live_room import LiveRoom

_RETRY_SECONDS = 1


class Steward:
    def __init__(self, live: "LiveRoom", pace: float) -> None:
        self._live = live
        self._pace = pace
        self._tasks: dict[Duty, asyncio.Task[None]] = {}
        self._submitting: set[asyncio.Task[None]] = set()
        self._reminder: asyncio.Task[None] | None = None
        self._remind_at: int | None = None

    def review(self, room: Room, pending: list[Duty]) -> None:
        """Start on the room's new duties, and drop those that it no longer has."""
        if pending or self._tasks:
            for duty in self._tasks.keys() - pending:
                self._tasks.pop(duty).cancel()
            for duty in pending - self._tasks.keys():
                self._tasks[duty] = asyncio.create_task(self._perform(duty, room))
        self._remind(self._long_wait_from(room))

    def stop(self) -> None:
        self._remind(None)
        while self._tasks:
            self._tasks.popitem()[1].cancel()

    def is_long_wait(self) -> bool:
        return self._remind_at is not None and now() >= self._remind_at

    def _long_wait_from(self, room: Room) -> int | None:
        if room.play and room.play.state.board.phase == "quest":
            return room.turn_opened_at + round(LONG_WAIT * self._pace)
        return None

    def _remind(self, moment: int | None) -> None:
        if moment == self._remind_at:
            return
        if self._reminder:
            self._reminder.cancel()
        self._remind_at = moment
        self._reminder = None if moment is None else asyncio.create_task(self._publish_at(moment))

    async def _publish_at(self, moment: int) -> None:
        await sleep_until(moment)
        await self._live.publish()

    async def _perform(self, duty: Duty, room: Room) -> None:
        command: Command
        match duty.kind:
            case "bot_move":
                # Think first and then wait, so that how long the thinking took never shows.
                command = await think(room, duty.seat)
            case "time_out":
                command = TimeOut(duty.about, id=f"time-out {duty.about} {duty.due}")
            case "close_motion":
                command = CloseMotion(duty.about, id=f"close {duty.about}")
            case "lapse_request":
                command = LapseRequest(duty.about, id=f"lapse {duty.about} {duty.due}")
        await sleep_until(duty.due)
        # In a task of its own: its success ends this duty, which must not cut its broadcast short.
        task = asyncio.create_task(self._submit(duty, command))
        self._submitting.add(task)
        task.add_done_callback(self._submitting.discard)

    async def _submit(self, duty: Duty, command: Command) -> None:
        while duty in self._tasks:
            try:
                await self._live.submit(SERVER, command)
            except (AvalonError, StoreError):
                await asyncio.sleep(_RETRY_SECONDS)
            else:
                return
