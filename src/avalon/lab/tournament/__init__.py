"""A tournament: any number of agents at mixed tables, a rating for each, and a report."""

from collections.abc import Iterable
from dataclasses import replace
from typing import Any

from avalon.bots import Bot
from avalon.bots.talk import Level
from avalon.engine import Options, Setup
from avalon.engine.setup import DEFAULT_ROLES
from avalon.lab.arena.run import RunOptions, run
from avalon.lab.arena.run_files import FilePath
from avalon.lab.tournament.report import ReportFile
from avalon.lab.tournament.schedule import Schedule
from avalon.lab.tournament.standings import Standings, StandingsTally

__all__ = ["Standings", "tournament"]


def tournament(
    agents: Iterable[Bot | str],
    *,
    players: int = 5,
    roles: Iterable[str] = DEFAULT_ROLES,
    options: Options | None = None,
    games: int = 100,
    talk: Level = "full",
    discussion: int = 0,
    probes: bool = False,
    report: FilePath | None = None,
    report_games: int = 50,
    language: str = "en",
    **how: Any,
) -> Standings:
    """`games` is rounded up to whole deals. `how` takes `arena`'s arguments for how to run them.

    The `report` is written in `language`, with reviews of the first `report_games` games.
    `{seed}` in its name stands for the seed.
    """
    run_options = RunOptions(**how)
    schedule = Schedule(
        agents=tuple(agents),
        setup=Setup.for_table(players, roles, options),
        games=games,
        seed=0,
        recorded=run_options.records is not None,
        talk=talk,
        discussion=discussion,
        probes=probes,
        records_kept=0 if report is None else report_games,
    )
    other_files = (run_options.records, run_options.transcripts, run_options.cache)
    file = None if report is None else ReportFile(report, language, other_files)
    tally = StandingsTally(schedule)
    settings = run(schedule, run_options, tally.add)
    standings = tally.standings(settings["seed"])
    if file is None:
        return standings
    return replace(standings, report=str(file.write(standings, settings, tally.recorded)))
