"""A run's calls to its endpoint: so many at once, within its caps, and none paid for twice."""

import asyncio
from contextlib import suppress

from msgspec.structs import replace

from avalon.bots.models.endpoint import Completion, Endpoint, Message
from avalon.bots.models.settings import ModelSettings
from avalon.engine import AvalonError
from avalon.lab.arena.measures import Usage
from avalon.lab.arena.reply_store import ReplyStore, digest

# For the cap alone, where an endpoint does not count tokens.
_CHARACTERS_A_TOKEN = 3


class RunStoppedError(AvalonError):
    """A cap was reached, or the endpoint failed. Nothing is lost if the run has records."""

    # How many games are finished, and what this command has spent.
    games: int = 0
    usage: Usage


class Calls:
    def __init__(
        self,
        endpoint: Endpoint,
        settings: ModelSettings,
        slots: asyncio.Semaphore,
        *,
        max_calls: int | None,
        max_tokens: int | None,
        checkpoint: ReplyStore | None,
        cache: ReplyStore | None,
    ) -> None:
        self.spent = Usage()
        self._endpoint = endpoint
        self._address = settings.address()
        self._options = dict(settings.options)
        self._slots = slots
        self._max_calls = max_calls
        self._max_tokens = max_tokens
        self._checkpoint = checkpoint
        self._cache = cache
        self._begun = 0
        self._tokens = 0
        self._in_flight: set[asyncio.Task[Completion]] = set()
        self._models_that_replied: set[str] = set()

    async def complete(self, model: str, messages: list[Message], place: str) -> Completion:
        """`place` names this call within the run, so that no two calls share one sample."""
        key = digest(model, self._options, messages, place)
        completion = self._stored(key) or await self._paid(key, model, messages)
        if not completion.refusal:
            self._models_that_replied.add(model)
        elif model not in self._models_that_replied:
            # The first prompts are the shortest, so the fault is in the settings.
            message = f"The endpoint refuses calls to {model}: {completion.refusal}"
            raise RunStoppedError("model_failed", message)
        return completion

    async def close(self, patience: float) -> None:
        """Calls in flight are paid for, so their replies are waited for and kept."""
        try:
            if self._in_flight and (self._checkpoint or self._cache):
                await asyncio.wait(self._in_flight, timeout=patience)
        finally:
            for task in self._in_flight:
                task.cancel()
            await asyncio.gather(*self._in_flight, return_exceptions=True)
            await self._endpoint.close()

    def _stored(self, key: str) -> Completion | None:
        if self._checkpoint and (completion := self._checkpoint.get(key)):
            return completion
        if self._cache and (completion := self._cache.get(digest(self._address, key))):
            return replace(completion, cached=True)
        return None

    async def _paid(self, key: str, model: str, messages: list[Message]) -> Completion:
        async with self._slots:
            if self._max_calls is not None and self._begun >= self._max_calls:
                raise _cap_reached(f"{self._max_calls} calls")
            if self._max_tokens is not None and self._tokens >= self._max_tokens:
                raise _cap_reached(f"{self._max_tokens} tokens")
            self._begun += 1
            task = asyncio.create_task(self._call(key, model, messages))
            self._in_flight.add(task)
            task.add_done_callback(self._forget)
            return await asyncio.shield(task)

    async def _call(self, key: str, model: str, messages: list[Message]) -> Completion:
        completion = await self._endpoint.complete(model, messages)
        count_call(self.spent, completion)
        if not completion.refusal:
            characters = len(completion.text) + sum(len(each["content"]) for each in messages)
            tokens = completion.prompt_tokens + completion.completion_tokens
            self._tokens += tokens or characters // _CHARACTERS_A_TOKEN
            if self._checkpoint:
                self._checkpoint.put(key, completion)
            if self._cache:
                self._cache.put(digest(self._address, key), completion)
        return completion

    def _forget(self, task: asyncio.Task[Completion]) -> None:
        self._in_flight.discard(task)
        # When the run has stopped, nobody is left to take its error, and asyncio would log it.
        with suppress(asyncio.CancelledError):
            task.exception()


def count_call(usage: Usage, completion: Completion) -> None:
    if completion.cached:
        usage.cached += 1
    else:
        usage.calls += 1
        usage.prompt_tokens += completion.prompt_tokens
        usage.completion_tokens += completion.completion_tokens


def _cap_reached(cap: str) -> RunStoppedError:
    return RunStoppedError("cap_reached", f"The cap of {cap} is reached.")
