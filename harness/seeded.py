"""The `avalon` command with seeded deals, so that a test which fails on some deal fails again."""

import os
import sys
from random import Random

from avalon.cli import main
from avalon.engine.deal import draw
from avalon.rooms.commands import lobby


def run(deal):
    lobby.draw = lambda setup, _: deal(setup)
    sys.exit(main())


if __name__ == "__main__":
    rng = Random(os.environ.get("AVALON_TEST_SEED", "0"))
    run(lambda setup: draw(setup, rng))
