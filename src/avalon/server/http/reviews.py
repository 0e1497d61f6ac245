"""The routes for reviews, the coach and a room's record."""

import io
import re
from collections.abc import Callable
from functools import partial

import msgspec
from aiohttp import web

from avalon.analysis.belief_timeline import coaching
from avalon.analysis.history import HistoryBuilder
from avalon.analysis.results import Spreadsheet
from avalon.analysis.review import review
from avalon.engine import InvalidSetupError
from avalon.engine.table import MIN_PLAYERS
from avalon.records import RecordError
from avalon.records.codec import encode
from avalon.rooms.refusal import RefusedError
from avalon.rooms.room import Room
from avalon.server.http.requests import address_of, answer, member_of, read_body
from avalon.server.http.room_record import NamedGame, RoomRecord
from avalon.server.http.uploads import MAX_UPLOAD_BYTES, pick_game
from avalon.server.service import SERVICE, Service
from avalon.store import PastGame

# On an export that lacks some games: how many.
DAMAGED_HEADER = "Avalon-Damaged-Games"

_GAMES_AT_ONCE = 50

routes = web.RouteTableDef()


@routes.get("/api/reviews/{id}")
async def get_review(request: web.Request) -> web.Response:
    game = await _finished_game(request)
    work = partial(_stored_review, game)
    made = await request.app[SERVICE].workers.for_review(address_of(request), game, work)
    return answer(msgspec.Raw(made))


@routes.get("/api/reviews/{id}/record")
async def get_record(request: web.Request) -> web.Response:
    return answer((await _finished_game(request)).record())


@routes.post("/api/reviews")
async def review_upload(request: web.Request) -> web.Response:
    service, address = request.app[SERVICE], address_of(request)
    service.limits.uploads.spend(address)
    number = request.query.get("game", "1")
    if not re.fullmatch(r"[1-9][0-9]{0,8}", number):
        raise RefusedError("invalid_request", cause="`game` must be a whole number, from 1")
    file = await read_body(request, MAX_UPLOAD_BYTES)
    made = await service.workers.for_upload(address, partial(_uploaded_review, file, int(number)))
    return answer(msgspec.Raw(made))


@routes.get("/api/rooms/{code}/coach")
async def get_coaching(request: web.Request) -> web.Response:
    caller = await member_of(request)
    room = caller.live.room
    if not room.settings.coach:
        raise RefusedError("coach_off")
    service = request.app[SERVICE]
    service.limits.reviews.spend(caller.allowance)
    view = room.game()[1].state.view(room.seat_of(caller.member))
    return answer(
        await service.workers.for_room(caller.address, room.code, partial(coaching, view))
    )


@routes.get("/api/rooms/{code}/balance")
async def get_balance(request: web.Request) -> web.Response:
    room = (await member_of(request)).live.room
    try:
        setup = room.settings.setup(max(len(room.seating), MIN_PLAYERS))
    except InvalidSetupError as error:
        raise RefusedError(error.code, **error.details) from None
    return answer(request.app[SERVICE].balances.so_far(room.code, setup))


@routes.get("/api/rooms/{code}/history")
async def get_history(request: web.Request) -> web.Response:
    builder = HistoryBuilder()
    record, damaged = await _read_own_room(request, lambda game: builder.add(game.result))
    history = builder.history()
    history.people, history.merged, history.damaged = record.lines(), record.merges(), damaged
    return answer(history)


@routes.get("/api/rooms/{code}/history.csv")
async def get_spreadsheet(request: web.Request) -> web.Response:
    text = io.StringIO()
    spreadsheet = Spreadsheet(text)
    _, damaged = await _read_own_room(request, lambda game: spreadsheet.add(game.result))
    return _export(web.Response(text=text.getvalue(), content_type="text/csv"), damaged)


@routes.get("/api/rooms/{code}/history.jsonl")
async def get_records(request: web.Request) -> web.Response:
    lines = io.BytesIO()
    _, damaged = await _read_own_room(
        request, lambda game: lines.write(encode(game.own_record()) + b"\n")
    )
    return _export(web.Response(body=lines.getvalue(), content_type="application/jsonl"), damaged)


def _export(response: web.Response, damaged: list[int]) -> web.Response:
    if damaged:
        response.headers[DAMAGED_HEADER] = str(len(damaged))
    return response


async def _finished_game(request: web.Request) -> NamedGame:
    """Only a game that has ended is in the store under its id."""
    service = request.app[SERVICE]
    service.limits.reviews.spend(address_of(request))
    game_id = request.match_info["id"]
    found = await service.registry.store.game(game_id) if game_id.isalnum() else None
    if found is None:
        raise RefusedError("no_such_review")
    code, past = found
    room = await service.registry.read(code)
    if room.deleted_at is not None:
        raise RefusedError("no_such_review")
    game = RoomRecord(room).game(past)
    if game is None:
        raise RefusedError("game_damaged")
    return game


async def _read_own_room(
    request: web.Request, take: Callable[[NamedGame], object]
) -> tuple[RoomRecord, list[int]]:
    caller = await member_of(request, if_damaged=True)
    service, room = request.app[SERVICE], caller.live.room
    service.limits.reviews.spend(caller.allowance)
    record = RoomRecord(room)
    return record, await read_games(service, caller.address, room, record, take)


async def read_games(
    service: Service,
    address: str,
    room: Room,
    record: RoomRecord,
    take: Callable[[NamedGame], object],
) -> list[int]:
    """Pass each of a room's games to `take`, in order and off the event loop.

    Returns the numbers of the games that were left out because they are damaged or missing.
    """
    taken: set[int] = set()

    def take_readable(games: list[PastGame]) -> None:
        for past in games:
            if game := record.game(past):
                take(game)
                taken.add(past.number)

    last = 0
    while games := await service.registry.store.games(room.code, last, _GAMES_AT_ONCE):
        await service.workers.for_room(address, room.code, partial(take_readable, games))
        last = games[-1].number
    return sorted(set(range(1, room.games_finished + 1)) - taken)


def _stored_review(game: NamedGame) -> bytes:
    try:
        return encode(game.review())
    except RecordError:
        raise RefusedError("game_damaged") from None


def _uploaded_review(file: bytes, number: int) -> bytes:
    game, games = pick_game(file, number)
    return encode(msgspec.structs.replace(review(game), games=games))
