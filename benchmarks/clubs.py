"""How long a club of 200 people takes to open its ladder, with 200 games and with 20,000."""

import argparse
import json
import statistics
import tempfile
import time
from collections.abc import Callable
from contextlib import ExitStack
from datetime import date
from functools import partial

from harness import servers
from harness.clubs import ClubVisitor, made_up_sheet
from harness.postgres import Postgres

PEOPLE = [f"Player {number}" for number in range(1, 201)]
SIZES = {"small": 200, "large": 20_000}

_OPENINGS = 200
_NEW_GAMES = 20


def milliseconds(work: Callable[[], object]) -> float:
    began = time.perf_counter()
    work()
    return 1000 * (time.perf_counter() - began)


def measure(server: servers.Server) -> dict[str, float]:
    figures: dict[str, float] = {}
    clubs = {size: ClubVisitor.founder(server, PEOPLE[0]) for size in SIZES}
    for size, club in clubs.items():
        for name in PEOPLE[1:]:
            club.invite(name)
        sheet = made_up_sheet(PEOPLE, SIZES[size], date(2020, 1, 2), on_a_day=80)
        figures[f"{size}_import_ms"] = milliseconds(partial(club.upload, sheet))
        figures[f"{size}_first_opening_ms"] = milliseconds(partial(open_ladder, club))
        assert club.get("/ladder")["ladder"]["good"]["of"] == SIZES[size]

    def compare(name: str, count: int, before: Callable[[ClubVisitor], None]) -> None:
        """The clubs take turns, so that whatever else the machine does falls on both."""
        times: dict[str, list[float]] = {size: [] for size in clubs}
        for _ in range(count):
            for size, club in clubs.items():
                before(club)
                times[size].append(milliseconds(partial(open_ladder, club)))
        small, large = map(statistics.median, times.values())
        figures.update({f"small_{name}_ms": small, f"large_{name}_ms": large})
        figures[f"{name}_ratio"] = large / small

    compare("opening", _OPENINGS, lambda club: None)
    compare("after_game", _NEW_GAMES, lambda club: club.enter(*PEOPLE[:5]))
    compare("after_voiding", _NEW_GAMES, void_a_recent_game)
    compare("after_merging", 1, merge_a_name)
    return figures


def void_a_recent_game(club: ClubVisitor) -> None:
    result = next(each for each in club.results() if not each["game"]["void"])
    club.send("void_result", result=result["id"])


def merge_a_name(club: ClubVisitor) -> None:
    """It makes the ladder start again from the first game, as correcting an old one does."""
    club.send("add_player", name="Alias")
    club.send("merge", player=club.ids["Alias"], into=club.id)


def open_ladder(club: ClubVisitor) -> None:
    assert club.request("GET", "/ladder").status == 200


def main(options: argparse.Namespace) -> None:
    # On a busy machine, the large import takes longer than a test would wait.
    servers.PATIENCE = 600
    with ExitStack() as stack:
        folder = stack.enter_context(tempfile.TemporaryDirectory())
        database = f"{folder}/avalon.db"
        if options.postgres:
            database = stack.enter_context(Postgres()).new_database()
        figures = measure(stack.enter_context(servers.Server(database, log=f"{folder}/log")))
    figures = {name: round(value, 2) for name, value in figures.items()}
    lines = (f"{name:26} {value:>12,}" for name, value in figures.items())
    print(json.dumps(figures) if options.json else "\n".join(lines))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--json", action="store_true")
    parser.add_argument("--postgres", action="store_true", help="on a new PostgreSQL, not SQLite")
    main(parser.parse_args())
