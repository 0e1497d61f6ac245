"""Runs the bots of live rooms, off the event loop, and turns what they decide into commands."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from random import Random
from typing import TypeVar
from uuid import uuid4

from avalon.bots import BOTS, Bot
from avalon.bots.running import BotError, ask_afterword, ask_move, ask_reply
from avalon.bots.talk import next_cue
from avalon.engine import Said
from avalon.live import logs
from avalon.rooms import pacing
from avalon.rooms.commands import Command
from avalon.rooms.commands.moves import BotMove
from avalon.rooms.commands.talk import BotAfterwords, BotReply
from avalon.rooms.model_turns import conversing_bot
from avalon.rooms.room import Room
from avalon.rooms.schedule import ScheduledAction

Value = TypeVar("Value")

# In milliseconds: how long before it is due a bot begins to think.
THINKS_AHEAD = 1500

# One thread, so that bots can never crowd out the event loop or the store.
_executor = ThreadPoolExecutor(max_workers=1, thread_name_prefix="bots")


async def think(action: ScheduledAction, room: Room) -> Command | None:
    """A bot that fails says nothing, or makes the first legal move, so that no table waits."""
    decide = {"bot_move": _move, "bot_reply": _reply, "afterwords": _afterwords}[action.kind]
    return await off_the_loop(partial(decide, room, action.seat))


async def off_the_loop(work: Callable[[], Value]) -> Value:
    return await asyncio.get_running_loop().run_in_executor(_executor, work)


def experts_answer(room: Room, seat: int) -> Said | None:
    """What the expert would say in a language model's seat, if that seat owes the table a word."""
    match, play = room.game()
    expert, view = BOTS["expert"], play.state.view(seat)
    bots = [expert if other == seat else None for other in range(view.players)]
    cue = next_cue(view, bots, [each.name for each in match.seats], "little")
    try:
        return ask_reply(expert, view, cue, Random()) if cue else None
    except BotError as error:
        logs.failure("bot_failed", error.__cause__ or error, bot="expert")
        return None


def _own_bot(name: str) -> Bot:
    """The expert is one half of a hybrid, and stands in for a model alone."""
    return BOTS.get(name) or BOTS["expert"]


def _move(room: Room, seat: int) -> Command | None:
    match, play = room.game()
    name, view = match.seats[seat].bot, play.state.view(seat)
    assert name and view.prompt
    try:
        move = ask_move(_own_bot(name), view, Random())
    except BotError as error:
        logs.failure("bot_failed", error.__cause__ or error, bot=name)
        move = view.prompt.moves()[0]
    # A stand-in may have voted in this turn already, and the usual id would count as a repeat.
    command_id = uuid4().hex if seat in room.retracted else f"bot {view.turn} {seat}"
    return BotMove(view.turn, seat, move, id=command_id)


def _reply(room: Room, seat: int) -> Command | None:
    match, play = room.game()
    name, view, cue = match.seats[seat].bot, play.state.view(seat), pacing.floor(room)
    assert name and cue
    try:
        said = ask_reply(_own_bot(name), view, cue, Random())
    except BotError as error:
        logs.failure("bot_failed", error.__cause__ or error, bot=name)
        return None
    at = len(view.history)
    return BotReply(match.number, at, said, id=f"reply {match.number} {at}")


def _afterwords(room: Room, _: int) -> Command | None:
    assert room.match and room.play
    words = []
    for index, seat in enumerate(room.match.seats):
        bot = conversing_bot(seat.bot)
        try:
            if bot and (word := ask_afterword(bot, room.play.state.view(index))):
                words.append(word)
        except Exception as error:
            logs.failure("bot_failed", error, bot=seat.bot)
    return BotAfterwords(room.match.number, tuple(words), id=f"afterwords {room.match.number}")
