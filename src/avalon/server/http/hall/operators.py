"""The routes of the operator's page: reports, mutes and bans."""

from contextlib import suppress

from aiohttp import web

from avalon.live import logs
from avalon.live.clock import now
from avalon.rooms.refusal import RefusedError
from avalon.rooms.reports import Evidence
from avalon.server.access.tokens import hashed
from avalon.server.hall.reports import impose, read_reports, read_sanctions
from avalon.server.http.bodies import Done
from avalon.server.http.hall.bodies import NewSanction, OperatorLink, Reports
from avalon.server.http.hall.requests import hall_of, id_in_path, operator_of, player_of
from avalon.server.http.requests import address_of, answer, parsed_body
from avalon.server.service import SERVICE, Service

routes = web.RouteTableDef()


@routes.post("/api/hall/operators")
async def become_operator(request: web.Request) -> web.Response:
    service, profile = request.app[SERVICE], await player_of(request)
    link = (await parsed_body(request, OperatorLink)).link
    if await service.profiles.store.use_link("operator", hashed(link), now()) is None:
        service.limits.wrong_guesses.spend(address_of(request))
        raise RefusedError("link_used")
    await service.hall.moderation.add_operator(profile.id)
    logs.info("operator_added")
    return answer(Done())


@routes.get("/api/hall/reports")
async def get_reports(request: web.Request) -> web.Response:
    operator, store = await operator_of(request), hall_of(request).moderation
    reports = [
        report
        for report, evidence in await read_reports(store, closed="closed" in request.query)
        if not await _would_unmask(request.app[SERVICE], evidence, operator.id)
    ]
    return answer(Reports(reports, await store.count_open_reports(), await read_sanctions(store)))


@routes.delete("/api/hall/reports/{report}")
async def close_report(request: web.Request) -> web.Response:
    await operator_of(request)
    if not await hall_of(request).moderation.close_report(id_in_path(request, "report"), now()):
        raise RefusedError("no_such_report")
    return answer(Done())


@routes.put("/api/hall/sanctions/{player}")
async def sanction_player(request: web.Request) -> web.Response:
    await operator_of(request)
    hall, body = hall_of(request), await parsed_body(request, NewSanction)
    await impose(hall.moderation, id_in_path(request, "player"), body.kind, body.days)
    await hall.enforce_bans()
    return answer(Done())


@routes.delete("/api/hall/sanctions/{player}")
async def pardon_player(request: web.Request) -> web.Response:
    await operator_of(request)
    await hall_of(request).moderation.pardon(id_in_path(request, "player"))
    return answer(Done())


async def _would_unmask(service: Service, evidence: Evidence, operator: str) -> bool:
    """An operator who is in an anonymous game sees the reports from it only once it is over."""
    if operator not in evidence.present:
        return False
    # The room may have been erased.
    with suppress(RefusedError):
        room = await service.registry.read(evidence.room)
        return any(alias.id == evidence.first_alias for alias in room.aliases)
    return False
