"""Who is asking the hall. While it is off, each of these refuses."""

import re

from aiohttp import web

from avalon.rooms.refusal import RefusedError
from avalon.server.hall.service import HallService
from avalon.server.http.requests import profile_of
from avalon.server.service import SERVICE
from avalon.store.profiles import Profile

_ID = re.compile(r"[A-Za-z0-9_-]{1,64}")


def hall_of(request: web.Request) -> HallService:
    hall = request.app[SERVICE].hall
    hall.require_open()
    return hall


async def player_of(request: web.Request) -> Profile:
    hall_of(request)
    signed_in = await profile_of(request)
    if signed_in is None:
        raise RefusedError("no_profile")
    request.app[SERVICE].limits.requests.spend(signed_in.profile.id)
    return signed_in.profile


async def operator_of(request: web.Request) -> Profile:
    profile = await player_of(request)
    if profile.id not in await hall_of(request).moderation.operators():
        raise RefusedError("operators_only")
    return profile


def id_in_path(request: web.Request, name: str) -> str:
    """What cannot be an id matches nothing, and never reaches the database."""
    given = request.match_info[name]
    return given if _ID.fullmatch(given) else ""
