"""Runs the bots of live rooms, off the event loop."""

import asyncio
from concurrent.futures import ThreadPoolExecutor
from random import Random
from uuid import uuid4

from msgspec.structs import replace

from avalon.bots import BOTS
from avalon.bots.running import BotError, ask_move, ask_phrase
from avalon.engine import Examine
from avalon.engine.play import apply
from avalon.engine.state import State
from avalon.live import logs
from avalon.rooms.commands.moves import BotMove
from avalon.rooms.room import Room

# One thread, so that bots can never crowd out the event loop or the store.
_executor = ThreadPoolExecutor(max_workers=1, thread_name_prefix="bots")


async def bot_move(room: Room, seat: int) -> BotMove:
    match, play = room.game()
    name = match.seats[seat].bot
    assert name
    loop = asyncio.get_running_loop()
    command = await loop.run_in_executor(_executor, _turn, name, play.state, seat)
    if seat in room.retracted:
        # The stand-in may have voted in this turn already, and that id would count as a repeat.
        return replace(command, id=uuid4().hex)
    return command


def _turn(name: str, state: State, seat: int) -> BotMove:
    bot, view, rng = BOTS[name], state.view(seat), Random()
    assert view.prompt
    before = after = None
    try:
        before = ask_phrase(bot, view, rng)
        move = ask_move(bot, view, rng)
        if isinstance(move, Examine):
            # The table wants to hear what the Lady showed before the next team is picked.
            after = ask_phrase(bot, apply(state, seat, move)[0].view(seat), rng)
    except BotError as error:
        # A fault in a bot must not leave a table waiting for ever.
        logs.failure("bot_failed", error.__cause__ or error, bot=name)
        move = view.prompt.moves()[0]
    return BotMove(view.turn, seat, move, before, after, id=f"bot {view.turn} {seat}")
