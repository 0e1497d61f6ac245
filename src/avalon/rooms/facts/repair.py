"""The fact with which a damaged room's log starts afresh."""

from avalon.rooms.facts.base import Fact
from avalon.rooms.room import Room


class Repaired(Fact, frozen=True, tag="repaired"):
    """It holds the whole salvaged room, so that every node gets the same one whatever it had."""

    room: Room

    def apply(self, room: Room, at: int) -> Room:
        return self.room
