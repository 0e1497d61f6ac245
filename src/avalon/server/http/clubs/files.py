"""Importing a club's old spreadsheet, and exporting everything."""

import io
import secrets
from functools import partial

import msgspec
from aiohttp import web
from msgspec.structs import replace

from avalon.analysis.results import Spreadsheet
from avalon.analysis.sheets import DateOrder, Sheet, read_sheet
from avalon.clubs.club import Access, Club, Import
from avalon.clubs.results import Result, renamed
from avalon.clubs.views import club_view, result_view, span_of
from avalon.live.clock import now
from avalon.records import UnreadableFileError
from avalon.rooms.refusal import RefusedError
from avalon.server.http.clubs.bodies import ClubExport, SheetUpload
from avalon.server.http.clubs.visits import season_of, visit_of
from avalon.server.http.requests import answer, read_body
from avalon.server.service import SERVICE
from avalon.text.terminal import printable

# Our export of 20,000 games is about this large. deploy/nginx.conf has the body's limit too.
MAX_SHEET_BYTES = 20 << 20
_MAX_BODY_BYTES = 28 << 20
_UPLOAD_SECONDS = 120
_MAX_FILE_NAME = 80

routes = web.RouteTableDef()


@routes.post("/api/clubs/{club}/imports/preview")
async def preview_import(request: web.Request) -> web.Response:
    return await _import(request, is_preview=True)


@routes.post("/api/clubs/{club}/imports")
async def import_results(request: web.Request) -> web.Response:
    return await _import(request, is_preview=False)


@routes.get("/api/clubs/{club}/results.csv")
async def export_results(request: web.Request) -> web.Response:
    service = request.app[SERVICE]
    visit = await visit_of(request, Access.MEMBER)
    club, address = visit.club, visit.address
    span = span_of(club, season_of(request, club, default="all"))
    service.limits.club_files.spend(visit.allowance)
    async with service.clubs.export_turns.turn(address):
        results = await service.clubs.ladders.all_results(club.id, address, span)
        # A result that came meanwhile may name a player who is new.
        club, _ = await service.clubs.repository.load(club.id)
        sheet = await service.workers.for_room(address, club.id, partial(_csv, club, results))
    return web.Response(body=sheet, content_type="text/csv", charset="utf-8")


@routes.get("/api/clubs/{club}/export")
async def export_club(request: web.Request) -> web.Response:
    service = request.app[SERVICE]
    visit = await visit_of(request, Access.ADMIN)
    club, member = visit.club, visit.member
    service.limits.club_files.spend(visit.allowance)

    def export(results: list[Result]) -> bytes:
        view = replace(club_view(club, member, now()), invitation="", standings_key=None)
        listed = [result_view(club, result, member, now()) for result in results]
        return msgspec.json.encode(ClubExport(view, listed))

    async with service.clubs.export_turns.turn(visit.address):
        results = await service.clubs.ladders.all_results(club.id, visit.address)
        made = await service.workers.for_room(visit.address, club.id, partial(export, results))
    return answer(msgspec.Raw(made))


async def _import(request: web.Request, *, is_preview: bool) -> web.Response:
    service = request.app[SERVICE]
    visit = await visit_of(request, Access.ADMIN)
    club, address = visit.club, visit.address
    service.limits.club_files.spend(visit.allowance)
    service.limits.imported_games.check(address)
    with service.clubs.upload_from(address):
        body = await read_body(request, _MAX_BODY_BYTES, _UPLOAD_SECONDS)
        upload = await service.workers.for_room(address, club.id, partial(_upload, body))
        read = await service.workers.for_upload(
            address, partial(_read, upload.file, upload.date_order)
        )
        decode = partial(msgspec.json.decode, read, type=Sheet)
        sheet = await service.workers.for_room(address, club.id, decode)
        file_name = printable(upload.file_name[:_MAX_FILE_NAME])
        batch = Import(secrets.token_hex(8), file_name, visit.member.id, now(), games=0)
        report = await service.clubs.import_sheet(
            club.id, sheet, upload.matches, batch, address, is_preview=is_preview
        )
    service.limits.imported_games.charge(address, 0 if is_preview else report.games)
    return answer(report)


def _upload(body: bytes) -> SheetUpload:
    try:
        upload = msgspec.json.decode(body, type=SheetUpload)
    except (msgspec.MsgspecError, UnicodeError, RecursionError) as error:
        raise RefusedError("invalid_request", cause=str(error)[:200]) from None
    if len(upload.file) > MAX_SHEET_BYTES:
        raise RefusedError("too_large", limit=MAX_SHEET_BYTES)
    return upload


def _read(file: bytes, date_order: DateOrder | None) -> bytes:
    """It runs in the workers' process."""
    try:
        return msgspec.json.encode(read_sheet(file, date_order))
    except UnreadableFileError as error:
        facts = error.details | {"reason": error.code, "cause": error.message}
        raise RefusedError("unreadable_sheet", **facts) from None


def _csv(club: Club, results: list[Result]) -> bytes:
    text = io.StringIO()
    spreadsheet = Spreadsheet(text)
    for result in results:
        spreadsheet.add(renamed(result.game, lambda player: club.counted_as(player).name))
    return text.getvalue().encode()
