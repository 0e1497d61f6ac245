"""Rooms, facts and finished games as the bytes that a store keeps."""

import dataclasses
from collections.abc import Callable
from functools import reduce
from operator import or_
from typing import Any

import msgspec

from avalon.engine import Board, Hand, Typed
from avalon.engine.deal import Deal
from avalon.records import codec
from avalon.records.moments import MoveMoments, move_moments
from avalon.records.record import Fallback, record_json
from avalon.rooms.facts import Fact
from avalon.rooms.play import Play, StoredPlay
from avalon.rooms.room import Room, Seat, Stint


class FinishedGame(msgspec.Struct, frozen=True):
    """A record, with what came of it, so that a later fix to the rules cannot rewrite history."""

    seats: tuple[Seat, ...]
    record: dict[str, Any]
    board: Board
    # Who played each seat when. Database version 1 kept only who held it at the end.
    stints: tuple[Stint, ...] = ()
    # The words of the typed lines, in order. They are kept out of the record and the board, so
    # that nothing which is made public can hold them by mistake.
    texts: tuple[str, ...] = ()
    # What each seat knew, so that a review needs no replay. Database version 1 did not keep it.
    hands: tuple[Hand, ...] = ()
    deal: Deal | None = None
    # When each seat's moves were made. It is kept only if a seat changed hands.
    move_moments: MoveMoments = ()
    # The moves and lines that the expert made for language models.
    fallbacks: tuple[Fallback, ...] = ()


def _encode_play(play: Play) -> StoredPlay:
    return play.stored()


def _decode(kind: type, fields: Any) -> Any:
    if kind is Play:
        return Play.restore(codec.convert(fields, StoredPlay))
    return codec.decode_kind(kind, fields)


encode_room = msgspec.json.Encoder(enc_hook=_encode_play).encode
decode_room = msgspec.json.Decoder(Room, dec_hook=_decode).decode
encode_facts = codec.encode
_AnyFact: Any = reduce(or_, Fact.__subclasses__())
decode_facts: Callable[[bytes], list[Fact]] = msgspec.json.Decoder(
    list[_AnyFact], dec_hook=_decode
).decode
decode_finished_game = msgspec.json.Decoder(FinishedGame, dec_hook=_decode).decode


def encode_finished_game(room: Room) -> bytes:
    assert room.match and room.play
    dealt = room.play.dealt
    names = [seat.name for seat in room.match.seats]
    played = [(act.seat, act.made) for act in room.play.acts]
    board = room.play.state.board
    history = tuple(
        Typed(event.seat, "", event.heard) if isinstance(event, Typed) else event
        for event in board.history
    )
    has_changed_hands = len(room.stints) > len(names)
    finished = FinishedGame(
        seats=room.match.seats,
        record=record_json(names, dealt.deal, dealt.options, played, texts=False),
        board=dataclasses.replace(board, history=history),
        stints=room.stints,
        texts=tuple(event.text for event in board.history if isinstance(event, Typed)),
        hands=room.play.state.hands,
        deal=dealt.deal,
        fallbacks=room.models.fallbacks,
        move_moments=move_moments(dealt.deal, dealt.options, played) if has_changed_hands else (),
    )
    return codec.encode(finished)
