"""Rooms, facts and finished games as the bytes that a store keeps."""

from typing import Any

import msgspec

from avalon import codec
from avalon.engine import Board
from avalon.records.record import record_json
from avalon.rooms.facts import Fact
from avalon.rooms.play import Play, StoredPlay
from avalon.rooms.room import Room, Seat


class FinishedGame(msgspec.Struct, frozen=True):
    """A record, with what came of it, so that a later fix to the rules cannot rewrite history."""

    seats: tuple[Seat, ...]
    record: dict[str, Any]
    board: Board


def _encode_play(play: Play) -> StoredPlay:
    return play.stored()


def _decode(kind: type, fields: Any) -> Any:
    if kind is Play:
        return Play.restore(codec.convert(fields, StoredPlay))
    return codec.decode_kind(kind, fields)


encode_room = msgspec.json.Encoder(enc_hook=_encode_play).encode
decode_room = msgspec.json.Decoder(Room, dec_hook=_decode).decode
encode_facts = codec.encode
decode_facts = msgspec.json.Decoder(list[Fact], dec_hook=_decode).decode
decode_finished_game = msgspec.json.Decoder(FinishedGame, dec_hook=_decode).decode


def encode_finished_game(room: Room) -> bytes:
    assert room.match and room.play
    dealt = room.play.dealt
    names = [seat.name for seat in room.match.seats]
    played = [(act.seat, made) for act in room.play.acts if (made := act.move or act.said)]
    record = record_json(names, dealt.deal, dealt.options, played)
    return codec.encode(FinishedGame(room.match.seats, record, room.play.state.board))
