"""`avalon arena`: let bots play many games, and count who wins."""

import argparse
import json
import sys
from collections.abc import Iterator, Sequence
from typing import Any

from avalon import codec
from avalon.cli.common import OK, REFUSED, Commands, add_language, print_json
from avalon.cli.game_table import game_table
from avalon.cli.own_bots import BOT_HELP, report_fault, running_own_bots
from avalon.engine.setup import DEFAULT_ROLES, OPTION_NAMES
from avalon.i18n import Translator
from avalon.lab.arena import BotError, Result, arena
from avalon.lab.arena.contest import SIDES_TAKEN
from avalon.lab.arena.intervals import Interval
from avalon.lab.arena.results import Rate, Standing
from avalon.lab.arena.workers import usable_cores
from avalon.records import read_game
from avalon.terminal import aligned, printable


def register(commands: Commands) -> None:
    summary = "let bots play many games, and count who wins"
    parser = commands.add_parser("arena", help=summary, description=summary)
    add = parser.add_argument
    add("--bot", required=True, help=f"the bot to judge: {BOT_HELP}")
    add("--others", default="logic", metavar="BOT", help="the rest of the table (default: logic)")
    add("--baseline", metavar="BOT", help="also play each game with this bot in its place")
    add("--side", choices=SIDES_TAKEN, help="give the bot a whole side, not one random seat")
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
    add("--games", type=int, default=1000, metavar="N", help="(default: 1000)")
    add("--seed", type=int, help="the same seed gives the same games (default: a new one)")
    add("--workers", type=int, default=usable_cores(), metavar="N", help="(default: every core)")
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
    try:
        with running_own_bots():
            result = arena(
                options.bot,
                options.others,
                players=options.players,
                roles=options.roles,
                options=codec.read_options(options.options),
                side=options.side,
                baseline=options.baseline,
                games=options.games,
                seed=options.seed,
                workers=options.workers,
                records=options.records,
                progress=sys.stderr.isatty(),
            )
    except BotError as fault:
        _show_fault(fault, options)
        return REFUSED

    if options.json:
        print_json(result)
    else:
        print(*_report(result, options), sep="\n")
    return OK


def _show_fault(fault: BotError, options: argparse.Namespace) -> None:
    report_fault(fault)
    if options.json:
        refusal = {"ok": False, "error": fault.code, "message": fault.message}
        print_json({**refusal, "seat": fault.view.seat, "record": fault.record})
    else:
        print(*game_table(read_game(fault.record), fault.view, Translator(options.lang)), sep="\n")
        print_json(fault.record)


def _report(result: Result, options: argparse.Namespace) -> Iterator[str]:
    t = Translator(options.lang)
    bot, others = printable(options.bot), printable(options.others)
    yield t(f"arena.title.{options.side or 'seat'}", bot=bot, others=others)
    yield t("arena.run", players=options.players, games=result.games, seed=result.seed)
    yield ""
    if result.baseline is None:
        yield from _table([bot], [result], t)
        return

    baseline = printable(options.baseline)
    yield from _table([bot, baseline], [result, result.baseline], t)
    yield ""
    assert result.difference is not None and result.difference_interval is not None
    points, low, high = map(_points, (result.difference, *result.difference_interval))
    yield t("arena.difference", bot=bot, baseline=baseline, points=points, low=low, high=high)


def _table(names: list[str], standings: list[Standing], t: Translator) -> list[str]:
    # Every column is of the same deals, so they all have the first one's sides and roles.
    first = standings[0]
    rows = [["", t("arena.games"), *names], _row(t("arena.wins"), standings)]
    for side in first.sides:
        rows.append(_row(t(f"side.{side}"), [each.sides[side] for each in standings]))
        for role in first.roles:
            if role.side is side:
                rows.append(
                    _row("  " + t(f"role.{role}"), [each.roles[role] for each in standings])
                )
    good = [_share(each.good_win_rate, each.good_interval) for each in standings]
    rows.append([t("arena.good_wins"), str(first.games), *good])
    return aligned(rows)


def _points(share: float) -> str:
    return f"{100 * share:+.1f}"


def _row(title: str, rates: Sequence[Rate]) -> list[str]:
    return [title, str(rates[0].games), *(_share(rate.win_rate, rate.interval) for rate in rates)]


def _share(share: float, interval: Interval) -> str:
    low, high = interval
    return f"{share:.1%} ({100 * low:.1f}-{100 * high:.1f})"
