"""Runs the language models of live rooms, and turns their answers into commands.

A question is made from one seat's view. The expert's answer to it is worked out first, so that it
is ready whatever becomes of the call.
"""

from collections.abc import Callable
from functools import partial
from typing import TypeVar

from avalon.bots.models import may_type, model_bot
from avalon.bots.models.prompt_files import Prompts
from avalon.bots.models.questions import LINES_TOLD_LIVE, Answer, Question, Questions, Spoken
from avalon.bots.models.settings import ModelOffer
from avalon.engine import Said
from avalon.engine.talk import Talk
from avalon.live.bot_runner import THINKS_AHEAD, experts_answer, off_the_loop, think
from avalon.live.clock import now, sleep_until
from avalon.live.model_calls import Call, ModelCalls
from avalon.rooms import pacing
from avalon.rooms.commands import Command
from avalon.rooms.commands.models import ModelLine, ModelMove, ModelReading, VoicedReply
from avalon.rooms.commands.moves import BotMove
from avalon.rooms.commands.talk import BotReply
from avalon.rooms.room import Room
from avalon.rooms.schedule import ScheduledAction
from avalon.store import Store

Known = TypeVar("Known")

# Add-ons put many small questions to every seat, and the expert answers those without a call.
_PHASES_OF_A_MODEL = (*pacing.DISCUSSED, "quest")
# In milliseconds: the head start of the node that makes a call over those that wait for it.
_HEAD_START = 3000
_HEAD_START_BEFORE_A_DEADLINE = 500
_AFTER_THE_TIMEOUT = 1000


class ModelRunner:
    def __init__(self, store: Store, offer: ModelOffer, pace: float) -> None:
        self.offered = offer.bots
        self._prompts = Prompts(offer.settings.language, offer.settings.prompts)
        self._calls = ModelCalls(store, offer)
        self._timeout = round(1000 * offer.settings.timeout)
        self._pace = pace

    async def close(self) -> None:
        await self._calls.close()

    def is_for_a_model(self, action: ScheduledAction, room: Room) -> bool:
        if action.kind not in ("bot_move", "bot_reply"):
            return action.kind in ("model_line", "model_reading")
        match, play = room.game()
        named, board = model_bot(match.seats[action.seat].bot), play.state.board
        if named is None:
            return False
        if action.kind == "bot_reply":
            return may_type(board, action.seat)
        return not named.is_hybrid and board.phase in _PHASES_OF_A_MODEL

    async def think(self, action: ScheduledAction, room: Room) -> Command | None:
        match action.kind:
            case "bot_move":
                return await self._move(action, room)
            case "bot_reply":
                return await self._voice(action, room)
            case "model_line":
                return await self._speak(action, room)
        return await self._read(action, room)

    async def _move(self, action: ScheduledAction, room: Room) -> Command:
        seat, last = action.seat, pacing.last_moment(room)
        view = room.game()[1].state.view(seat)
        start, due = action.due - THINKS_AHEAD, action.due
        if view.phase == "quest":
            # A good seat has no choice of card, so a quick one would clear it. Every model is
            # asked, and its card is held for as long as any answer could have taken.
            held = round(self._pace * (self._timeout + _AFTER_THE_TIMEOUT))
            start, due = room.turn_opened_at, max(due, room.turn_opened_at + held)
        if last is not None:
            start, due = min(start, last - self._timeout), min(due, last)

        await sleep_until(start)
        experts = await think(action, room)
        assert isinstance(experts, BotMove)
        notes = room.models.seat(seat).notes
        name = f"move {view.turn}"
        call = await self._ask(name, room, seat, lambda ask: ask.move(view, notes), due, last)
        move, new_notes = call.answer or (experts.move, None)
        return ModelMove(view.turn, seat, move, new_notes, call.cause, id=experts.id)

    async def _speak(self, action: ScheduledAction, room: Room) -> Command:
        seat, kept = action.seat, room.models.seat(action.seat)
        view = room.game()[1].state.view(seat)
        name = f"line {view.turn} {kept.times_in(view.turn)}"

        def question(ask: Questions) -> Question[tuple[int, Spoken]]:
            return _with(len(view.history), ask.speech(view, kept.notes))

        await sleep_until(action.due - THINKS_AHEAD)
        call = await self._ask(name, room, seat, question, action.due)
        line = partial(ModelLine, view.turn, seat, id=f"{name} {seat}")
        if call.answer is None:
            said = await off_the_loop(partial(experts_answer, room, seat))
            return line(len(view.history), cause=call.cause, said=said)
        listened_to, spoken = call.answer
        return line(listened_to, spoken.text, spoken.notes)

    async def _voice(self, action: ScheduledAction, room: Room) -> Command | None:
        await sleep_until(action.due - THINKS_AHEAD)
        plain, cue = await think(action, room), pacing.floor(room)
        if not (isinstance(plain, BotReply) and cue):
            return None
        view = room.game()[1].state.view(action.seat)
        # The name leaves out what others have said since, or each of their lines would cost a call.
        lines = sum(isinstance(event, Talk) and event.seat == cue.seat for event in view.history)
        name = f"voice {view.turn} {lines} {cue.occasion} {cue.heard and cue.heard.seat}"

        def question(ask: Questions) -> Question[tuple[Said, str]]:
            return _with(plain.said, ask.wording(view, plain.said))

        call = await self._ask(name, room, action.seat, question, action.due)
        worded, text = call.answer or (None, "")
        return VoicedReply(plain.game, plain.at, plain.said, worded, text, call.cause, id=plain.id)

    async def _read(self, action: ScheduledAction, room: Room) -> Command:
        match, play = room.game()
        at, view = action.about, play.state.view(None)
        name = f"read {match.number} {at}"
        call = await self._ask(
            name, room, action.seat, lambda ask: ask.hearing(view, at), action.due
        )
        return ModelReading(match.number, at, call.answer or (), id=name)

    async def _ask(
        self,
        name: str,
        room: Room,
        seat: int,
        question: Callable[[Questions], Question[Answer]],
        due: int,
        last: int | None = None,
    ) -> Call[Answer]:
        """Return no sooner than `due`, and with or without an answer by the `last` moment."""
        match, play = room.game()
        bot = match.seats[seat].bot
        assert bot
        questions = Questions(self._prompts, [each.name for each in match.seats], LINES_TOLD_LIVE)
        prepare = partial(off_the_loop, partial(question, questions))
        call = await self._calls.once(
            f"{play.dealt.id} {seat} {name}", room.code, bot, prepare, last
        )
        if not call.is_ours:
            due = max(due, now()) + _HEAD_START
            due = due if last is None else min(due, last + _HEAD_START_BEFORE_A_DEADLINE)
        await sleep_until(due)
        return call


def _with(known: Known, question: Question[Answer]) -> Question[tuple[Known, Answer]]:
    """The same question, whose answer comes with something that was true when it was asked."""
    return Question(
        question.kind,
        question.messages,
        lambda reply: (known, question.read(reply)),
        question.complaint,
    )
