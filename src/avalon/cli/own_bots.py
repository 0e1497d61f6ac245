"""What the commands that run a user's bot share."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager, redirect_stdout
from pathlib import Path

from avalon.bots import BOTS
from avalon.bots.running import BotError
from avalon.cli.common import complain
from avalon.text.terminal import printable

BOT_HELP = f"{', '.join(BOTS)}, model=NAME, hybrid=NAME, or your own as module:name"


@contextmanager
def running_own_bots() -> Iterator[None]:
    """Let `module:name` find a file in this folder, and keep its prints out of our output."""
    folder = str(Path.cwd())
    # Last, so that a stray file here cannot take the place of a module that we import.
    sys.path.append(folder)
    try:
        with redirect_stdout(sys.stderr):
            yield
    finally:
        sys.path.remove(folder)


def report_fault(fault: BotError) -> None:
    for line in fault.trace.splitlines():
        print(printable(line), file=sys.stderr)
    complain(fault.message)
