"""`avalon stats`: the record of any collection of games."""

import argparse
from collections.abc import Iterator
from contextlib import ExitStack
from pathlib import Path
from typing import get_args

from avalon.analysis.results import GameResult, Spreadsheet
from avalon.analysis.sheets import DateOrder
from avalon.analysis.standings import Score, Standings, Tally
from avalon.cli.common import (
    WRONG_CALL,
    Commands,
    add_files,
    add_language,
    print_json,
)
from avalon.engine import AvalonError, Role
from avalon.text import Translator
from avalon.text.terminal import aligned, printable, shorten

_PLAYERS_PRINTED = 40


def register(commands: Commands) -> None:
    summary = "count wins by player, side and role, and rate the players"
    parser = commands.add_parser("stats", help=summary, description=summary)
    add_files(parser, "print one JSON object", "records, logs, or results as CSV or xlsx")
    parser.add_argument("--csv", type=Path, metavar="NEW_FILE", help="also write a spreadsheet")
    parser.add_argument(
        "--date-order",
        choices=get_args(DateOrder),
        help="how a spreadsheet's dates such as 01/02/2025 are meant, if the others do not show",
    )
    add_language(parser)
    parser.set_defaults(run=run)


def run(options: argparse.Namespace) -> int:
    from avalon.cli.result_files import ResultReader

    t = Translator(options.lang)
    tally = Tally()
    with ExitStack() as stack:
        spreadsheet = None
        if options.csv:
            try:
                file = stack.enter_context(options.csv.open("x", encoding="utf-8", newline=""))
            except OSError as error:
                raise AvalonError("unwritable", f"{options.csv}: {error.strerror}.") from None
            spreadsheet = Spreadsheet(file)

        def count(result: GameResult) -> None:
            tally.add(result)
            if spreadsheet:
                spreadsheet.add(result)

        status = ResultReader(count, t, options.date_order).read(options.files)

    standings = tally.standings()
    if status == WRONG_CALL and standings.good.of == 0:
        # Or the corrected command would be refused for the empty spreadsheet of this one.
        if options.csv:
            options.csv.unlink()
    elif options.json:
        print_json(standings)
    else:
        print(*_report(standings, t), sep="\n")
    return status


def _report(standings: Standings, t: Translator) -> Iterator[str]:
    good = standings.good
    yield t("history.summary", count=good.of, good=good.wins, evil=good.of - good.wins)
    for ending, games in sorted(standings.endings.items()):
        yield f"{games:>8}  {t(f'ending.{ending}')}"
    yield ""
    roles = [role for role in Role if role in standings.roles]
    if roles:
        yield from aligned([[t(f"role.{role}"), _score(standings.roles[role])] for role in roles])
        yield ""

    heads = ["history.player", "history.rating", "history.wins", "side.good", "side.evil"]
    rows = [list(map(t, [*heads, "history.found_merlin", "history.stayed_hidden"]))]
    for player in standings.players[:_PLAYERS_PRINTED]:
        scores = (player.games, player.good, player.evil, player.found_merlin, player.stayed_hidden)
        name = shorten(printable(player.name), 24)
        name += f" ({t('table.bot')})" if player.bot else ""
        rows.append([name, str(player.rating or "-"), *map(_score, scores)])
    yield from aligned(rows)
    if len(standings.players) > _PLAYERS_PRINTED:
        yield t("stats.more", count=len(standings.players) - _PLAYERS_PRINTED)


def _score(score: Score) -> str:
    return f"{score.wins}/{score.of} ({score.wins / score.of:.0%})" if score.of else "-"
