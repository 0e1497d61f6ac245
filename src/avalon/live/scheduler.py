"""Carries out a room's scheduled actions when they are due: bots' talk and moves, and time-outs.

Each command's id comes from its turn, so however many nodes or restarts try it, it counts once.
"""

import asyncio
from collections.abc import Awaitable, Callable

from avalon.engine import AvalonError
from avalon.live.bot_runner import THINKS_AHEAD, think
from avalon.live.clock import now, sleep_until
from avalon.live.model_runner import ModelRunner
from avalon.rooms.commands import Command
from avalon.rooms.commands.hall import QuickStart
from avalon.rooms.commands.motions import CloseMotion
from avalon.rooms.commands.moves import TimeOut
from avalon.rooms.commands.requests import LapseRequest
from avalon.rooms.room import SERVER, Room
from avalon.rooms.schedule import LONG_WAIT, ScheduledAction
from avalon.store import StoreError

_RETRY_SECONDS = 1


class Scheduler:
    def __init__(
        self,
        submit: Callable[[int, Command], Awaitable[None]],
        publish: Callable[[], Awaitable[None]],
        pace: float,
        models: ModelRunner,
    ) -> None:
        self._submit = submit
        self._publish = publish
        self._pace = pace
        self._models = models
        self._tasks: dict[ScheduledAction, asyncio.Task[None]] = {}
        self._submitting: set[asyncio.Task[None]] = set()
        self._long_wait_at: int | None = None
        self._long_wait_task: asyncio.Task[None] | None = None

    def update(self, room: Room, pending: list[ScheduledAction]) -> None:
        """Start the room's new actions, and cancel those that it no longer has."""
        if pending or self._tasks:
            for action in self._tasks.keys() - pending:
                self._tasks.pop(action).cancel()
            for action in pending - self._tasks.keys():
                self._tasks[action] = asyncio.create_task(self._perform(action, room))
        is_quest = room.play is not None and room.play.state.board.phase == "quest"
        long_wait_at = room.turn_opened_at + round(LONG_WAIT * self._pace)
        self._set_long_wait(long_wait_at if is_quest else None)

    def stop(self) -> None:
        self._set_long_wait(None)
        while self._tasks:
            self._tasks.popitem()[1].cancel()

    def is_long_wait(self) -> bool:
        """Whether a quest has waited so long that the table may be told whose card is missing."""
        return self._long_wait_at is not None and now() >= self._long_wait_at

    def _set_long_wait(self, moment: int | None) -> None:
        if moment == self._long_wait_at:
            return
        if self._long_wait_task:
            self._long_wait_task.cancel()
        self._long_wait_at = moment
        self._long_wait_task = asyncio.create_task(self._publish_at(moment)) if moment else None

    async def _publish_at(self, moment: int) -> None:
        await sleep_until(moment)
        await self._publish()

    async def _perform(self, action: ScheduledAction, room: Room) -> None:
        command: Command | None
        match action.kind:
            case _ if self._models.is_for_a_model(action, room):
                command = await self._models.think(action, room)
            case "bot_move" | "bot_reply" | "afterwords":
                # Think first and then wait, so that how long the thinking took never shows.
                await sleep_until(action.due - THINKS_AHEAD)
                command = await think(action, room)
            case "time_out":
                command = TimeOut(action.about, id=f"time-out {action.about} {action.due}")
            case "close_motion":
                command = CloseMotion(action.about, id=f"close {action.about}")
            case "lapse_request":
                command = LapseRequest(action.about, id=f"lapse {action.about} {action.due}")
            case "quick_start":
                command = QuickStart(action.due, id=f"quick start {action.due}")
        if command is None:
            return
        await sleep_until(action.due)
        # Storing the command cancels this task, so the broadcast that follows needs its own.
        task = asyncio.create_task(self._keep_submitting(action, command))
        self._submitting.add(task)
        task.add_done_callback(self._submitting.discard)

    async def _keep_submitting(self, action: ScheduledAction, command: Command) -> None:
        while action in self._tasks:
            try:
                await self._submit(SERVER, command)
            except (AvalonError, StoreError):
                await asyncio.sleep(_RETRY_SECONDS)
            else:
                return
