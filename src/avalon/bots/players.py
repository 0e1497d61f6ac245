"""A bot in one seat of one game. Unlike a bare bot, it may take its time, and it may remember."""

import asyncio
import inspect
from collections.abc import Callable
from contextlib import AbstractAsyncContextManager, nullcontext
from random import Random
from typing import Any, cast

from avalon.bots import Bot
from avalon.bots.models import may_type
from avalon.bots.models.replies import Chances, checked_chances
from avalon.bots.running import (
    bot_fault,
    bot_raised,
    checked_move,
    checked_phrase,
)
from avalon.bots.talk import Cue, converses
from avalon.bots.trained import judge_of
from avalon.engine import AvalonError, Move, Typed, View
from avalon.engine.talk import Talk, check_typed
from avalon.engine.view import board_of
from avalon.text.hearing import hear

# The names that each seat goes by, for hearing who a typed line is about.
Names = list[tuple[str, ...]]

_HOOKS = ("talk", "speak", "believe")


class Player:
    """Any bot but a language model. `models/players.py` has those."""

    def __init__(
        self,
        bot: Bot,
        rng: Random,
        talk_rng: Random,
        slot: AbstractAsyncContextManager[object] | None = None,
        *,
        in_thread: bool = False,
    ) -> None:
        """An `async` bot holds `slot` while it decides, which limits how many do so at once.

        With `in_thread`, any other bot may block without holding up the event loop.
        """
        self.bot = bot
        self.waits = is_async(bot)
        self._rng = rng
        self._talk_rng = talk_rng
        self._slot = slot or nullcontext()
        self._in_thread = in_thread
        self._memory: dict[Any, Any] = {}

    async def move(self, view: View) -> Move:
        return checked_move(view, await self._call(self.bot, view, self._rng))

    async def phrase(self, view: View) -> Talk | None:
        """What it says before a move."""
        talk = getattr(self.bot, "talk", None)
        said = await self._call(talk, view, self._rng) if talk else None
        return None if said is None else checked_phrase(view, said)

    async def reply(self, view: View, cue: Cue) -> Talk:
        """What a bot that `converses` says when it has the floor."""
        reply = cast(Any, self.bot).reply
        said = await self._call(lambda view, rng: reply(view, cue, rng), view, self._talk_rng)
        return checked_phrase(view, said)

    async def speak(self, view: View, names: Names) -> Talk | None:
        """What it says in its turn of a discussion."""
        speak = getattr(self.bot, "speak", None)
        if speak is None:
            return await self.reply(view, _cue_for(self.bot, view)) if converses(self.bot) else None
        line = await self._call(speak, view, self._talk_rng)
        if not isinstance(line, str):
            return None if line is None else checked_phrase(view, line)
        try:
            return typed_line(view, line, names)
        except AvalonError as error:
            raise bot_fault(error.code, f"said {line[:80]!r}: {error}", view) from None

    async def believe(self, view: View) -> Chances | None:
        """Its chances for who is evil and who is Merlin, or None if it has none to give."""
        if believe := getattr(self.bot, "believe", None):
            # With a generator of its own, being asked cannot change how it plays.
            given = await self._call(believe, view, Random(view.turn))
            try:
                evil, merlin = given
                return checked_chances(evil, merlin, view.players)
            except (AvalonError, TypeError, ValueError):
                wanted = f"two lists of {view.players} numbers from 0 to 1"
                raise bot_fault("wrong_belief", f"gave {given!r}, not {wanted}.", view) from None
        if converses(self.bot) and (model := judge_of(getattr(self.bot, "__name__", None))):
            from avalon.inference.belief import believe as infer

            belief = infer(view, model)
            return Chances(belief.evil, belief.merlin)
        return None

    async def _call(self, function: Callable[..., Any], view: View, rng: Random) -> Any:
        memory = {"memory": self._memory} if _takes_memory(function) else {}

        def call() -> Any:
            # It is caught here, so that a trace starts in the bot and not in a thread's plumbing.
            try:
                return function(view, rng, **memory)
            except (Exception, SystemExit) as error:
                raise bot_raised(error, view) from error

        answer = await asyncio.to_thread(call) if self._in_thread else call()
        if not inspect.isawaitable(answer):
            return answer
        try:
            async with self._slot:
                return await answer
        except (Exception, SystemExit) as error:
            raise bot_raised(error, view) from error


def needs_a_player(bot: Bot) -> bool:
    """Whether a plain call of this bot, or of its hooks, is not enough to run it."""
    hooks = [getattr(bot, name, None) for name in _HOOKS]
    return any(is_async(each) or _takes_memory(each) for each in (bot, *hooks) if callable(each))


def is_async(function: Callable[..., Any]) -> bool:
    return any(map(inspect.iscoroutinefunction, (function, type(function).__call__)))


def typed_line(view: View, text: str, names: Names) -> Typed | None:
    """Free speech as a line of the game, heard as a person's would be. None if there is none."""
    assert view.seat is not None
    if not text or not may_type(view, view.seat):
        return None
    check_typed(view, Typed(view.seat, text))
    return Typed(view.seat, text, hear(text, names, view.seat, board_of(view)))


def _takes_memory(function: Callable[..., Any]) -> bool:
    try:
        parameter = inspect.signature(function).parameters.get("memory")
    except ValueError:
        # Some compiled functions have no signature.
        return False
    return parameter is not None and parameter.default is parameter.empty


def _cue_for(bot: Bot, view: View) -> Cue:
    """The occasion that a turn in a discussion is, for one of our bots."""
    assert view.seat is not None
    if view.phase == "assassinate":
        return Cue(view.seat, "dagger")
    # A bot that does not volunteer would not keep to a team that it had floated.
    floats = view.seat == view.leader and getattr(bot, "volunteers", True)
    return Cue(view.seat, "float" if floats else "opening")
