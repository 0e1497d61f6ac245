"""A club's ladder, each player's part in it, and its list of results."""

import re

from aiohttp import web

from avalon.clubs.club import Access, names_of
from avalon.clubs.views import result_view, span_of
from avalon.live.clock import now
from avalon.rooms.refusal import RefusedError
from avalon.server.http.clubs.bodies import PlayerCareer, ResultPage, RoomClub, SeasonLadder
from avalon.server.http.clubs.visits import season_of, visit_of
from avalon.server.http.requests import answer, member_of
from avalon.server.ladders import decode_result
from avalon.server.service import SERVICE

_RESULTS_ON_A_PAGE = 30
_CURSOR = re.compile(r"([0-9]{1,15})-([0-9a-f]{1,32})")

routes = web.RouteTableDef()


@routes.get("/api/clubs/{club}/ladder")
async def get_ladder(request: web.Request) -> web.Response:
    visit = await visit_of(request, Access.READER)
    club, season = visit.club, season_of(request, visit.club)
    ladders = request.app[SERVICE].clubs.ladders
    ladder = await ladders.ladder(club.id, span_of(club, season), visit.address)
    names = names_of(club, (rung.player for rung in ladder.rungs))
    return answer(SeasonLadder(club.name, season, club.seasons, ladder, names))


@routes.get("/api/clubs/{club}/players/{player}")
async def get_career(request: web.Request) -> web.Response:
    service = request.app[SERVICE]
    visit = await visit_of(request, Access.READER)
    service.limits.reviews.spend(visit.allowance)
    club, player = visit.club, visit.club.counted_as(request.match_info["player"])
    span = span_of(club, season_of(request, club))
    career = await service.clubs.ladders.career(club.id, span, player.id, visit.address)
    partners = (each for feat in career.partners for each in feat.players)
    # A reader is shown the names on the ladder, and no others.
    named = {player.id, *partners} if career.standing.games.of else ()
    return answer(PlayerCareer(career, names_of(club, named)))


@routes.get("/api/clubs/{club}/results")
async def get_club_results(request: web.Request) -> web.Response:
    visit = await visit_of(request, Access.MEMBER)
    club, query = visit.club, request.query
    cursor = _CURSOR.fullmatch(query.get("before", ""))
    if "before" in query and cursor is None:
        raise RefusedError("invalid_request", cause="`before` must be an earlier page's `next`")
    before = (int(cursor[1]), cursor[2]) if cursor else None
    players = club.all_ids_of(club.counted_as(query["player"]).id) if "player" in query else set()
    store = request.app[SERVICE].clubs.ladders.results
    found = await store.latest(club.id, _RESULTS_ON_A_PAGE + 1, before, players)
    results = [decode_result(each) for each in found[:_RESULTS_ON_A_PAGE]]
    more = f"{results[-1].played_at}-{results[-1].id}" if len(found) > len(results) else None
    return answer(ResultPage([result_view(club, r, visit.member, now()) for r in results], more))


@routes.get("/api/rooms/{code}/club")
async def get_room_club(request: web.Request) -> web.Response:
    clubs = request.app[SERVICE].clubs
    caller = await member_of(request)
    loaded = await clubs.repository.load(caller.live.room.club or "")
    if loaded.club.deleted_at is not None:
        raise RefusedError("club_deleted")
    club, _ = await clubs.tables.catch_up(loaded, caller.address)
    ladder = await clubs.ladders.ladder(club.id, span_of(club, None), caller.address)
    return answer(RoomClub(club.name, ladder.decks))
