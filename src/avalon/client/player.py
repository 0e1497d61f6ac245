"""Answering a seat's prompts with a bot's talk and moves."""

import asyncio
from collections.abc import Awaitable
from functools import partial
from random import Random
from typing import TypeVar

import msgspec

from avalon.bots import Bot, players
from avalon.bots.models.players import ModelPlayer
from avalon.bots.talk import Cue, converses, next_cue
from avalon.client.connection import Connection
from avalon.client.model import Model
from avalon.engine import Said, View
from avalon.engine.talk import Talk

Choice = TypeVar("Choice")

# The game went on without us: time ran out, a stand-in moved, or the table gave up the game.
_OVERTAKEN = ("too_late", "already_moved", "game_over", "no_game", "not_playing")
# A bot that speaks freely does so before its moves in these phases.
_SPOKEN_IN = ("propose", "vote", "assassinate")


class Player:
    def __init__(self, connection: Connection, bot: Bot | Model, delay: float) -> None:
        self._connection = connection
        self._room = connection.room
        self._bot = bot
        self._delay = delay
        # The number of the game, and the bot with what it remembers of that game.
        self._seated: tuple[int, players.Player] | None = None

    async def play(self) -> None:
        while True:
            await self._connection.until(lambda: self._room.prompt_id is not None)
            await self._answer(self._room.prompt_id)

    async def converse(self) -> None:
        """One of our own bots also answers questions, and reports a check at once."""
        while True:
            await self._connection.until(self._cue)
            cue, view = self._cue(), self._room.view()
            assert cue
            until = asyncio.get_running_loop().time() + self._delay
            line = await _no_sooner_than(until, self._player().reply(view, cue))
            if self._cue() == cue:
                await self._say(line)
            # If the phrase was refused, it tries again only when something new has happened.
            await self._connection.until(partial(self._has_moved_on, len(view.history)))

    def _player(self) -> players.Player:
        number = self._room["match"]["number"]
        if self._seated is None or self._seated[0] != number:
            if isinstance(self._bot, Model):
                player = self._bot.player(self._names())
            else:
                player = players.Player(self._bot, Random(), Random(), in_thread=True)
            self._seated = number, player
        return self._seated[1]

    def _names(self) -> list[str]:
        return [seat["name"] for seat in self._room["match"]["seats"]]

    def _cue(self) -> Cue | None:
        room = self._room
        if not room.is_running or room.has_stand_in or not converses(bot := self._player().bot):
            return None
        view = room.view()
        bots = [bot if seat == view.seat else None for seat in range(view.players)]
        return next_cue(view, bots, [room.name] * view.players, "little")

    def _has_moved_on(self, lines: int) -> bool:
        return not self._room.is_running or len(self._room["game"]["history"]) != lines

    async def _say(self, line: Talk) -> None:
        # It may be refused for too much talk, or as the game ends. The move matters more.
        if isinstance(line, Said):
            await self._connection.send({**msgspec.to_builtins(line), "type": "say"})
            return
        if await self._connection.send({"type": "chat", "text": line.text}) or not line.heard:
            return
        # A hybrid's line means the expert's phrase, whatever the server hears in its words.
        own = [each for each in self._room["chat"] if each.get("member") == self._room["you"]]
        heard = msgspec.json.decode(msgspec.json.encode(line.heard))
        if own and "at" in own[-1] and own[-1]["heard"] != heard:
            await self._connection.send({"type": "correct", "at": own[-1]["at"], "heard": heard})

    async def _answer(self, prompt_id: int | None) -> None:
        def is_open() -> bool:
            return self._room.prompt_id == prompt_id

        asked_at, player = asyncio.get_running_loop().time(), self._player()
        talking = self._talk(player, self._room.view())
        line = await _no_sooner_than(asked_at + self._delay / 2, talking)
        if line and is_open():
            await self._say(line)
        if not is_open():
            return

        view = self._room.view()
        move = await _no_sooner_than(asked_at + self._time_for(player, view), player.move(view))
        refusal = await self._connection.send({**msgspec.to_builtins(move), "prompt": prompt_id})
        if refusal and refusal.code not in _OVERTAKEN:
            raise refusal
        await self._connection.until(lambda: not is_open())

    async def _talk(self, player: players.Player, view: View) -> Talk | None:
        speaks_freely = isinstance(player, ModelPlayer) or hasattr(player.bot, "speak")
        if speaks_freely and view.phase in _SPOKEN_IN:
            return await player.speak(view, [(name,) for name in self._names()])
        return await player.phrase(view)

    def _time_for(self, player: players.Player, view: View) -> float:
        """A model is not asked when it has no choice, so a quick card would show it to be good."""
        is_secret = view.phase not in _SPOKEN_IN
        if self._delay and is_secret and isinstance(player, ModelPlayer):
            assert isinstance(self._bot, Model)
            return self._delay + self._bot.timeout
        return self._delay


async def _no_sooner_than(moment: float, thinking: Awaitable[Choice]) -> Choice:
    """Think first and then wait, so that a hard choice looks like an easy one."""
    choice = await thinking
    await asyncio.sleep(moment - asyncio.get_running_loop().time())
    return choice
