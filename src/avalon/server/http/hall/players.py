"""The routes by which a player blocks or reports another."""

import msgspec
from aiohttp import web

from avalon.live.clock import now
from avalon.rooms.aliases import shown_id
from avalon.rooms.commands.base import require_person
from avalon.rooms.refusal import RefusedError
from avalon.rooms.reports import evidence_against
from avalon.rooms.text import clean_chat
from avalon.server.access.tokens import hashed
from avalon.server.hall.reports import standing_of
from avalon.server.http.bodies import Done
from avalon.server.http.hall.bodies import BlockedMembers, NewBlock, NewReport
from avalon.server.http.hall.requests import hall_of, id_in_path, player_of
from avalon.server.http.requests import answer, member_of, parsed_body
from avalon.server.service import SERVICE, Caller

MAX_BLOCKS = 500

_REPORT_ID_LENGTH = 12

routes = web.RouteTableDef()


@routes.get("/api/hall/me")
async def get_standing(request: web.Request) -> web.Response:
    profile = await player_of(request)
    return answer(await standing_of(hall_of(request).moderation, profile))


@routes.delete("/api/hall/blocks/{player}")
async def unblock_player(request: web.Request) -> web.Response:
    profile = await player_of(request)
    await hall_of(request).moderation.unblock(profile.id, id_in_path(request, "player"))
    return answer(Done())


@routes.get("/api/rooms/{code}/blocks")
async def get_blocked_members(request: web.Request) -> web.Response:
    store = hall_of(request).moderation
    caller, profile = await _member_with_profile(request)
    blocked = set(await store.blocked_by(profile))
    people = caller.live.room.people
    members = [person.id for person in people if blocked & {person.holder, person.profile}]
    return answer(BlockedMembers(members))


@routes.post("/api/rooms/{code}/blocks")
async def block_member(request: web.Request) -> web.Response:
    store = hall_of(request).moderation
    caller, profile = await _member_with_profile(request)
    room, member = caller.live.room, (await parsed_body(request, NewBlock)).member
    if any(alias.id == member for alias in room.aliases):
        # The list of those blocked would show who it is.
        raise RefusedError("anonymous_game")
    person = require_person(room, member)
    other = person.holder or person.profile
    if other is None:
        raise RefusedError("guest_not_blockable")
    if other == profile:
        raise RefusedError("not_oneself")
    request.app[SERVICE].limits.profile_changes.spend(profile)
    blocked = await store.blocked_by(profile)
    if len(blocked) >= MAX_BLOCKS and other not in blocked:
        raise RefusedError("too_many_blocks", limit=MAX_BLOCKS)
    await store.block(profile, other)
    return answer(Done())


@routes.post("/api/rooms/{code}/reports")
async def report_member(request: web.Request) -> web.Response:
    limits, hall = request.app[SERVICE].limits, hall_of(request)
    caller, profile = await _member_with_profile(request)
    room, body = caller.live.room, await parsed_body(request, NewReport)
    if body.member in (caller.member, shown_id(room, caller.member)):
        raise RefusedError("not_oneself")
    note = clean_chat(body.note) if body.note.strip() else ""
    accused, evidence = evidence_against(room, body.member, body.complaint, note)
    await hall.require_not_banned(profile)
    limits.reports_by_address.check(caller.address)
    limits.reports.spend(profile)
    limits.reports_by_address.charge(caller.address)

    encoded = msgspec.json.encode(evidence)
    # The id comes from the content, so that a report that is sent twice is kept once.
    report = hashed(f"{profile} {body.member} {encoded.decode()}")[:_REPORT_ID_LENGTH]
    await hall.moderation.add_report(report, now(), profile, accused, encoded)
    return answer(Done())


async def _member_with_profile(request: web.Request) -> tuple[Caller, str]:
    caller = await member_of(request)
    # It is the device's profile, which is not the place's if the place was only lent by a link.
    keys = caller.live.room.keys_with(caller.token_hash)
    if keys is None or keys.profile is None:
        raise RefusedError("profile_needed")
    return caller, keys.profile
