"""`avalon replay`: check games against the rules, and print them."""

import argparse

from avalon.cli.common import (
    Commands,
    add_files,
    add_language,
    for_each_game,
    print_json,
    seat_number,
)
from avalon.cli.game_table import game_table
from avalon.records import Record
from avalon.text import Translator
from avalon.text.terminal import printable


def register(commands: Commands) -> None:
    summary = "check recorded games against the rules, and print them"
    parser = commands.add_parser("replay", help=summary, description=summary)
    add_files(parser)
    parser.add_argument("--seat", type=seat_number, help="show only what this seat (from 0) knew")
    add_language(parser)
    parser.set_defaults(run=run)


def run(options: argparse.Namespace) -> int:
    def show(record: Record, place: str) -> None:
        view = record.game.view(options.seat)
        if not options.json:
            lines = game_table(record, view, Translator(options.lang))
            print(printable(place), *lines, "", sep="\n")
        elif options.seat is None:
            result = {"winner": view.winner, "reason": view.reason, "quests": view.quests}
            print_json({"ok": True, **result})
        else:
            print_json(view)

    return for_each_game(options.files, options.json, show)
