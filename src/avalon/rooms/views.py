"""A room as its members see it: a part that is the same for all, and a part of one's own."""

import dataclasses
from typing import Any

from msgspec import Struct
from msgspec.structs import asdict

from avalon.engine import Board, Hand, View
from avalon.rooms.room import Line, Match, Member, Motion, Room
from avalon.rooms.settings import DeckPreview, Settings, preview


class SharedView(Struct, frozen=True):
    code: str
    host: int | None
    members: tuple[Member, ...]
    # The members with no live connection.
    away: tuple[int, ...]
    seating: tuple[int, ...]
    locked: bool
    settings: Settings
    deck: DeckPreview
    motion: Motion | None
    chat: tuple[Line, ...]
    match: Match | None
    # The seats whose quest cards are overdue. Before a long wait, nobody is named.
    late: tuple[int, ...]
    game: Board | None
    # The id of that game's review, once it has ended.
    review: str | None


class OwnView(Struct, frozen=True):
    you: int
    gallery: tuple[Line, ...]
    game: Hand | None


def shared_view(room: Room, away: tuple[int, ...], long_wait: bool) -> SharedView:
    state = room.play.state if room.play else None
    late: tuple[int, ...] = ()
    if state and long_wait:
        late = tuple(seat for seat in state.board.waiting if state.hands[seat].prompt)
    return SharedView(
        code=room.code,
        host=room.host,
        members=room.members,
        away=away,
        seating=room.seating,
        locked=room.locked,
        settings=room.settings,
        deck=preview(room.settings, len(room.seating)),
        motion=room.motion,
        chat=room.chat,
        match=room.match,
        late=late,
        game=_hiding_retractions(state.board, room.retracted) if state else None,
        review=room.play.dealt.id if room.play and not room.running else None,
    )


def _hiding_retractions(board: Board, retracted: tuple[int, ...]) -> Board:
    """A seat that takes back its vote still shows as having voted, until it holds the table up."""
    if not retracted:
        return board
    others = tuple(seat for seat in board.waiting if seat not in retracted)
    undecided = tuple(seat for seat in retracted if seat in board.waiting)
    return dataclasses.replace(board, waiting=others or undecided[:1])


def own_view(room: Room, member_id: int) -> OwnView:
    seat = room.seat_of(member_id)
    hand = room.play.state.hand(seat) if room.play else None
    gallery = room.gallery if room.gallery and _hears_gallery(room, member_id) else ()
    return OwnView(member_id, gallery, hand)


def own_view_basis(room: Room) -> object:
    """All that decides who may have a view, and what is in their own part beside their hand."""
    return room.keys, room.members, room.gallery, room.running, room.match and room.match.seats


def _hears_gallery(room: Room, member_id: int) -> bool:
    # Players can read a shared screen, and whatever is on a device that they share.
    member = room.member(member_id)
    if not room.running:
        return True
    return not (member.screen or room.is_playing(member_id) or room.is_playing(member.carrier or 0))


def whole_view(shared: SharedView, own: OwnView) -> dict[str, Any]:
    game = View.of(shared.game, own.game) if shared.game and own.game else None
    return asdict(shared) | asdict(own) | {"game": game}
