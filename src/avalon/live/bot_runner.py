"""Runs the bots of live rooms, off the event loop, and turns what they decide into commands."""

import asyncio
from concurrent.futures import ThreadPoolExecutor
from random import Random
from uuid import uuid4

from avalon.bots import BOTS
from avalon.bots.running import BotError, ask_afterword, ask_move, ask_reply
from avalon.live import logs
from avalon.rooms import pacing
from avalon.rooms.commands import Command
from avalon.rooms.commands.moves import BotMove
from avalon.rooms.commands.talk import BotAfterwords, BotReply
from avalon.rooms.room import Room
from avalon.rooms.schedule import ScheduledAction

# One thread, so that bots can never crowd out the event loop or the store.
_executor = ThreadPoolExecutor(max_workers=1, thread_name_prefix="bots")


async def think(action: ScheduledAction, room: Room) -> Command | None:
    """A bot that fails says nothing, or makes the first legal move, so that no table waits."""
    decide = {"bot_move": _move, "bot_reply": _reply, "afterwords": _afterwords}[action.kind]
    return await asyncio.get_running_loop().run_in_executor(_executor, decide, room, action.seat)


def _move(room: Room, seat: int) -> Command | None:
    match, play = room.game()
    name, view = match.seats[seat].bot, play.state.view(seat)
    assert name and view.prompt
    try:
        move = ask_move(BOTS[name], view, Random())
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
        said = ask_reply(BOTS[name], view, cue, Random())
    except BotError as error:
        logs.failure("bot_failed", error.__cause__ or error, bot=name)
        return None
    at = len(view.history)
    return BotReply(match.number, at, said, id=f"reply {match.number} {at}")


def _afterwords(room: Room, _: int) -> Command | None:
    assert room.match and room.play
    words = []
    for index, seat in enumerate(room.match.seats):
        try:
            if seat.bot and (word := ask_afterword(BOTS[seat.bot], room.play.state.view(index))):
                words.append(word)
        except Exception as error:
            logs.failure("bot_failed", error, bot=seat.bot)
    return BotAfterwords(room.match.number, tuple(words), id=f"afterwords {room.match.number}")
