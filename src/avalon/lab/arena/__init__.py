"""The arena: bots play many games, and we count who wins.

Theory of operation
-------------------

A `Plan` says who sits where in each game: `contest.py` has the arena's, and `lab/tournament` has
another. `run.py` carries it out in one of two ways. Bots that are plain functions play deal after
deal in worker processes (`workers.py`, `table.py`). Language models and `async` bots mostly wait,
so many of their games are in flight in one event loop (`concurrent.py`, `async_table.py`), and
their calls go through `calls.py`. Either way, `run_files.py` writes the games and reads them back.
"""

from collections.abc import Iterable
from dataclasses import replace
from typing import Literal

from avalon.bots import Bot
from avalon.bots.models.settings import ModelSettings
from avalon.bots.running import BotError
from avalon.bots.talk import Level
from avalon.engine import Options, Setup
from avalon.engine.setup import DEFAULT_ROLES
from avalon.lab.arena.calls import RunStoppedError
from avalon.lab.arena.contest import PARTS, Contest
from avalon.lab.arena.measures import MeasuresTally, total_usage
from avalon.lab.arena.results import Result, Tally
from avalon.lab.arena.run import DEFAULT_CONCURRENCY, FinishedDeal, RunOptions, run
from avalon.lab.arena.run_files import FilePath

__all__ = ["BotError", "ModelSettings", "Result", "RunStoppedError", "arena"]


def arena(
    bot: Bot | str,
    others: Bot | str,
    *,
    players: int = 5,
    roles: Iterable[str] = DEFAULT_ROLES,
    options: Options | None = None,
    side: Literal["good", "evil", "both"] | None = None,
    role: str | None = None,
    baseline: Bot | str | None = None,
    games: int = 1000,
    seed: int | None = None,
    workers: int = 1,
    records: FilePath | None = None,
    progress: bool = False,
    talk: Level = "full",
    discussion: int = 0,
    probes: bool = False,
    resume: bool = False,
    concurrency: int = DEFAULT_CONCURRENCY,
    models: ModelSettings | None = None,
    transcripts: FilePath | None = None,
    max_calls: int | None = None,
    max_tokens: int | None = None,
    cache: FilePath | None = None,
) -> Result:
    """Put `bot` in one random seat, or in every seat of a `side`, and `others` in the rest.

    A `baseline` plays every game again in the bot's place. The first bot to raise or to break the
    rules stops the run with a BotError. `talk` is how much our own bots say, as at a live table.
    docs/lab.md and docs/models.md describe every argument.
    """
    contest = Contest(
        setup=Setup.for_table(players, roles, options),
        bot=bot,
        others=others,
        baseline=baseline,
        side=side,
        role=role,
        games=games,
        seed=0,
        recorded=records is not None,
        talk=talk,
        discussion=discussion,
        probes=probes,
    )
    how = RunOptions(
        seed=seed,
        workers=workers,
        concurrency=concurrency,
        records=records,
        transcripts=transcripts,
        resume=resume,
        progress=progress,
        models=models or ModelSettings(),
        max_calls=max_calls,
        max_tokens=max_tokens,
        cache=cache,
    )
    tally, measures = Tally(), MeasuresTally()

    def take(deal: FinishedDeal) -> None:
        tally.add(contest.scored(deal))
        for seating, finished in deal:
            measures.add([entrant.letter for entrant in seating.table], finished.measures)

    played_with = run(contest, how, take)["seed"]
    beliefs = {PARTS[letter]: scores for letter, scores in measures.beliefs().items()}
    return replace(
        tally.result(played_with),
        usage=total_usage(measures.usage().values()) if contest.has_models else None,
        beliefs=beliefs if probes else None,
    )
