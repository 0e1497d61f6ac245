"""Answering a seat's prompts with a bot's phrases and moves."""

import asyncio
from collections.abc import Callable
from functools import partial
from random import Random
from typing import TypeVar

import msgspec

from avalon.bots import Bot
from avalon.bots.running import ask_move, ask_phrase, ask_reply
from avalon.bots.talk import Cue, converses, next_cue
from avalon.client.connection import Connection
from avalon.engine import Said, View

Choice = TypeVar("Choice")

# The game went on without us: time ran out, a stand-in moved, or the table gave up the game.
_OVERTAKEN = ("too_late", "already_moved", "game_over", "no_game", "not_playing")


def _ask_reply(cue: Cue, bot: Bot, view: View, rng: Random) -> Said:
    return ask_reply(bot, view, cue, rng)


class Player:
    def __init__(self, connection: Connection, bot: Bot, delay: float) -> None:
        self._connection = connection
        self._room = connection.room
        self._bot = bot
        self._delay = delay
        self._rng = Random()

    async def play(self) -> None:
        while True:
            await self._connection.until(lambda: self._room.prompt_id is not None)
            await self._answer(self._room.prompt_id)

    async def converse(self) -> None:
        """One of our own bots also answers questions, and reports a check at once."""
        while True:
            await self._connection.until(self._cue)
            cue, lines = self._cue(), len(self._room["game"]["history"])
            assert cue
            until = asyncio.get_running_loop().time() + self._delay
            said = await self._think(partial(_ask_reply, cue), until)
            if self._cue() == cue:
                await self._say(said)
            # If the phrase was refused, it tries again only when something new has happened.
            await self._connection.until(partial(self._has_moved_on, lines))

    def _cue(self) -> Cue | None:
        room = self._room
        if not converses(self._bot) or not room.is_running or room.has_stand_in:
            return None
        view = room.view()
        bots = [self._bot if seat == view.seat else None for seat in range(view.players)]
        return next_cue(view, bots, [room.name] * view.players, "little")

    def _has_moved_on(self, lines: int) -> bool:
        return not self._room.is_running or len(self._room["game"]["history"]) != lines

    async def _say(self, said: Said) -> None:
        # It may be refused for too much talk, or as the game ends. The move matters more.
        await self._connection.send({**msgspec.to_builtins(said), "type": "say"})

    async def _answer(self, prompt_id: int | None) -> None:
        def is_open() -> bool:
            return self._room.prompt_id == prompt_id

        asked_at = asyncio.get_running_loop().time()
        said = await self._think(ask_phrase, asked_at + self._delay / 2)
        if said and is_open():
            await self._say(said)
        if not is_open():
            return

        move = await self._think(ask_move, asked_at + self._delay)
        refusal = await self._connection.send({**msgspec.to_builtins(move), "prompt": prompt_id})
        if refusal and refusal.code not in _OVERTAKEN:
            raise refusal
        await self._connection.until(lambda: not is_open())

    async def _think(self, ask: Callable[[Bot, View, Random], Choice], until: float) -> Choice:
        """Think first and then wait, so that a hard choice looks like an easy one."""
        choice = await asyncio.to_thread(ask, self._bot, self._room.view(), self._rng)
        await asyncio.sleep(until - asyncio.get_running_loop().time())
        return choice
