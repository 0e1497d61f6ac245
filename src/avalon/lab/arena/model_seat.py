"""One model's seat in one game: its calls, each counted and written to the transcript."""

from collections.abc import Callable
from functools import partial
from typing import Any

from avalon.bots.models.asking import Exchange, ask
from avalon.bots.models.endpoint import Completion, Message
from avalon.bots.models.questions import Answer, Kind, Question
from avalon.engine import View
from avalon.lab.arena.calls import Calls, count_call
from avalon.lab.arena.measures import Usage
from avalon.records.record import Fallback

ATTEMPTS = 3


class ModelSeat:
    def __init__(
        self,
        calls: Calls,
        model: str,
        place: dict[str, Any],
        transcribe: Callable[[dict[str, Any]], None],
    ) -> None:
        """`place` says which seat of which game this is, in every line of the transcript."""
        self.usage = Usage()
        self.fallbacks: list[Fallback] = []
        self._calls = calls
        self._model = model
        self._place = place
        self._transcribe = transcribe
        self._made = 0

    async def ask(self, question: Question[Answer], view: View) -> Answer | None:
        return await ask(question, self._call, ATTEMPTS, partial(self._log, question.kind, view))

    async def _call(self, messages: list[Message]) -> Completion:
        self._made += 1
        place = "{seed}/{game}/{seat}".format_map(self._place)
        return await self._calls.complete(self._model, messages, f"{place}/{self._made}")

    def _log(self, kind: Kind, view: View, exchange: Exchange) -> None:
        assert view.seat is not None
        completion = exchange.completion
        count_call(self.usage, completion)
        self.usage.invalid_replies += exchange.error is not None
        self.usage.fallbacks += exchange.gave_up
        if exchange.gave_up and kind in ("move", "speak", "voice"):
            moment = len(view.history)
            if kind == "move":
                self.fallbacks.append(Fallback(view.seat, moment, "invalid", "move", "random"))
            else:
                self.fallbacks.append(Fallback(view.seat, moment, "invalid", "line"))
        self._transcribe(
            {
                **self._place,
                "role": view.role,
                "kind": kind,
                "phase": view.phase,
                "moment": len(view.history),
                "attempt": exchange.attempt,
                "prompt": exchange.messages,
                "reply": completion.text,
                "prompt_tokens": completion.prompt_tokens,
                "completion_tokens": completion.completion_tokens,
                "seconds": round(completion.seconds, 3),
                "cached": completion.cached,
                "error": exchange.error,
                "fallback": exchange.gave_up,
            }
        )
