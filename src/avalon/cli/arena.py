"""`avalon arena`: let bots play many games, and count who wins."""

import argparse
import json
import sys
from collections.abc import Sequence
from typing import Any

from avalon.bots.running import BotError
from avalon.bots.talk import LEVELS
from avalon.cli.common import OK, REFUSED, Commands, add_language, print_json
from avalon.cli.own_bots import BOT_HELP, running_own_bots
from avalon.engine import InvalidSetupError, Setup
from avalon.engine.roles import LANCELOTS, PLAIN_ROLES, Role
from avalon.engine.setup import DEFAULT_ROLES, OPTION_NAMES
from avalon.records import codec


def register(commands: Commands) -> None:
    summary = "let bots play many games, and count who wins"
    parser = commands.add_parser("arena", help=summary, description=summary)
    add = parser.add_argument
    add("--bot", required=True, help=f"the bot to judge: {BOT_HELP}")
    add("--others", default="logic", metavar="BOT", help="the rest of the table (default: logic)")
    add("--baseline", metavar="BOT", help="also play each game with this bot in its place")
    add(
        "--side",
        choices=("good", "evil", "both"),
        help="give the bot a whole side, not one random seat",
    )
    add("--players", type=int, default=5, metavar="N", help="5 to 10 (default: 5)")
    add(
        "--roles",
        type=_names,
        default=DEFAULT_ROLES,
        help="the deck's roles, with commas; servants and minions may be left out",
    )
    add(
        "--options",
        type=_switches,
        default={},
        help=f"NAME or NAME=VALUE, with commas: {', '.join(OPTION_NAMES)}",
    )
    add("--talk", choices=LEVELS, default="full", help="how much our bots say (default: full)")
    add("--games", type=int, default=1000, metavar="N", help="(default: 1000)")
    add("--seed", type=int, help="the same seed gives the same games (default: a new one)")
    add("--workers", type=int, metavar="N", help="(default: every core)")
    add("--records", metavar="NEW_FILE", help="also write the games, one a line")
    add("--json", action="store_true", help="print one JSON object")
    add_language(parser)
    parser.set_defaults(run=run)


def _names(text: str) -> list[str]:
    return [name.strip() for name in text.split(",") if name.strip()]


def _switches(text: str) -> dict[str, Any]:
    switches = {}
    for switch in _names(text.lower()):
        name, given, value = switch.partition("=")
        try:
            switches[name.strip()] = json.loads(value) if given else True
        except ValueError:
            message = f"the value in {switch!r} must be true, false or a number"
            raise argparse.ArgumentTypeError(message) from None
    return switches


def run(options: argparse.Namespace) -> int:
    # Imported here, so that the other commands start without loading a process pool.
    from avalon.cli.arena_report import report, show_fault
    from avalon.lab.arena import arena
    from avalon.lab.arena.workers import usable_cores

    try:
        with running_own_bots():
            result = arena(
                options.bot,
                options.others,
                players=options.players,
                roles=_deck(options.players, options.roles, options.options),
                options=codec.read_options(options.options),
                side=options.side,
                baseline=options.baseline,
                games=options.games,
                seed=options.seed,
                workers=usable_cores() if options.workers is None else options.workers,
                records=options.records,
                talk=options.talk,
                progress=sys.stderr.isatty(),
            )
    except BotError as fault:
        show_fault(fault, options)
        return REFUSED

    if options.json:
        print_json(result)
    else:
        print(*report(result, options), sep="\n")
    return OK


def _deck(players: int, roles: Sequence[str], switches: dict[str, Any]) -> Sequence[Role]:
    """Asking for a Lancelot variant brings in the Lancelots, without whom it would do nothing."""
    deck = Setup.for_table(players, roles).deck
    if not switches.get("lancelot") or LANCELOTS.issubset(deck):
        return deck
    if not set(PLAIN_ROLES.values()).issubset(deck):
        message = (
            "`--options lancelot` puts the Lancelots in the places of a servant and a minion, "
            f"and {players} players with these roles do not have both."
        )
        raise InvalidSetupError("invalid_option", message)
    return [*(role for role in deck if role not in PLAIN_ROLES.values()), *LANCELOTS]
