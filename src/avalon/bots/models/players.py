"""A language model in one seat of one game."""

from dataclasses import replace
from random import Random
from typing import Protocol

from avalon.bots import BOTS, Bot
from avalon.bots.models import may_type, voiced
from avalon.bots.models.questions import Answer, Question, Questions
from avalon.bots.models.replies import Chances
from avalon.bots.players import Names, Player, typed_line
from avalon.bots.running import ask_move
from avalon.bots.talk import Cue
from avalon.engine import Heard, Move, Said, Typed, View
from avalon.engine.talk import Talk


class Ask(Protocol):
    """Puts a seat's question to its model. The answer is None if no reply was of use."""

    async def __call__(self, question: Question[Answer], view: View) -> Answer | None: ...


class ModelPlayer(Player):
    """`model=NAME`. When the model gives no legal move, `stand_in` makes one."""

    def __init__(self, questions: Questions, ask: Ask, stand_in: Bot, rng: Random) -> None:
        # It is no bot of ours, so the others must not take it for one that converses.
        super().__init__(lambda view, rng: stand_in(view, rng), rng, rng)
        self.waits = True
        self.questions = questions
        self._ask = ask
        self._notes = ""

    async def move(self, view: View) -> Move:
        assert view.prompt is not None
        if view.phase != "propose" and len(moves := view.prompt.moves()) == 1:
            return moves[0]
        moved = await self._ask(self.questions.move(view, self._notes), view)
        if moved is None:
            return ask_move(self.bot, view, self._rng)
        self._keep(moved.notes)
        return moved.move

    async def speak(self, view: View, names: Names) -> Talk | None:
        spoken = await self._ask(self.questions.speech(view, self._notes), view)
        if spoken is None:
            return None
        self._keep(spoken.notes)
        return typed_line(view, spoken.text, names)

    async def believe(self, view: View) -> Chances:
        chances = await self._ask(self.questions.chances(view, self._notes), view)
        # To leave out the probes that it failed would flatter it, so they count as ignorance.
        return chances or Chances([0.5] * view.players, [1 / view.players] * view.players)

    def _keep(self, notes: str | None) -> None:
        self._notes = self._notes if notes is None else notes


class HybridPlayer(Player):
    """`hybrid=NAME`. When the model is of no use, it is simply the expert."""

    def __init__(self, questions: Questions, ask: Ask, rng: Random, talk_rng: Random) -> None:
        super().__init__(BOTS["expert"], rng, talk_rng)
        self.questions = questions
        self._ask = ask
        # By index in the history. It is private, so that the other bots gain nothing by it.
        self._heard: dict[int, tuple[Heard, ...]] = {}

    async def move(self, view: View) -> Move:
        return await super().move(await self._as_heard(view))

    async def phrase(self, view: View) -> Talk | None:
        said = await super().phrase(await self._as_heard(view))
        return said and await self._voiced(view, said)

    async def reply(self, view: View, cue: Cue) -> Talk:
        return await self._voiced(view, await super().reply(await self._as_heard(view), cue))

    async def believe(self, view: View) -> Chances | None:
        return await super().believe(await self._as_heard(view))

    async def _voiced(self, view: View, said: Talk) -> Talk:
        assert isinstance(said, Said)
        if may_type(view, said.seat):
            text = await self._ask(self.questions.wording(view, said), view)
            if text:
                return voiced(said, text)
        # Its reason may cite a line that only this seat understood, which the game would refuse.
        return replace(said, reason=None) if any(self._heard.values()) else said

    async def _as_heard(self, view: View) -> View:
        """The view, with the model's reading of the lines in which the game heard nothing."""
        history = list(view.history)
        for at, event in enumerate(history):
            if isinstance(event, Typed) and event.text and not event.heard:
                if at not in self._heard and not view.winner:
                    self._heard[at] = await self._ask(self.questions.hearing(view, at), view) or ()
                history[at] = replace(event, heard=self._heard.get(at, ()))
        return replace(view, history=tuple(history))
