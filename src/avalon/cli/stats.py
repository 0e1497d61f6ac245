"""`avalon stats`: the record of any collection of games."""

import argparse
from collections.abc import Iterator
from contextlib import ExitStack
from pathlib import Path

from msgspec.structs import replace

from avalon.analysis.results import GameResult, Spreadsheet, result_of
from avalon.analysis.standings import Score, Standings, Tally
from avalon.cli.common import (
    WRONG_CALL,
    Commands,
    add_files,
    add_language,
    for_each_game,
    print_json,
)
from avalon.engine import AvalonError, Role
from avalon.records import Record
from avalon.text import Translator
from avalon.text.terminal import aligned, printable, shorten

_PLAYERS_PRINTED = 40


def register(commands: Commands) -> None:
    summary = "count wins by player, side and role, and rate the players"
    parser = commands.add_parser("stats", help=summary, description=summary)
    add_files(parser, json_help="print one JSON object")
    parser.add_argument("--csv", type=Path, metavar="NEW_FILE", help="also write a spreadsheet")
    add_language(parser)
    parser.set_defaults(run=run)


def run(options: argparse.Namespace) -> int:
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

        # A room's games wait until all are read: exports may overlap, and ratings go by date.
        exported: dict[tuple[int, str], GameResult] = {}

        def take(record: Record, place: str) -> None:
            result = result_of(record.players, record.game.view(), record.origin)
            if result is None:
                return
            if result.id is None or result.ended_at is None:
                count(result)
                return
            key = result.ended_at, result.id
            # The later file has the later names. A game that any export calls void stays void.
            is_void = result.void or (key in exported and exported[key].void)
            exported[key] = replace(result, void=is_void)

        status = for_each_game(options.files, False, take, progress=True)
        for key in sorted(exported, key=lambda key: key[0]):
            count(exported[key])

    standings = tally.standings()
    if status == WRONG_CALL and standings.good.of == 0:
        # Or the corrected command would be refused for the empty spreadsheet of this one.
        if options.csv:
            options.csv.unlink()
    elif options.json:
        print_json(standings)
    else:
        print(*_report(standings, Translator(options.lang)), sep="\n")
    return status


def _report(standings: Standings, t: Translator) -> Iterator[str]:
    good = standings.good
    yield t("history.summary", count=good.of, good=good.wins, evil=good.of - good.wins)
    for ending, games in sorted(standings.endings.items()):
        yield f"{games:>8}  {t(f'ending.{ending}')}"
    yield ""
    roles = [role for role in Role if role in standings.roles]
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
