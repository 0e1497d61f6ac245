"""The flags that `avalon arena` and `avalon tournament` share."""

import argparse
import json
import sys
from collections.abc import Sequence
from typing import Any

from avalon.bots.models.settings import ModelSettings
from avalon.bots.talk import LEVELS
from avalon.cli.common import add_language
from avalon.cli.model_flags import add_model_flags, model_settings
from avalon.engine import InvalidSetupError, Setup
from avalon.engine.roles import LANCELOTS, PLAIN_ROLES, Role
from avalon.engine.setup import DEFAULT_ROLES, OPTION_NAMES
from avalon.records import codec

# The flags that a preset may set are left out of the parsed options unless they are given.
UNLESS_GIVEN = argparse.SUPPRESS
_DEFAULTS = {"players": 5, "roles": DEFAULT_ROLES, "options": {}, "discussion": 0, "probes": False}


def add_run_flags(parser: argparse.ArgumentParser, games_help: str) -> None:
    add = parser.add_argument
    add("--players", type=int, default=UNLESS_GIVEN, metavar="N", help="5 to 10 (default: 5)")
    add(
        "--roles",
        type=_names,
        default=UNLESS_GIVEN,
        help="the deck's roles, with commas; servants and minions may be left out",
    )
    add(
        "--options",
        type=_switches,
        default=UNLESS_GIVEN,
        help=f"NAME or NAME=VALUE, with commas: {', '.join(OPTION_NAMES)}",
    )
    add("--talk", choices=LEVELS, default="full", help="how much our bots say (default: full)")
    add(
        "--discussion",
        type=int,
        default=UNLESS_GIVEN,
        metavar="ROUNDS",
        help="how often every seat speaks before each proposal and the dagger (default: 0)",
    )
    add(
        "--probes",
        action=argparse.BooleanOptionalAction,
        default=UNLESS_GIVEN,
        help="score each seat's beliefs after every quest",
    )
    add("--games", type=int, default=UNLESS_GIVEN, metavar="N", help=games_help)
    add("--seed", type=int, help="the same seed gives the same games (default: a new one)")
    add("--workers", type=int, metavar="N", help="(default: every core)")
    add("--records", metavar="NEW_FILE", help="also write the games, one a line")
    add("--resume", action="store_true", help="go on with the stopped run in --records")
    add("--json", action="store_true", help="print one JSON object")
    add_language(parser)

    add = parser.add_argument_group("language models").add_argument
    add_model_flags(add, ModelSettings.timeout)
    add(
        "--model-retries",
        type=int,
        default=ModelSettings.retries,
        metavar="N",
        help=f"how often a failed request is repeated (default: {ModelSettings.retries})",
    )
    add("--concurrency", type=int, default=8, metavar="N", help="calls in flight (default: 8)")
    add("--transcripts", metavar="NEW_FILE", help="write every prompt and reply, one a line")
    add("--max-calls", type=int, metavar="N", help="stop after so many calls")
    add("--max-tokens", type=int, metavar="N", help="stop after so many tokens in all")
    add("--cache", metavar="FILE", help="keep replies here, and reuse them in later runs")


def with_defaults(options: argparse.Namespace, defaults: dict[str, Any]) -> argparse.Namespace:
    return argparse.Namespace(**(_DEFAULTS | defaults | vars(options)))


def run_arguments(options: argparse.Namespace) -> dict[str, Any]:
    """The shared flags, as the arguments of `arena` and `tournament`."""
    # Imported here, so that the other commands start without loading a process pool.
    from avalon.lab.arena.workers import usable_cores

    return {
        "players": options.players,
        "roles": _deck(options.players, options.roles, options.options),
        "options": codec.read_options(options.options),
        "talk": options.talk,
        "discussion": options.discussion,
        "probes": options.probes,
        "games": options.games,
        "seed": options.seed,
        "workers": usable_cores() if options.workers is None else options.workers,
        "records": options.records,
        "resume": options.resume,
        "progress": sys.stderr.isatty(),
        "models": model_settings(options, options.model_retries),
        "concurrency": options.concurrency,
        "transcripts": options.transcripts,
        "max_calls": options.max_calls,
        "max_tokens": options.max_tokens,
        "cache": options.cache,
    }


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
