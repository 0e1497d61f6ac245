"""What every route needs: reading a request's body, finding out who sent it, and answering."""

import asyncio
from typing import Any, TypeVar

import msgspec
from aiohttp import web

from avalon.records.codec import encode
from avalon.rooms.refusal import RefusedError
from avalon.server.access.addresses import visitor
from avalon.server.access.profiles import SignedIn
from avalon.server.json_input import MAX_MESSAGE_BYTES, read_json
from avalon.server.service import SERVICE, Caller

BODY_SECONDS = 10
PROFILE_HEADER = "Avalon-Player"
PROFILE_COOKIE = "avalon_player"

Body = TypeVar("Body")


def answer(value: Any, status: int = 200) -> web.Response:
    return web.Response(body=encode(value), status=status, content_type="application/json")


def address_of(request: web.Request) -> str:
    return visitor(request, request.app[SERVICE].config)


def token_of(request: web.Request) -> str:
    scheme, _, token = request.headers.get("Authorization", "").partition(" ")
    return token.strip() if scheme.lower() == "bearer" else ""


async def caller_of(
    request: web.Request, *, fresh: bool = True, if_damaged: bool = False
) -> Caller:
    """The member, or the applicant, whose token this is."""
    service = request.app[SERVICE]
    code = request.match_info["code"]
    caller = await service.admit(
        code, token_of(request), address_of(request), fresh=fresh, if_damaged=if_damaged
    )
    service.charge(caller)
    return caller


async def member_of(request: web.Request, *, if_damaged: bool = False) -> Caller:
    caller = await caller_of(request, if_damaged=if_damaged)
    if caller.live.room.applicant(caller.member):
        raise RefusedError("not_admitted")
    return caller


async def profile_of(request: web.Request) -> SignedIn | None:
    """A wrong key in the header is refused. A stale cookie is no more than a guest's visit."""
    service = request.app[SERVICE]
    if key := request.headers.get(PROFILE_HEADER, "").strip():
        signed_in = await service.profiles.with_key(key)
        if signed_in is None:
            service.limits.wrong_guesses.spend(address_of(request))
            raise RefusedError("no_profile")
        return signed_in
    # The check of `Origin` covers whatever changes anything. This covers another site's reads too.
    is_ours = request.headers.get("Sec-Fetch-Site", "none") in ("none", "same-origin")
    key = request.cookies.get(PROFILE_COOKIE, "") if is_ours else ""
    return await service.profiles.with_key(key) if key else None


async def read_body(
    request: web.Request, limit: int = MAX_MESSAGE_BYTES, seconds: float | None = None
) -> bytes:
    if (request.content_length or 0) > limit:
        raise RefusedError("too_large", limit=limit)
    try:
        async with asyncio.timeout(seconds or BODY_SECONDS):
            return await request.clone(client_max_size=limit).read()
    except web.HTTPRequestEntityTooLarge:
        raise RefusedError("too_large", limit=limit) from None
    except TimeoutError:
        raise RefusedError("invalid_request", cause="its body did not arrive in time") from None


async def parsed_body(request: web.Request, kind: type[Body]) -> Body:
    try:
        return msgspec.convert(read_json(await read_body(request)), kind)
    except msgspec.ValidationError as error:
        raise RefusedError("invalid_request", cause=str(error)) from None
