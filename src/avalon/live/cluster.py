"""Keeps this node's rooms up with the other nodes: at once by hints, and in any case by polling."""

import asyncio
from collections.abc import Collection, Coroutine, Mapping
from contextlib import suppress
from typing import Any

from avalon.engine import AvalonError
from avalon.live.room import LiveRoom
from avalon.store import Peers, StoreError

POLL_SECONDS = 2.0


class Cluster:
    def __init__(self, peers: Peers, rooms: Mapping[str, LiveRoom]) -> None:
        self._peers = peers
        self._rooms = rooms
        self._to_survey: set[str] = set()
        self._surveying = False
        self._tasks: set[asyncio.Task[None]] = set()
        peers.start(self._on_hint)

    def stop(self) -> None:
        for task in self._tasks:
            task.cancel()

    async def poll(self) -> None:
        await self.survey([live for live in self._rooms.values() if live.is_busy])

    async def survey(self, rooms: Collection[LiveRoom]) -> None:
        if not rooms:
            return
        found = await self._peers.survey([live.room.code for live in rooms])
        for live in rooms:
            survey = found.get(live.room.code)
            if survey is None:
                await live.vanish()
                continue
            if live.presence.set_elsewhere(survey.elsewhere):
                await live.publish()
            if survey.seq > live.seq:
                # The room may have been deleted since the survey.
                with suppress(AvalonError):
                    await live.refresh(survey.seq)

    def _on_hint(self, code: str, seq: int) -> None:
        live = self._rooms.get(code)
        if live is None:
            return
        if seq > live.seq:
            self._spawn(live.refresh(seq))
        elif seq == 0:
            self._to_survey.add(code)
            if not self._surveying:
                self._surveying = True
                self._spawn(self._survey_hinted())

    async def _survey_hinted(self) -> None:
        """One survey at a time, so that an older answer never overwrites a newer one."""
        try:
            while self._to_survey:
                codes, self._to_survey = self._to_survey, set()
                await self.survey([self._rooms[code] for code in codes if code in self._rooms])
        finally:
            self._surveying = False

    def _spawn(self, work: Coroutine[Any, Any, None]) -> None:
        async def attempt() -> None:
            # The next poll makes up for it.
            with suppress(AvalonError, StoreError):
                await work

        task = asyncio.create_task(attempt())
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)
