"""Facts about what has been said in the room."""

from msgspec.structs import replace

from avalon.engine import Heard
from avalon.rooms.facts.base import Fact
from avalon.rooms.room import Line, Room

# Chat is cut back in blocks, so that a new line is nearly always just an addition.
_MOST_LINES = 150
_LINES_KEPT = 100


class LineAdded(Fact, frozen=True, tag="line_added"):
    line: Line
    gallery: bool = False

    def apply(self, room: Room, at: int) -> Room:
        lines = room.gallery if self.gallery else room.chat
        last_id = max(lines[-1].id if lines else 0, 0 if self.gallery else room.last_removed_line)
        line = replace(self.line, id=last_id + 1)
        lines = (*(lines[-_LINES_KEPT:] if len(lines) >= _MOST_LINES else lines), line)
        return replace(room, gallery=lines) if self.gallery else replace(room, chat=lines)


class LinesRemoved(Fact, frozen=True, tag="lines_removed"):
    """The ids of lines to take out of the chat, and out of the onlookers' chat."""

    chat: tuple[int, ...] = ()
    gallery: tuple[int, ...] = ()

    def apply(self, room: Room, at: int) -> Room:
        return replace(
            room,
            chat=tuple(line for line in room.chat if line.id not in self.chat),
            gallery=tuple(line for line in room.gallery if line.id not in self.gallery),
            last_removed_line=max((room.last_removed_line, *self.chat)),
        )


class HeardSet(Fact, frozen=True, tag="heard_set"):
    """A player has corrected how the typed line at this index of the history was understood."""

    index: int
    heard: tuple[Heard, ...]

    def apply(self, room: Room, at: int) -> Room:
        assert room.match and room.play
        place = (room.match.number, self.index)
        chat = tuple(
            replace(line, heard=self.heard) if (line.game, line.at) == place else line
            for line in room.chat
        )
        play = room.play.corrected(self.index, self.heard)
        return replace(room, chat=chat, play=play, last_said_at=at)


class TextsWithheld(Fact, frozen=True, tag="texts_withheld"):
    """The words of the typed lines at these indexes of the history go. What was heard stays."""

    indexes: tuple[int, ...]

    def apply(self, room: Room, at: int) -> Room:
        assert room.play
        return replace(room, play=room.play.without_texts(set(self.indexes)))


class AfterwordsSaid(Fact, frozen=True, tag="afterwords_said"):
    def apply(self, room: Room, at: int) -> Room:
        return replace(room, afterwords_from=None)
