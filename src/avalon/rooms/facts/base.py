"""What a room's log holds. A fact has been decided already: applying it checks no room rule."""

from msgspec import Struct

from avalon.rooms.room import Room


class Fact(Struct, frozen=True, omit_defaults=True):
    """Each kind of fact is stored under its `tag`, which must never change."""

    def apply(self, room: Room, at: int) -> Room:
        raise NotImplementedError


def after(room: Room, facts: list[Fact], at: int) -> Room:
    for fact in facts:
        room = fact.apply(room, at)
    return room
