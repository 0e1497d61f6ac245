"""The `avalon` command: parse, call, print."""

import argparse
import io
import os
import sys
from collections.abc import Sequence
from importlib.metadata import version

from avalon.cli import (
    analyze,
    arena,
    database,
    hall,
    hand_back,
    join,
    narrate,
    replay,
    serve,
    stats,
    tournament,
)
from avalon.cli.common import WRONG_CALL, complain
from avalon.engine import AvalonError
from avalon.store import StoreError

_COMMANDS = (
    serve,
    replay,
    analyze,
    stats,
    narrate,
    arena,
    tournament,
    join,
    database,
    hand_back,
    hall,
)
_INTERRUPTED = 130
_PIPE_CLOSED = 141


def main(arguments: Sequence[str] | None = None) -> int:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")
    options = _parser().parse_args(_with_command(sys.argv[1:] if arguments is None else arguments))
    try:
        status: int = options.run(options)
        sys.stdout.flush()
    except (AvalonError, StoreError) as error:
        complain(str(error))
        return WRONG_CALL
    except KeyboardInterrupt:
        return _INTERRUPTED
    except BrokenPipeError:
        # As after `| head`. Python would complain again on flushing at exit.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return _PIPE_CLOSED
    return status


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="avalon",
        description="Play Avalon on your phones. With no command, it serves the game.",
    )
    parser.add_argument("--version", action="version", version=version("avalon-table"))
    commands = parser.add_subparsers(required=True, metavar="COMMAND")
    for command in _COMMANDS:
        command.register(commands)
    return parser


def _with_command(arguments: Sequence[str]) -> Sequence[str]:
    first = arguments[0] if arguments else "--"
    if first.startswith("-") and first not in ("-h", "--help", "--version"):
        return ["serve", *arguments]
    return arguments
