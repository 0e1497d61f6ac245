"""A server's calls to its language models: each made once, in time, and within the budgets.

Every node that has a room in memory wants the same calls. A call has a name, and is made by the
node that first claims that name in the store. The others only wait, in case that node has died.
"""

import asyncio
from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from hashlib import blake2b
from typing import Any, Generic

from avalon.bots.models import model_bot
from avalon.bots.models.asking import ask
from avalon.bots.models.endpoint import Completion, Endpoint, EndpointError, Message
from avalon.bots.models.questions import Answer, Question
from avalon.bots.models.settings import ModelOffer
from avalon.live import logs
from avalon.live.clock import now
from avalon.records.record import FallbackCause
from avalon.store import Store
from avalon.store.counters import Counters

_ATTEMPTS = 2
_DAY = 24 * 3_600_000
# An answer is kept this long, since each new line of talk makes its action ask for it again.
_SECONDS_KEPT = 600


@dataclass
class Call(Generic[Answer]):
    # Whether this node makes it.
    is_ours: bool = False
    answer: Answer | None = None
    # Why there is no answer, so far.
    cause: FallbackCause | None = "late"


class _OverBudgetError(Exception):
    pass


class ModelCalls:
    def __init__(self, store: Store, offer: ModelOffer) -> None:
        self._offer = offer
        self._counters = Counters(store)
        self._endpoint = Endpoint(offer.settings) if offer.bots else None
        self._calls: dict[str, tuple[Call[Any], asyncio.Task[None]]] = {}

    async def once(
        self,
        name: str,
        room: str,
        bot: str,
        question: Callable[[], Awaitable[Question[Answer]]],
        until: int | None = None,
    ) -> Call[Answer]:
        """Start the call of this name unless it has begun, and wait for it, at most `until` then.

        It goes on if the wait is cancelled.
        """
        if name not in self._calls:
            call: Call[Answer] = Call()
            task = asyncio.create_task(self._make(call, name, room, bot, question))
            self._calls[name] = call, task
            forget_after = self._offer.settings.timeout + _SECONDS_KEPT
            asyncio.get_running_loop().call_later(forget_after, self._calls.pop, name)
        call, task = self._calls[name]
        await asyncio.wait([task], timeout=None if until is None else (until - now()) / 1000)
        return call

    async def close(self) -> None:
        tasks = [task for _, task in self._calls.values() if task.cancel()]
        await asyncio.gather(*tasks, return_exceptions=True)
        if self._endpoint:
            await self._endpoint.close()

    async def _make(
        self,
        call: Call[Answer],
        name: str,
        room: str,
        bot: str,
        question: Callable[[], Awaitable[Question[Answer]]],
    ) -> None:
        endpoint, named, timeout = self._endpoint, model_bot(bot), self._offer.settings.timeout
        if not (endpoint and named and bot in self._offer.bots):
            # It was offered when it sat down, and may still be on another node.
            call.cause = "failed"
            return

        async def complete(messages: list[Message]) -> Completion:
            await self._spend(room)
            return await endpoint.complete(named.model, messages)

        status = None
        try:
            call.is_ours = await self._take(f"call {name}", 1)
            if not call.is_ours:
                await asyncio.sleep(timeout)
                return
            async with asyncio.timeout(timeout):
                call.answer = await ask(await question(), complete, _ATTEMPTS)
            call.cause = "invalid" if call.answer is None else None
        except TimeoutError:
            call.cause = "late"
        except _OverBudgetError:
            call.cause = "budget"
        except EndpointError as error:
            call.cause, status = "failed", error.status
        except Exception as error:
            call.cause = "failed"
            logs.failure("model_call_failed", error, room=room, bot=bot)
        if call.cause:
            # Not the endpoint's own message, which may quote the prompt.
            logs.warning("model_fell_back", room=room, bot=bot, cause=call.cause, status=status)

    async def _spend(self, room: str) -> None:
        offer, day = self._offer, now() // _DAY
        # The room's comes first, so that one room cannot use up the day by being refused.
        for key, limit in ((f"{day} {room}", offer.room_budget), (f"{day}", offer.day_budget)):
            if not await self._take(f"budget {key}", limit):
                raise _OverBudgetError

    async def _take(self, key: str, limit: int) -> bool:
        # Hashed, because a counter outlives a room that is erased.
        hashed = blake2b(key.encode(), digest_size=16).hexdigest()
        return await self._counters.take(hashed, limit, now() + 2 * _DAY)
