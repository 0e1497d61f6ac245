"""The routes under /api/players: making a profile, getting it back, and the profile's own page."""

from aiohttp import web
from msgspec.structs import replace

from avalon.analysis.results import GameResult
from avalon.analysis.solo import SoloGame, solo_game, solo_rating
from avalon.analysis.standings import Credit, Standing, credited
from avalon.clubs.views import own_clubs
from avalon.live.clock import now
from avalon.live.registry import PROFILE_EXPIRES_AFTER
from avalon.rooms.access import introduced_place, is_owners_profile, may_return, places_of
from avalon.rooms.commands.ownership import RESTORABLE_FOR
from avalon.rooms.refusal import RefusedError
from avalon.rooms.room import Person, Room
from avalon.rooms.text import clean_name
from avalon.server.access.profiles import SignedIn
from avalon.server.access.tokens import hashed, hashed_recovery_code
from avalon.server.hall.reports import standing_of
from avalon.server.http.bodies import (
    Done,
    Key,
    Link,
    NameChanged,
    NewName,
    NewProfile,
    OwnDevice,
    OwnGame,
    OwnProfile,
    OwnResults,
    OwnRoom,
    ProfileExport,
    ProfileMade,
    Recovery,
    RecoveryCode,
)
from avalon.server.http.requests import PROFILE_COOKIE, address_of, answer, parsed_body, profile_of
from avalon.server.http.reviews import read_games
from avalon.server.http.room_record import NamedGame, RoomRecord
from avalon.server.service import SERVICE, Service
from avalon.store.profiles import Profile

_LISTED_ROOMS = 30
_LISTED_NAMES = 4
_LISTED_GAMES = 50
# What to call a device, by a word in its User-Agent. The first that is found wins.
_SYSTEMS = ("iPhone", "iPad", "Android", "Windows", "Mac", "CrOS", "Linux")

routes = web.RouteTableDef()


@routes.post("/api/players")
async def create_profile(request: web.Request) -> web.Response:
    service = request.app[SERVICE]
    body = await parsed_body(request, NewProfile)
    name = "" if body.unnamed else clean_name(body.name)
    service.limits.new_profiles.spend(address_of(request))
    key, recovery = await service.profiles.create(name, _label(request))
    return _with_cookie(request, answer(ProfileMade(key, recovery)), key)


@routes.post("/api/players/recover")
async def recover_profile(request: web.Request) -> web.Response:
    service, address = request.app[SERVICE], address_of(request)
    body = await parsed_body(request, Recovery)
    if body.link is not None:
        profile = await service.profiles.store.use_link("add_device", hashed(body.link), now())
        if profile is None:
            service.limits.wrong_guesses.spend(address)
            raise RefusedError("link_used")
    elif body.recovery is not None:
        # Paid for in advance and refunded if right, so that guesses sent at once all count.
        service.limits.recovery_guesses.spend(address)
        profile = await service.profiles.store.with_recovery(hashed_recovery_code(body.recovery))
        if profile is None:
            raise RefusedError("wrong_recovery_code")
        service.limits.recovery_guesses.refund(address)
    else:
        raise RefusedError("invalid_request", cause="it needs a `recovery` code or a `link`")
    service.limits.profile_changes.spend(profile)
    key = await service.profiles.add_device(profile, _label(request))
    return _with_cookie(request, answer(Key(key)), key)


@routes.get("/api/players/me")
async def get_profile(request: web.Request) -> web.Response:
    service = request.app[SERVICE]
    profile, key = await _signed_in(request)
    service.limits.reviews.spend(profile.id)
    response = answer(await _own_profile(service, profile, _LISTED_ROOMS))
    # Each visit renews the cookie, so that it never runs out on someone who keeps playing.
    is_cookie = request.cookies.get(PROFILE_COOKIE) == key
    return _with_cookie(request, response, key) if is_cookie else response


@routes.patch("/api/players/me")
async def rename_profile(request: web.Request) -> web.Response:
    name = clean_name((await parsed_body(request, NewName)).name)
    profile = await _changing(request)
    service = request.app[SERVICE]
    # A name is shown to the whole hall, so it would be a way round being muted there.
    await service.hall.require_voice(profile.id)
    await service.clubs.rename_profile(profile.id, name)
    return answer(NameChanged(await service.profiles.rename(profile.id, name)))


@routes.delete("/api/players/me")
async def delete_profile(request: web.Request) -> web.Response:
    profile = await _changing(request)
    await request.app[SERVICE].clubs.forget_profile(profile.id)
    await request.app[SERVICE].profiles.delete(profile.id)
    response = answer(Done())
    response.del_cookie(PROFILE_COOKIE)
    return response


@routes.get("/api/players/me/results")
async def get_results(request: web.Request) -> web.Response:
    profile, _ = await _signed_in(request)
    results = await _own_results(request, profile)
    return answer(replace(results, games=results.games[:_LISTED_GAMES]))


@routes.get("/api/players/me/export")
async def export_profile(request: web.Request) -> web.Response:
    service = request.app[SERVICE]
    profile, _ = await _signed_in(request)
    results = await _own_results(request, profile)
    in_hall = await standing_of(service.hall.moderation, profile)
    response = answer(ProfileExport(await _own_profile(service, profile), results, in_hall))
    response.headers["Content-Disposition"] = 'attachment; filename="avalon-profile.json"'
    return response


