"""A player's report of another, with a copy of what was typed around them."""

from typing import Literal

from msgspec import Struct

from avalon.rooms.access import profile_behind
from avalon.rooms.refusal import RefusedError
from avalon.rooms.room import Line, Room

Complaint = Literal["abuse", "spam", "cheating", "spoiling", "name"]

MOST_LINES = 40


class QuotedLine(Struct, frozen=True):
    name: str
    text: str
    # Whether the reported person typed it, and whether that was in the onlookers' chat.
    is_theirs: bool
    in_gallery: bool


class Evidence(Struct, frozen=True):
    """It is a copy, so neither a later ban nor deleting the room takes anything out of it."""

    room: str
    # What the reported person went by there.
    name: str
    complaint: Complaint
    note: str
    lines: tuple[QuotedLine, ...]
    # If an anonymous game was running: the id of its first alias, which no other game has, and
    # the profiles that were in the room.
    first_alias: int | None = None
    present: tuple[str, ...] = ()


def evidence_against(
    room: Room, shown_id: int, complaint: Complaint, note: str
) -> tuple[str | None, Evidence]:
    """The profile behind a member's or an alias's id, if there is one, and what they typed."""
    alias = next((each for each in room.aliases if each.id == shown_id), None)
    person = room.person(alias.member if alias else shown_id)
    if person is None:
        raise RefusedError("not_a_person" if room.has_member(shown_id) else "no_such_member")
    lines = _around(room.chat, shown_id, False) + _around(room.gallery, shown_id, True)
    present = {keys.profile for keys in room.keys if keys.profile and room.aliases}
    evidence = Evidence(
        room=room.code,
        name=(alias or person).name,
        complaint=complaint,
        note=note,
        lines=tuple(lines[-MOST_LINES:]),
        first_alias=room.aliases[0].id if room.aliases else None,
        present=tuple(sorted(present)),
    )
    return profile_behind(room, person.id), evidence


def _around(chat: tuple[Line, ...], member_id: int, in_gallery: bool) -> list[QuotedLine]:
    """Their typed lines, each with the one before it and the one after."""
    typed = [line for line in chat if line.text]
    return [
        QuotedLine(line.name, line.text or "", line.member == member_id, in_gallery)
        for index, line in enumerate(typed)
        if any(near.member == member_id for near in typed[max(index - 1, 0) : index + 2])
    ]
