"""`avalon arena`: let bots play many games, and count who wins."""

import argparse
from typing import Any

from avalon.bots.models import model_bot
from avalon.bots.running import BotError
from avalon.cli.common import OK, REFUSED, Commands
from avalon.cli.own_bots import BOT_HELP, running_own_bots
from avalon.cli.run_flags import UNLESS_GIVEN, add_run_flags, run_arguments, with_defaults

PRESETS: dict[str, dict[str, Any]] = {
    # Light et al., 2023. Their deck is our default one.
    "avalonbench": {
        "others": "naive",
        "role": "servant",
        "options": {"no_fifth_vote": True},
        "discussion": 1,
        "probes": True,
    }
}
_GAMES = 1000
# A model's games cost money or hours.
_GAMES_WITH_A_MODEL = 100


def register(commands: Commands) -> None:
    summary = "let bots play many games, and count who wins"
    parser = commands.add_parser("arena", help=summary, description=summary)
    add = parser.add_argument
    add("--bot", required=True, help=f"the bot to judge: {BOT_HELP}")
    add(
        "--others",
        default=UNLESS_GIVEN,
        metavar="BOT",
        help="the rest of the table (default: logic)",
    )
    add("--baseline", metavar="BOT", help="also play each game with this bot in its place")
    add(
        "--side",
        choices=("good", "evil", "both"),
        help="give the bot a whole side, not one random seat",
    )
    add("--as", dest="role", type=str.lower, default=UNLESS_GIVEN, help="give the bot this role")
    add("--preset", choices=PRESETS, help="a paper's setting; other flags override it")
    add_run_flags(parser, f"(default: {_GAMES}, or {_GAMES_WITH_A_MODEL} with a language model)")
    parser.set_defaults(run=run)


def run(given: argparse.Namespace) -> int:
    # Imported here, so that the other commands start without loading a process pool.
    from avalon.cli.arena_report import print_result, report, show_early_end
    from avalon.lab.arena import RunStoppedError, arena

    options = with_defaults(given, _defaults(given))
    try:
        with running_own_bots():
            result = arena(
                options.bot,
                options.others,
                side=options.side,
                role=options.role,
                baseline=options.baseline,
                **run_arguments(options),
            )
    except (BotError, RunStoppedError) as error:
        show_early_end(error, options)
        return REFUSED

    if options.json:
        print_result(result)
    else:
        print(*report(result, options), sep="\n")
    return OK


def _defaults(given: argparse.Namespace) -> dict[str, Any]:
    bots = (given.bot, getattr(given, "others", None), given.baseline)
    games = _GAMES_WITH_A_MODEL if any(map(model_bot, bots)) else _GAMES
    defaults = {"others": "logic", "role": None, "games": games} | PRESETS.get(given.preset, {})
    # A whole side takes the place of a preset's role.
    return defaults | {"role": None} if given.side else defaults
