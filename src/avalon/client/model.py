"""A language model as the client's bot. When it fails or is late, the expert plays instead."""

import asyncio
from collections.abc import Callable, Sequence
from functools import partial
from random import Random

from avalon.bots import BOTS
from avalon.bots.models import ModelBot
from avalon.bots.models.asking import ask
from avalon.bots.models.endpoint import Endpoint, EndpointError
from avalon.bots.models.players import HybridPlayer, ModelPlayer
from avalon.bots.models.prompt_files import Prompts
from avalon.bots.models.questions import LINES_TOLD_LIVE, Answer, Question, Questions
from avalon.bots.models.settings import ModelSettings
from avalon.bots.players import Player
from avalon.engine import View
from avalon.records.record import FallbackCause

_ATTEMPTS = 2


class Model:
    def __init__(
        self, bot: ModelBot, settings: ModelSettings, on_fallback: Callable[[FallbackCause], None]
    ) -> None:
        self.timeout = settings.timeout
        self._bot = bot
        self._prompts = Prompts(settings.language, settings.prompts)
        self._endpoint = Endpoint(settings)
        self._on_fallback = on_fallback

    def player(self, names: Sequence[str]) -> Player:
        """For one game, among players with these names."""
        questions = Questions(self._prompts, names, LINES_TOLD_LIVE)
        if self._bot.is_hybrid:
            return HybridPlayer(questions, self._ask, Random(), Random())
        return ModelPlayer(questions, self._ask, BOTS["expert"], Random())

    async def close(self) -> None:
        await self._endpoint.close()

    async def _ask(self, question: Question[Answer], view: View) -> Answer | None:
        cause: FallbackCause = "invalid"
        complete = partial(self._endpoint.complete, self._bot.model)
        try:
            async with asyncio.timeout(self.timeout):
                answer = await ask(question, complete, _ATTEMPTS)
            if answer is not None:
                return answer
        except TimeoutError:
            cause = "late"
        except EndpointError:
            cause = "failed"
        self._on_fallback(cause)
        return None
