"""Getting as much as possible out of a room whose stored data is damaged."""

from contextlib import suppress

import msgspec
from msgspec.structs import replace

from avalon.rooms import storage
from avalon.rooms.facts import after
from avalon.rooms.facts.game import Abandoned
from avalon.rooms.room import NOBODY, Person, Room

# No command uses up more than this many ids of members, motions, turns or lines of chat.
_MOST_IDS_IN_AN_ENTRY = 10


def with_readable_fields(room: Room, snapshot: bytes | None) -> Room:
    """The room, with each field replaced by the snapshot's if that field can be read."""
    fields: dict[str, msgspec.Raw] = {}
    with suppress(Exception):
        fields = msgspec.json.decode(snapshot or b"", type=dict[str, msgspec.Raw])
    for name, value in fields.items():
        with suppress(Exception):
            alone = storage.decode_room(msgspec.json.encode({name: value, "code": room.code}))
            room = replace(room, **{name: getattr(alone, name)})
    return room


def after_readable_facts(room: Room, entry: bytes, at: int) -> Room:
    """The room after those facts of a log's entry that can be read and still apply."""
    facts: list[msgspec.Raw] = []
    with suppress(Exception):
        facts = msgspec.json.decode(entry, type=list[msgspec.Raw])
    for fact in facts:
        with suppress(Exception):
            room = after(room, storage.decode_facts(msgspec.json.encode([fact])), int(at))
    return room


def made_consistent(room: Room, entries: int, games_finished: int) -> Room:
    """A room that can be played in again, from one that may have missed any of its facts.

    Its game and its open questions are dropped, because they may be wrong in ways that do not show.
    """
    room = _with_consistent_members(Abandoned().apply(room, 0))
    # The lost facts may have given out ids, which stored games and open pages still refer to.
    unused_id = entries * _MOST_IDS_IN_AN_ENTRY
    return replace(
        room,
        applicants=(),
        requests=(),
        gallery=(),
        aliases=(),
        last_member=max(room.last_member, unused_id),
        last_motion=max(room.last_motion, unused_id),
        last_turn=max(room.last_turn, unused_id),
        last_removed_line=max(room.last_removed_line, unused_id),
        games_dealt=max(room.games_dealt, games_finished) + 1,
        games_finished=games_finished,
    )


def _with_consistent_members(room: Room) -> Room:
    persons = [member.id for member in room.members if member.is_person]
    room = replace(
        room,
        host=room.host if room.has_member(room.host or 0) else next(iter(persons), None),
        keys=tuple(keys for keys in room.keys if keys.dormant or room.has_member(keys.member)),
        seating=tuple(member for member in room.seating if room.has_member(member)),
    )
    if room.owner is None and not room.people:
        # It is from database version 1, and its next command gives it people and an owner.
        return room
    forgotten = tuple(
        Person(member.id, member.name, member.screen)
        for member in room.members
        if not member.bot and room.person(member.id) is None
    )
    room = replace(room, people=room.people + forgotten)
    return room if room.person(room.owner) else replace(room, owner=NOBODY)