@routes.post("/api/players/me/recovery")
async def replace_recovery_code(request: web.Request) -> web.Response:
    profile = await _changing(request)
    return answer(RecoveryCode(await request.app[SERVICE].profiles.new_recovery_code(profile.id)))


@routes.post("/api/players/me/links")
async def make_device_link(request: web.Request) -> web.Response:
    profile = await _changing(request)
    return answer(Link(await request.app[SERVICE].profiles.new_link(profile.id)))


@routes.delete("/api/players/me/devices/{device}")
async def sign_device_out(request: web.Request) -> web.Response:
    profiles = request.app[SERVICE].profiles
    profile, device = await _changing(request), request.match_info["device"]
    if all(each.id != device for each in await profiles.store.devices(profile.id)):
        raise RefusedError("no_such_device")
    await profiles.sign_out(profile.id, device)
    response = answer(Done())
    if device == profile.device:
        response.del_cookie(PROFILE_COOKIE)
    return response


async def _signed_in(request: web.Request) -> SignedIn:
    signed_in = await profile_of(request)
    if signed_in is None:
        raise RefusedError("no_profile")
    return signed_in


async def _changing(request: web.Request) -> Profile:
    profile, _ = await _signed_in(request)
    request.app[SERVICE].limits.profile_changes.spend(profile.id)
    return profile


def _label(request: web.Request) -> str:
    agent = request.headers.get("User-Agent", "")
    return next((system for system in _SYSTEMS if system in agent), "")


def _with_cookie(request: web.Request, response: web.Response, key: str) -> web.Response:
    # At a table the page comes over plain HTTP, where a browser would refuse a Secure cookie.
    public_url = request.app[SERVICE].config.public_url
    is_https = request.headers.get("Origin", "").startswith("https:") or (
        public_url == f"https://{request.host}"
    )
    response.set_cookie(
        PROFILE_COOKIE,
        key,
        max_age=PROFILE_EXPIRES_AFTER // 1000,
        httponly=True,
        samesite="Lax",
        secure=is_https or None,
    )
    return response


async def _places(
    service: Service, profile: Profile, limit: int | None = None
) -> list[tuple[Room, int, list[Person]]]:
    """Each room with when it was last used and the profile's places there, the latest first."""
    visitor = await service.profiles.visitor(profile)
    found = {}
    for known_as in dict.fromkeys([profile.id, *(e.stands_for for e in visitor.introductions)]):
        async for room, used_at in service.profiles.rooms(known_as, limit):
            places = places_of(room, profile.id)
            if not places and (introduced := introduced_place(room, visitor)):
                places = [introduced]
            found[room.code] = room, used_at, places
    return sorted(found.values(), key=lambda each: -each[1])


async def _own_profile(service: Service, profile: Profile, limit: int | None = None) -> OwnProfile:
    devices = [
        OwnDevice(*device, is_this_one=device.id == profile.device)
        for device in await service.profiles.store.devices(profile.id)
    ]
    rooms = []
    for room, used_at, places in await _places(service, profile, limit):
        is_owner = is_owners_profile(room, profile.id)
        open_to = [place for place in places if may_return(room, place)]
        has_ties = is_owner or any(each.has_played or room.has_member(each.id) for each in open_to)
        if not has_ties or (room.deleted_at is not None and not is_owner):
            continue
        own_ids = {place.id for place in places}
        others = [each.name for each in room.members if each.is_person and each.id not in own_ids]
        own_room = OwnRoom(
            code=room.code,
            used_at=used_at,
            others=others[:_LISTED_NAMES],
            games=room.games_finished,
            is_running=room.running,
            is_owner=is_owner,
            is_screen=all(place.screen for place in places),
            erase_at=room.deleted_at and room.deleted_at + RESTORABLE_FOR,
        )
        rooms.append(own_room)
    clubs = own_clubs((club for club, _ in await service.clubs.of_profile(profile.id)), profile.id)
    has_recovery = profile.recovery_shown_at is not None
    return OwnProfile(profile.name, has_recovery, devices, rooms[:limit], clubs)


async def _own_results(request: web.Request, profile: Profile) -> OwnResults:
    service, address = request.app[SERVICE], address_of(request)
    service.limits.reviews.spend(profile.id)
    standing, games = Standing(profile.name, bot=False), []
    solo_games: list[SoloGame] = []
    for room, _, places in await _places(service, profile):
        if room.deleted_at is not None or not room.games_finished:
            continue
        for result, bots, credit in await _own_games(service, address, room, places):
            standing.credit(result, credit.seat, credit.has_left)
            games.append(OwnGame(room.code, credit.seat, result))
            if solo := solo_game(result, credit.seat, bots):
                solo_games.append(solo)
    games.sort(key=lambda game: -(game.result.ended_at or 0))
    return OwnResults(standing, games, solo_rating(solo_games))


async def _own_games(
    service: Service, address: str, room: Room, places: list[Person]
) -> list[tuple[GameResult, list[str | None], Credit]]:
    """The games that count for these places, each with its bots by seat."""
    record, found = RoomRecord(room), []
    own_names = {record.names.name(place.id, place.name) for place in places if not place.screen}

    def take(game: NamedGame) -> None:
        for credit in () if game.result.void else credited(game.result):
            if credit.name in own_names and not credit.bot:
                found.append((game.result, game.bots, credit))

    await read_games(service, address, room, record, take)
    return found
