"""Chat and set phrases."""

from avalon.engine import Phrase, Role, Said
from avalon.engine.talk import check_said
from avalon.rooms.commands.base import Command, Context, require_seat, require_voice
from avalon.rooms.facts import Fact
from avalon.rooms.facts.chat import LineAdded, LinesRemoved
from avalon.rooms.facts.game import Played
from avalon.rooms.play import Act
from avalon.rooms.refusal import RefusedError
from avalon.rooms.room import Line, Room
from avalon.rooms.text import clean_chat

# Phrases stay in the game's history for good, so each seat has only so many.
MAX_PHRASES = 100
_MOST_NOTICES = 20
_NOTICES_KEPT = 10


class Chat(Command, frozen=True, tag="chat"):
    text: str

    def decide(self, room: Room, context: Context) -> list[Fact]:
        member = room.member(context.member)
        if member.screen:
            raise RefusedError("screen_cannot")
        require_voice(room, context)
        line = Line(0, member.name, text=clean_chat(self.text), member=member.id)
        return [LineAdded(line, gallery=room.running and not room.is_playing(member.id))]


class Say(Command, frozen=True, tag="say"):
    phrase: Phrase
    seats: tuple[int, ...] = ()
    role: Role | None = None

    def decide(self, room: Room, context: Context) -> list[Fact]:
        seat = require_seat(room, context)
        require_voice(room, context)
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
    speaker = match.seats[said.seat]
    line = Line(
        0, speaker.name, phrase=said.phrase, names=names, role=said.role, member=speaker.member
    )
    return [Played(Act(said.seat, said=said)), LineAdded(line)]


def thinning_notices(room: Room) -> list[Fact]:
    """Old notices make way for new ones, so that they never push out what people have said."""
    notices = [line.id for line in room.chat if line.notice]
    if len(notices) <= _MOST_NOTICES:
        return []
    return [LinesRemoved(tuple(notices[:-_NOTICES_KEPT]))]


def _has_said_enough(room: Room, seat: int) -> bool:
    _, play = room.game()
    return sum(1 for act in play.acts if act.said and act.seat == seat) >= MAX_PHRASES
