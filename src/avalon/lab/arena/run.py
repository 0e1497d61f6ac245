"""Carry out a plan: in worker processes if its bots are plain functions, or many games at once."""

import asyncio
import secrets
from collections.abc import Callable, Coroutine
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from tqdm import tqdm

from avalon.bots.models.endpoint import Endpoint, EndpointError
from avalon.bots.models.prompt_files import Prompts
from avalon.bots.models.settings import ModelSettings
from avalon.bots.running import BotError
from avalon.lab.arena.calls import Calls, RunStoppedError
from avalon.lab.arena.concurrent import ConcurrentGames
from avalon.lab.arena.plan import Finished, Plan, Seating, check_count
from avalon.lab.arena.reply_store import ReplyStore, digest
from avalon.lab.arena.run_files import FilePath, RunFiles
from avalon.lab.arena.workers import check_workers, play_deals

# The games of one deal, in order.
FinishedDeal = list[tuple[Seating, Finished]]

DEFAULT_CONCURRENCY = 8
# After Ctrl-C, how many seconds the calls in flight are given to come back.
_PATIENCE_WHEN_INTERRUPTED = 10


@dataclass(frozen=True, kw_only=True)
class RunOptions:
    """How a plan is carried out. Only `seed` and `models` can change what comes of it."""

    seed: int | None = None
    workers: int = 1
    concurrency: int = DEFAULT_CONCURRENCY
    records: FilePath | None = None
    transcripts: FilePath | None = None
    resume: bool = False
    progress: bool = False
    models: ModelSettings = field(default_factory=ModelSettings)
    max_calls: int | None = None
    max_tokens: int | None = None
    cache: FilePath | None = None

    def __post_init__(self) -> None:
        for name in ("workers", "concurrency", "max_calls", "max_tokens"):
            if getattr(self, name) is not None:
                check_count(name, getattr(self, name))


def run(plan: Plan, options: RunOptions, take: Callable[[FinishedDeal], None]) -> dict[str, Any]:
    """Hand each deal to `take`, in order. Return the run's settings, such as its `seed`."""
    # Whatever is wrong with the arguments is said before any file is made.
    prompts = Prompts(options.models.language, options.models.prompts)
    endpoint = Endpoint(options.models) if plan.has_models else None
    if plan.is_plain:
        check_workers(plan, options.workers)

    files = RunFiles(options.records, options.transcripts, options.resume)
    is_complete = False
    try:
        seed = files.earlier_seed() if options.seed is None else options.seed
        plan = replace(plan, seed=secrets.randbits(32) if seed is None else seed)
        settings = plan.settings()
        if endpoint:
            settings["language"] = prompts.language
            settings["prompts"] = digest(prompts.texts)
            settings["model_options"] = dict(options.models.options)
        done = files.start(plan, settings)
        with _Run(plan, options, files, done, take) as this:
            if plan.is_plain:
                this.play_in_workers()
            else:
                _run_to_end(this.play_concurrently(prompts, endpoint))
        is_complete = True
    except BotError as fault:
        files.add_unfinished(fault.record)
        raise
    finally:
        files.close(is_complete=is_complete)
    return settings


class _Run(ExitStack):
    def __init__(
        self,
        plan: Plan,
        options: RunOptions,
        files: RunFiles,
        done: dict[int, Finished],
        take: Callable[[FinishedDeal], None],
    ) -> None:
        super().__init__()
        self._plan, self._options, self._files, self._take = plan, options, files, take
        total = plan.deals * plan.games_a_deal
        self._total = total
        self._finished = len(done)
        # Finished games wait here until their deal is whole, and all earlier deals are too.
        self._waiting = done
        self._next_deal = 0
        self._hand_over()
        bar = tqdm(
            total=total,
            initial=self._finished,
            unit="game",
            leave=False,
            disable=not options.progress,
        )
        self._bar = self.enter_context(bar)

    def play_in_workers(self) -> None:
        numbers = range(self._next_deal, self._plan.deals)
        deals = self.enter_context(closing(play_deals(self._plan, numbers, self._options.workers)))
        for deal in deals:
            if isinstance(deal, BotError):
                raise deal
            self._add(*deal)

    async def play_concurrently(self, prompts: Prompts, endpoint: Endpoint | None) -> None:
        options = self._options
        slots = asyncio.Semaphore(options.concurrency)
        calls = self._calls(endpoint, slots) if endpoint else None
        games = ConcurrentGames(self._plan, self._files, prompts, slots, calls, self._add)
        is_capped = options.max_calls is not None or options.max_tokens is not None
        patience = options.models.timeout
        numbers = range(self._next_deal * self._plan.games_a_deal, self._total)
        unplayed = [number for number in numbers if number not in self._waiting]
        try:
            await games.play(unplayed, options.concurrency, is_capped)
        except asyncio.CancelledError:
            patience = _PATIENCE_WHEN_INTERRUPTED
            raise
        except (RunStoppedError, EndpointError) as error:
            assert calls
            stop = RunStoppedError(error.code, f"{error.message} {self._how_to_go_on()}")
            stop.games, stop.usage = self._finished, calls.spent
            raise stop from None
        finally:
            if calls:
                await calls.close(patience)

    def _calls(self, endpoint: Endpoint, slots: asyncio.Semaphore) -> Calls:
        options = self._options
        cache = None
        if options.cache is not None:
            cache = self.enter_context(closing(ReplyStore(Path(options.cache))))
        return Calls(
            endpoint,
            options.models,
            slots,
            max_calls=options.max_calls,
            max_tokens=options.max_tokens,
            checkpoint=self._files.checkpoint,
            cache=cache,
        )

    def _how_to_go_on(self) -> str:
        finished = f"Games finished: {self._finished} of {self._total}."
        if self._files.checkpoint:
            return f"{finished} To go on, give the same command with --resume."
        return f"{finished} Only a run with --records can be resumed."

    def _add(self, *games: Finished) -> None:
        self._files.add_games(games)
        for game in games:
            is_kept = game.number < self._plan.records_kept
            self._waiting[game.number] = game if is_kept else game._replace(record=None)
        self._finished += len(games)
        self._bar.update(len(games))
        self._hand_over()

    def _hand_over(self) -> None:
        size = self._plan.games_a_deal
        while all(self._next_deal * size + place in self._waiting for place in range(size)):
            seatings = self._plan.seatings(self._next_deal)
            self._take([(each, self._waiting.pop(each.number)) for each in seatings])
            self._next_deal += 1


def _run_to_end(main: Coroutine[Any, Any, None]) -> None:
    try:
        asyncio.get_running_loop()
    except RuntimeError:
        is_in_a_loop = False
    else:
        is_in_a_loop = True
    if not is_in_a_loop:
        asyncio.run(main)
        return

    # As in a notebook, whose own loop is running in this thread.
    with closing(asyncio.new_event_loop()) as loop, ThreadPoolExecutor(1) as thread:
        task = loop.create_task(main)
        try:
            thread.submit(loop.run_until_complete, task).result()
        except KeyboardInterrupt:
            loop.call_soon_threadsafe(task.cancel)
            raise
