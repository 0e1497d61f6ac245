"""`avalon tournament`: rate any number of agents at mixed tables, and write a report."""

import argparse
from collections.abc import Iterator
from typing import TYPE_CHECKING

from avalon.bots.running import BotError
from avalon.cli.common import OK, REFUSED, Commands, print_json
from avalon.cli.own_bots import BOT_HELP, running_own_bots
from avalon.cli.run_flags import add_run_flags, run_arguments, with_defaults
from avalon.text import Translator
from avalon.text.terminal import aligned, printable

if TYPE_CHECKING:
    from avalon.lab.tournament import Standings

_GAMES = 100


def register(commands: Commands) -> None:
    summary = "rate bots and language models against each other, and write a report"
    parser = commands.add_parser("tournament", help=summary, description=summary)
    add = parser.add_argument
    add("agents", nargs="+", metavar="AGENT", help=f"two or more of: {BOT_HELP}")
    add(
        "--report",
        default="tournament-{seed}.html",
        metavar="FILE",
        help="(default: tournament-{seed}.html)",
    )
    add(
        "--report-games",
        type=int,
        default=50,
        metavar="N",
        help="how many games the report holds reviews of (default: 50)",
    )
    add_run_flags(parser, f"rounded up to whole deals (default: {_GAMES})")
    parser.set_defaults(run=run)


def run(given: argparse.Namespace) -> int:
    # Imported here, so that the other commands start without loading NumPy.
    from avalon.cli.arena_report import show_early_end
    from avalon.lab.arena import RunStoppedError
    from avalon.lab.tournament import tournament

    options = with_defaults(given, {"games": _GAMES})
    try:
        with running_own_bots():
            standings = tournament(
                options.agents,
                report=options.report,
                report_games=options.report_games,
                language=options.lang,
                **run_arguments(options),
            )
    except (BotError, RunStoppedError) as error:
        show_early_end(error, options)
        return REFUSED

    if options.json:
        print_json(standings)
    else:
        print(*_lines(standings, options.players, Translator(options.lang)), sep="\n")
    return OK


def _lines(standings: "Standings", players: int, t: Translator) -> Iterator[str]:
    from avalon.lab.tournament.tables import agents_belief_rows, agents_usage_rows, standing_rows

    yield t("arena.run", players=players, games=standings.games, seed=standings.seed)
    for rows_of in (standing_rows, agents_belief_rows, agents_usage_rows):
        if rows := rows_of(standings, t):
            yield ""
            yield from aligned([list(map(printable, row)) for row in rows])
    yield ""
    yield t("tournament.written", file=printable(standings.report or ""))
