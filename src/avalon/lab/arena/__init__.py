"""The arena: bots play many games, and we count who wins."""

import secrets
from collections.abc import Iterable
from contextlib import ExitStack, closing
from os import PathLike
from typing import Literal

from tqdm import tqdm

from avalon.bots import Bot
from avalon.bots.running import BotError
from avalon.bots.talk import Level
from avalon.engine import Options, Setup
from avalon.engine.setup import DEFAULT_ROLES
from avalon.lab.arena.contest import Contest
from avalon.lab.arena.record_file import RecordFile
from avalon.lab.arena.results import Result, Tally
from avalon.lab.arena.workers import play_deals

__all__ = ["BotError", "Result", "arena"]


def arena(
    bot: Bot | str,
    others: Bot | str,
    *,
    players: int = 5,
    roles: Iterable[str] = DEFAULT_ROLES,
    options: Options | None = None,
    side: Literal["good", "evil", "both"] | None = None,
    baseline: Bot | str | None = None,
    games: int = 1000,
    seed: int | None = None,
    workers: int = 1,
    records: str | PathLike[str] | None = None,
    progress: bool = False,
    talk: Level = "full",
) -> Result:
    """Put `bot` in one random seat, or in every seat of a `side`, and `others` in the rest.

    A `baseline` plays every game again in the bot's place. The first bot to raise or to break the
    rules stops the run with a BotError. `talk` is how much our own bots say, as at a live table.
    """
    contest = Contest(
        setup=Setup.for_table(players, roles, options),
        bot=bot,
        others=others,
        baseline=baseline,
        side=side,
        games=games,
        seed=secrets.randbits(32) if seed is None else seed,
        recorded=records is not None,
        talk=talk,
    )
    tally = Tally()
    with ExitStack() as stack:
        deals = stack.enter_context(closing(play_deals(contest, workers)))
        file = None if records is None else stack.enter_context(closing(RecordFile(records)))
        bar = stack.enter_context(tqdm(total=games, unit="game", leave=False, disable=not progress))
        for deal in deals:
            if file:
                file.write([deal.record] if isinstance(deal, BotError) else deal.records)
            if isinstance(deal, BotError):
                raise deal
            tally.add(deal)
            bar.update(len(deal.games))
    return tally.result(contest.seed)
