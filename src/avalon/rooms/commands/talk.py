"""Chat and set phrases."""

from avalon.engine import Phrase, Role, Said
from avalon.engine.talk import check_said
from avalon.rooms.commands.base import Command, Context, require_seat
from avalon.rooms.facts import Fact, LineAdded, Played
from avalon.rooms.play import Act
from avalon.rooms.refusal import RefusedError
from avalon.rooms.room import Line, Room
from avalon.rooms.text import clean_chat

# Phrases stay in the game's history for good, so each seat has only so many.
MAX_PHRASES = 100


class Chat(Command, frozen=True, tag="chat"):
    text: str

    def decide(self, room: Room, context: Context) -> list[Fact]:
        member = room.member(context.member)
        if member.screen:
            raise RefusedError("screen_cannot")
        line = Line(0, member.name, text=clean_chat(self.text))
        return [LineAdded(line, gallery=room.running and not room.is_playing(member.id))]


class Say(Command, frozen=True, tag="say"):
    phrase: Phrase
    seats: tuple[int, ...] = ()
    role: Role | None = None

    def decide(self, room: Room, context: Context) -> list[Fact]:
        seat = require_seat(room, context)
        _, play = room.game()
        said = Said(seat, self.phrase, tuple(sorted(self.seats)), self.role)
        check_said(play.state.board, said)
        if _has_said_enough(room, seat):
            raise RefusedError("too_many_phrases", limit=MAX_PHRASES)
        return saying(room, said)


def saying(room: Room, said: Said | None) -> list[Fact]:
    """A phrase goes into the game's history, and into the chat."""
    if said is None or _has_said_enough(room, said.seat):
        return []
    match, _ = room.game()
    names = tuple(match.seats[other].name for other in said.seats)
    line = Line(0, match.seats[said.seat].name, phrase=said.phrase, names=names, role=said.role)
    return [Played(Act(said.seat, said=said)), LineAdded(line)]


def _has_said_enough(room: Room, seat: int) -> bool:
    _, play = room.game()
    return sum(1 for act in play.acts if act.said and act.seat == seat) >= MAX_PHRASES
