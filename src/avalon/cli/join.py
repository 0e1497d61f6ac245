"""`avalon join`: seat a bot in a live room."""

import argparse
import asyncio
import signal
import sys
from contextlib import suppress
from functools import partial
from typing import TextIO

from avalon.bots.models.settings import LIVE_TIMEOUT
from avalon.bots.running import BotError
from avalon.cli.common import OK, REFUSED, Commands, add_language, print_json
from avalon.cli.model_flags import add_model_flags, model_settings
from avalon.cli.own_bots import BOT_HELP, report_fault, running_own_bots

_LONGEST_DELAY = 600


def register(commands: Commands) -> None:
    summary = "seat a bot in a live room"
    parser = commands.add_parser("join", help=summary, description=summary)
    add = parser.add_argument
    add("url", metavar="URL", help="the room's invitation link")
    add("--bot", required=True, help=BOT_HELP)
    add("--name", help="its name at the table (default: the bot's)")
    add("--games", type=_games, metavar="N", help="leave after so many games (default: stay)")
    add(
        "--delay",
        type=_seconds,
        default=1.0,
        metavar="SECONDS",
        help="how long every move seems to take, at least (default: 1)",
    )
    add_language(parser)
    add_model_flags(parser.add_argument_group("language models").add_argument, LIVE_TIMEOUT)
    parser.set_defaults(run=run)


def _games(text: str) -> int:
    if not text.isdecimal() or int(text) < 1:
        raise argparse.ArgumentTypeError(f"give a whole number, 1 or more, not {text!r}")
    return int(text)


def _seconds(text: str) -> float:
    with suppress(ValueError):
        if 0 <= float(text) <= _LONGEST_DELAY:
            return float(text)
    raise argparse.ArgumentTypeError(f"give 0 to {_LONGEST_DELAY} seconds, not {text!r}")


def run(options: argparse.Namespace) -> int:
    output = sys.stdout
    try:
        with running_own_bots(), suppress(asyncio.CancelledError):
            asyncio.run(_play(options, output))
    except BotError as fault:
        report_fault(fault)
        print_json(fault.view)
        return REFUSED
    return OK


async def _play(options: argparse.Namespace, output: TextIO) -> None:
    # Imported here, so that the other commands start without loading an HTTP client.
    from avalon.client import join

    task = asyncio.current_task()
    assert task is not None
    # Told to stop, it gives up its seat as it does on Ctrl-C. Windows has no such signal handlers.
    with suppress(NotImplementedError):
        asyncio.get_running_loop().add_signal_handler(signal.SIGTERM, task.cancel)
    await join(
        options.url,
        options.bot,
        name=options.name,
        games=options.games,
        delay=options.delay,
        report=partial(print, file=output, flush=True),
        language=options.lang,
        models=model_settings(options, retries=1),
    )
