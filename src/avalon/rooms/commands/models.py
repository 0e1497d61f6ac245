"""What language models do at a live table. Only the server sends these.

The scheduler repeats a refused command for as long as its action is pending. So these refuse
nothing but lateness, and whatever else is wrong with a model's answer is dropped.
"""

from contextlib import suppress
from typing import Literal

from avalon.bots.models import voiced
from avalon.engine import AvalonError, Heard, Said, Typed
from avalon.engine.talk import amended, check_typed
from avalon.records.record import Fallback, FallbackCause
from avalon.rooms.commands.base import Command, Context
from avalon.rooms.commands.moves import BotMove
from avalon.rooms.commands.talk import BotReply, as_heard, saying
from avalon.rooms.facts import Fact
from avalon.rooms.facts.chat import HeardSet
from avalon.rooms.facts.models import FellBack, LineRead, ModelAsked, NotesSet
from avalon.rooms.refusal import RefusedError
from avalon.rooms.room import Room
from avalon.rooms.text import MAX_CHAT, clean_chat


class ModelMove(BotMove, frozen=True):
    """With a `cause`, the move is the expert's."""

    notes: str | None = None
    cause: FallbackCause | None = None

    def decide(self, room: Room, context: Context) -> list[Fact]:
        played = super().decide(room, context)
        fallback = _fallback(room, self.seat, self.cause, "move")
        return [*_notes(self.seat, self.notes), *fallback, *played]


class ModelLine(Command, frozen=True):
    """A model says `text`, or nothing. With a `cause`, the expert says `said`, or nothing."""

    turn: int
    seat: int
    listened_to: int
    text: str = ""
    notes: str | None = None
    cause: FallbackCause | None = None
    said: Said | None = None

    def decide(self, room: Room, context: Context) -> list[Fact]:
        match, play = room.game()
        board = play.state.board
        if board.turn != self.turn or not match.seats[self.seat].bot:
            raise RefusedError("too_late")
        facts: list[Fact] = [ModelAsked(self.seat, self.listened_to)]
        facts += _notes(self.seat, self.notes)
        facts += _fallback(room, self.seat, self.cause, "line")
        if text := _as_chat(self.text):
            return facts + saying(room, as_heard(room, self.seat, text))
        return facts + saying(room, self.said) if self.said else facts


class VoicedReply(BotReply, frozen=True):
    """A hybrid says the phrase that was `worded`, in its model's `text`, or else plain `said`."""

    worded: Said | None = None
    text: str = ""
    cause: FallbackCause | None = None

    def decide(self, room: Room, context: Context) -> list[Fact]:
        plain = super().decide(room, context)
        if self.worded and (text := _as_chat(self.text)):
            line = voiced(self.worded, text)
            with suppress(AvalonError):
                check_typed(room.game()[1].state.board, line)
                return saying(room, line)
        return [*_fallback(room, self.said.seat, self.cause or "invalid", "line"), *plain]


class ModelReading(Command, frozen=True):
    """What a hybrid's model heard in a person's line. Its speaker sees it, and can correct it."""

    game: int
    at: int
    heard: tuple[Heard, ...]

    def decide(self, room: Room, context: Context) -> list[Fact]:
        match, play = room.game()
        if match.number != self.game or self.at < room.models.read_to:
            raise RefusedError("too_late")
        line = play.state.board.history[self.at]
        if self.heard and isinstance(line, Typed) and not line.heard:
            with suppress(AvalonError):
                amended(play.state.board, self.at, heard=self.heard)
                return [LineRead(self.at), HeardSet(self.at, self.heard)]
        return [LineRead(self.at)]


def _notes(seat: int, notes: str | None) -> list[Fact]:
    return [] if notes is None else [NotesSet(seat, notes)]


def _fallback(
    room: Room, seat: int, cause: FallbackCause | None, what: Literal["move", "line"]
) -> list[Fact]:
    moment = len(room.game()[1].state.board.history)
    return [FellBack(Fallback(seat, moment, cause, what))] if cause else []


def _as_chat(text: str) -> str:
    """Cleaned as a person's line is. It is empty if nothing is left."""
    try:
        return clean_chat(text[:MAX_CHAT])
    except RefusedError:
        return ""
