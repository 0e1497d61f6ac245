"""The routes for reviews, the coach and a room's record."""

import io
import re
from collections.abc import Callable
from functools import lru_cache

import msgspec
from aiohttp import web

from avalon.analysis.belief_timeline import coaching
from avalon.analysis.history import HistoryBuilder
from avalon.analysis.results import Spreadsheet
from avalon.analysis.review import review
from avalon.records.codec import encode
from avalon.rooms.refusal import RefusedError
from avalon.rooms.room import Room
from avalon.server.http.requests import address_of, answer, member_of, read_body
from avalon.server.http.room_record import NamedGame, RoomRecord
from avalon.server.http.uploads import MAX_UPLOAD_BYTES, pick_game
from avalon.server.service import SERVICE, Service
from avalon.server.work_queue import run_queued

_GAMES_AT_ONCE = 50

routes = web.RouteTableDef()


@routes.get("/api/reviews/{id}")
async def get_review(request: web.Request) -> web.Response:
    game = await _finished_game(request)
    made = await run_queued(_stored_review, game)
    return answer(msgspec.Raw(made))


@routes.get("/api/reviews/{id}/record")
async def get_record(request: web.Request) -> web.Response:
    return answer((await _finished_game(request)).record())


@routes.post("/api/reviews")
async def review_upload(request: web.Request) -> web.Response:
    request.app[SERVICE].limits.reviews.spend(address_of(request))
    number = request.query.get("game", "1")
    if not re.fullmatch(r"[1-9][0-9]{0,8}", number):
        raise RefusedError("invalid_request", cause="`game` must be a whole number, from 1")
    file = await read_body(request, MAX_UPLOAD_BYTES)
    return answer(msgspec.Raw(await run_queued(_uploaded_review, file, int(number))))


@routes.get("/api/rooms/{code}/coach")
async def get_coaching(request: web.Request) -> web.Response:
    caller = await member_of(request)
    room = caller.live.room
    if not room.settings.coach:
        raise RefusedError("coach_off")
    request.app[SERVICE].limits.reviews.spend(caller.allowance)
    view = room.game()[1].state.view(room.seat_of(caller.member))
    return answer(await run_queued(coaching, view))


@routes.get("/api/rooms/{code}/history")
async def get_history(request: web.Request) -> web.Response:
    builder = HistoryBuilder()
    record = await _read_own_room(request, lambda game: builder.add(game.result()))
    history = builder.history()
    history.people, history.merged = record.lines(), record.merges()
    return answer(history)


@routes.get("/api/rooms/{code}/history.csv")
async def get_spreadsheet(request: web.Request) -> web.Response:
    text = io.StringIO()
    spreadsheet = Spreadsheet(text)
    await _read_own_room(request, lambda game: spreadsheet.add(game.result()))
    return web.Response(text=text.getvalue(), content_type="text/csv")


@routes.get("/api/rooms/{code}/history.jsonl")
async def get_records(request: web.Request) -> web.Response:
    lines = io.BytesIO()
    await _read_own_room(request, lambda game: lines.write(encode(game.own_record()) + b"\n"))
    return web.Response(body=lines.getvalue(), content_type="application/jsonl")


async def _finished_game(request: web.Request) -> NamedGame:
    """Only a game that has ended is in the store under its id."""
    service = request.app[SERVICE]
    service.limits.reviews.spend(address_of(request))
    game_id = request.match_info["id"]
    found = await service.registry.store.game(game_id) if game_id.isalnum() else None
    if found is None:
        raise RefusedError("no_such_review")
    code, game = found
    room = await service.registry.read(code)
    if room.deleted_at is not None:
        raise RefusedError("no_such_review")
    return RoomRecord(room).game(game)


async def _read_own_room(request: web.Request, take: Callable[[NamedGame], object]) -> RoomRecord:
    caller = await member_of(request)
    service = request.app[SERVICE]
    service.limits.reviews.spend(caller.allowance)
    record = RoomRecord(caller.live.room)
    await read_games(service, caller.live.room, record, take)
    return record


async def read_games(
    service: Service, room: Room, record: RoomRecord, take: Callable[[NamedGame], object]
) -> None:
    """Hand over each of a room's games in turn, off the event loop."""
    last = 0
    while games := await service.registry.store.games(room.code, last, _GAMES_AT_ONCE):
        await run_queued(list, (take(record.game(game)) for game in games))
        last = games[-1].number


# A whole table opens the same review at once.
@lru_cache(maxsize=32)
def _stored_review(game: NamedGame) -> bytes:
    return encode(game.review())


def _uploaded_review(file: bytes, number: int) -> bytes:
    game, games = pick_game(file, number)
    return encode(msgspec.structs.replace(review(game), games=games))
