"""A client that seats a bot in a live room, beside people."""

import asyncio
from collections.abc import Callable, Coroutine
from contextlib import AsyncExitStack, suppress
from typing import Any

import aiohttp

from avalon.bots import Bot
from avalon.bots.models import model_bot
from avalon.bots.models.settings import LIVE_TIMEOUT, ModelSettings
from avalon.bots.running import find_bot, name_of
from avalon.client.connection import Connection, DismissedError
from avalon.client.lobby_autopilot import LobbyAutopilot
from avalon.client.membership import Membership, read_invitation
from avalon.client.model import Model
from avalon.client.player import Player
from avalon.client.progress import Progress
from avalon.engine import AvalonError, View
from avalon.prose import find_language
from avalon.text import Translator

__all__ = ["join"]


async def join(
    url: str,
    bot: Bot | str,
    *,
    name: str | None = None,
    games: int | None = None,
    delay: float = 1.0,
    report: Callable[[str], object] = lambda line: None,
    language: str = "en",
    models: ModelSettings | None = None,
) -> list[View]:
    """Play in the room of an invitation link, and return the last view of each game played.

    It plays until it has finished `games`, is removed from the room, or is cancelled. However it
    ends, it leaves the room, so that the table never waits for a bot that has gone. Under the name
    of a player who has vanished in mid-game, it asks the table for that seat.
    """
    invitation = read_invitation(url)
    progress = Progress(report, Translator(find_language(language)))
    async with aiohttp.ClientSession() as session, AsyncExitStack() as stack:
        playing: Bot | Model
        if named := model_bot(bot):
            settings = models or ModelSettings(timeout=LIVE_TIMEOUT)
            playing = Model(named, settings, progress.fell_back)
            stack.push_async_callback(playing.close)
        else:
            playing = find_bot(bot)
        membership = await Membership.enter(
            session, invitation, name, name_of(bot), progress.asking
        )
        connection = Connection(membership, progress)

        def is_done() -> bool:
            if membership.is_returning and not progress.has_played:
                return not connection.room.is_asking
            return games is not None and len(progress.ended) >= games

        try:
            player = Player(connection, playing, delay)
            with suppress(DismissedError):
                await _until_one_ends(
                    connection.keep_open(),
                    player.play(),
                    player.converse(),
                    LobbyAutopilot(connection).keep(),
                    connection.until(is_done),
                )
        finally:
            await membership.leave()
    if membership.is_returning and not progress.has_played:
        raise AvalonError("seat_refused", "The table did not give the seat back.")
    return progress.ended


async def _until_one_ends(*jobs: Coroutine[Any, Any, object]) -> None:
    # Not a TaskGroup, which would hand callers their errors wrapped in a group.
    tasks = [asyncio.create_task(job) for job in jobs]
    try:
        done, _ = await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
    finally:
        for task in tasks:
            task.cancel()
        await asyncio.gather(*tasks, return_exceptions=True)
    for task in done:
        task.result()
