"""A room's stored games as its record has them today: under today's names, and void or not."""

from datetime import timedelta
from typing import Any, NamedTuple

from msgspec.structs import replace

from avalon.analysis.history import Merged, RecordLine
from avalon.analysis.results import EPOCH, GameResult, result_of
from avalon.analysis.review import Review, review, review_of_views
from avalon.engine.state import State
from avalon.live import logs
from avalon.records import read_game
from avalon.records.record import Origin, Shift, origin_json
from avalon.rooms.record_names import RecordNames
from avalon.rooms.room import Room, Stint
from avalon.rooms.storage import FinishedGame, decode_finished_game
from avalon.store import PastGame


class NamedGame(NamedTuple):
    stored: FinishedGame
    # By seat: who was dealt it, and the bot that made all its moves, if one did.
    players: list[str]
    bots: list[str | None]
    origin: Origin
    result: GameResult
    # The seats whose typed words are withheld: their player was banned, or deleted their profile.
    silenced: frozenset[int]

    def __hash__(self) -> int:
        return hash(self.origin)

    def record(self) -> dict[str, Any]:
        return self.stored.record | {"players": self.players} | origin_json(self.origin)

    def own_record(self) -> dict[str, Any]:
        """The group's own copy, which unlike the public one has the words that were typed."""
        record, texts = self.record(), iter(self.stored.texts)
        talk = []
        for line in record.get("talk", ()):
            text = next(texts) if "text" in line else ""
            is_shown = text and line["seat"] not in self.silenced
            talk.append(line | {"text": text} if is_shown else line)
        return record | {"talk": talk} if talk else record

    def review(self) -> Review:
        stored = self.stored
        if stored.deal is None:
            return review(read_game(self.record()), self.bots)
        state = State(stored.deal, stored.board, stored.hands)
        views = [state.view(seat) for seat in range(len(self.players))]
        return review_of_views(
            self.players,
            stored.deal,
            state.view(None),
            views,
            self.origin,
            self.bots,
            stored.move_moments,
        )


class RoomRecord:
    def __init__(self, room: Room) -> None:
        self._room = room
        self.names = RecordNames(room)
        erased = {person.id for person in room.people if person.erased}
        self._silenced = erased | {ban.member for ban in room.bans}

    def game(self, past: PastGame) -> NamedGame | None:
        """None if its stored data is damaged."""
        try:
            return self._read(past)
        except Exception as error:
            logs.failure("game_damaged", error, room=self._room.code, game=past.number)
            return None

    def _read(self, past: PastGame) -> NamedGame:
        stored = decode_finished_game(past.facts)
        players, bots, bot_seats, shifts = [], [], [], []
        for index, seat in enumerate(stored.seats):
            stints = [stint for stint in stored.stints if stint.seat == index]
            stints = stints or [Stint(index, seat.name, seat.member, seat.bot)]
            players.append(self._name(stints[0], stints[0]))
            # In database version 1, a seat with no member is one that a person left.
            is_bots_alone = len(stints) == 1 and seat.member is not None
            bots.append(stints[0].bot if is_bots_alone else None)
            bot_seats += [index] if stints[0].bot else []
            shifts += self._shifts(stints, stored) if len(stints) > 1 else []
        origin = Origin(
            id=past.id,
            ended_at=EPOCH + timedelta(milliseconds=past.ended_at),
            bot_seats=tuple(bot_seats),
            shifts=tuple(shifts),
            fallbacks=stored.fallbacks,
            void=past.number in self._room.voided,
        )
        result = result_of(players, stored.board, origin)
        if result is None or not len(players) == len(result.roles) == len(result.sides):
            raise ValueError("It has no ending, or not one for these seats.")
        typed = sum("text" in line for line in stored.record.get("talk", ()))
        if not stored.record["moves"] or typed != len(stored.texts):
            raise ValueError("Its record is not whole.")
        silenced = frozenset(
            stint.seat for stint in stored.stints if stint.member in self._silenced
        )
        return NamedGame(
            stored, players, bots, origin, replace(result, number=past.number), silenced
        )

    def lines(self) -> list[RecordLine]:
        """Call it after the games have been read, since some names come from them alone."""
        return [RecordLine(name, identity) for identity, name in self.names.names.items()]

    def merges(self) -> list[Merged]:
        return [
            Merged(person.id, person.name, self.names.name(person.id, person.name))
            for person in self._room.people
            if person.merged_into is not None
        ]

    def _shifts(self, stints: list[Stint], stored: FinishedGame) -> list[Shift]:
        seat = stints[0].seat
        made = sum(move["seat"] == seat for move in stored.record["moves"])
        ends = [*(stint.first_move for stint in stints[1:]), made]
        return [
            Shift(seat, self._name(stint, stints[0]), bool(stint.bot), end - stint.first_move)
            for stint, end in zip(stints, ends, strict=True)
        ]

    def _name(self, stint: Stint, dealt: Stint) -> str:
        is_a_bots_seat = dealt.bot and stint.member == dealt.member
        if is_a_bots_seat and self._room.person(stint.member) is None:
            return stint.name
        return self.names.name(stint.member, stint.name)
