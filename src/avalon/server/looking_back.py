"""The routes for reviews, the coach and a room's record. Their work is done off the event loop."""

import asyncio
import io
import re
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import lru_cache
from typing import Any, TypeVar

import msgspec
from aiohttp import web

from avalon.analysis.eyes import coaching
from avalon.analysis.history import Chronicle
from avalon.analysis.results import GameResult, Spreadsheet, result_of
from avalon.analysis.review import review
from avalon.codec import encode
from avalon.records import read_game
from avalon.rooms.refusal import RefusedError
from avalon.rooms.storage import decode_finished_game
from avalon.server.api import address_of, answer, caller_of, read_body
from avalon.server.service import SERVICE
from avalon.server.uploads import MAX_UPLOAD_BYTES, pick_game
from avalon.store import PastGame

_MAX_WAITING = 32
_GAMES_AT_ONCE = 50

Result = TypeVar("Result")

routes = web.RouteTableDef()

# One thread, and not the bots': no amount of reviewing can hold up a game.
_analyst = ThreadPoolExecutor(max_workers=1, thread_name_prefix="analysis")
_waiting: set[asyncio.Future[Any]] = set()


@routes.get("/api/reviews/{id}")
async def get_review(request: web.Request) -> web.Response:
    facts = await _finished_game(request)
    return answer(msgspec.Raw(await _analyse(_stored_review, facts)))


@routes.get("/api/reviews/{id}/record")
async def get_record(request: web.Request) -> web.Response:
    return answer(decode_finished_game(await _finished_game(request)).record)


@routes.post("/api/reviews")
async def review_upload(request: web.Request) -> web.Response:
    request.app[SERVICE].limits.reviews.spend(address_of(request))
    number = request.query.get("game", "1")
    if not re.fullmatch(r"[1-9][0-9]{0,8}", number):
        raise RefusedError("invalid_request", cause="`game` must be a whole number, from 1")
    file = await read_body(request, MAX_UPLOAD_BYTES)
    return answer(msgspec.Raw(await _analyse(_uploaded_review, file, int(number))))


@routes.get("/api/rooms/{code}/coach")
async def get_coaching(request: web.Request) -> web.Response:
    caller = await caller_of(request)
    room = caller.live.room
    if not room.settings.coach:
        raise RefusedError("coach_off")
    request.app[SERVICE].limits.reviews.spend(caller.token_hash)
    view = room.game()[1].state.view(room.seat_of(caller.member))
    return answer(await _analyse(coaching, view))


@routes.get("/api/rooms/{code}/history")
async def get_history(request: web.Request) -> web.Response:
    chronicle = Chronicle()
    await _for_each_game(request, lambda game: chronicle.add(_result(game)))
    return answer(chronicle.history())


@routes.get("/api/rooms/{code}/history.csv")
async def get_spreadsheet(request: web.Request) -> web.Response:
    text = io.StringIO()
    spreadsheet = Spreadsheet(text)
    await _for_each_game(request, lambda game: spreadsheet.add(_result(game)))
    return web.Response(text=text.getvalue(), content_type="text/csv")


@routes.get("/api/rooms/{code}/history.jsonl")
async def get_records(request: web.Request) -> web.Response:
    lines = io.BytesIO()

    def write(game: PastGame) -> None:
        lines.write(encode(decode_finished_game(game.facts).record) + b"\n")

    await _for_each_game(request, write)
    return web.Response(body=lines.getvalue(), content_type="application/jsonl")


async def _finished_game(request: web.Request) -> bytes:
    """Only a game that has ended is in the store under its id."""
    service = request.app[SERVICE]
    service.limits.reviews.spend(address_of(request))
    game_id = request.match_info["id"]
    facts = await service.hub.store.game(game_id) if game_id.isalnum() else None
    if facts is None:
        raise RefusedError("no_such_review")
    return facts


async def _for_each_game(request: web.Request, take: Callable[[PastGame], None]) -> None:
    caller = await caller_of(request)
    service = request.app[SERVICE]
    service.limits.reviews.spend(caller.token_hash)
    last = 0
    while games := await service.hub.store.games(caller.live.room.code, last, _GAMES_AT_ONCE):
        await _analyse(list, map(take, games))
        last = games[-1].number


async def _analyse(work: Callable[..., Result], *arguments: Any) -> Result:
    if len(_waiting) >= _MAX_WAITING:
        raise RefusedError("server_full")
    job = asyncio.get_running_loop().run_in_executor(_analyst, work, *arguments)
    _waiting.add(job)
    job.add_done_callback(_waiting.discard)
    return await job


# A whole table opens the same review at once.
@lru_cache(maxsize=32)
def _stored_review(facts: bytes) -> bytes:
    finished = decode_finished_game(facts)
    return encode(review(read_game(finished.record), [seat.bot for seat in finished.seats]))


def _uploaded_review(file: bytes, number: int) -> bytes:
    game, games = pick_game(file, number)
    return encode(msgspec.structs.replace(review(game), games=games))


def _result(game: PastGame) -> GameResult:
    finished = decode_finished_game(game.facts)
    names = [seat.name for seat in finished.seats]
    result = result_of(names, finished.board, [seat.bot is not None for seat in finished.seats])
    assert result
    return msgspec.structs.replace(result, id=game.id, ended_at=game.ended_at)
