"""A club as its members, its television and its readers see it. No view holds a profile's id."""

from collections.abc import Iterable, Mapping
from datetime import date
from typing import Literal

from msgspec import Struct

from avalon.analysis.results import GameResult
from avalon.clubs import seating
from avalon.clubs.club import (
    Access,
    Club,
    Import,
    Night,
    Player,
    Season,
    Seating,
    Table,
    access_of,
    rank_of,
)
from avalon.clubs.commands.results import is_own_fresh_entry
from avalon.clubs.ladder import Span
from avalon.clubs.results import Correction, Result
from avalon.rooms.room import Room

Rank = Literal["member", "admin", "owner"]

_DAY = 24 * 3_600_000
_RANKS: Mapping[Access, Rank] = {
    Access.MEMBER: "member",
    Access.ADMIN: "admin",
    Access.OWNER: "owner",
}


class ListedPlayer(Struct):
    """`rank` is null for one who is no member. Anyone may claim a name that `is_unclaimed`."""

    id: str
    name: str
    rank: Rank | None
    is_unclaimed: bool
    removed: bool
    merged_into: str | None


class ListedClaim(Struct):
    """Someone on a new device says that they are this player."""

    id: int
    player: str


class ClubView(Struct):
    """A club, as a member sees it. Only admins are given `claims` and `imports`."""

    id: str
    name: str
    you: str
    rank: Rank
    today: date
    utc_offset: int
    invitation: str
    standings_key: str | None
    players: list[ListedPlayer]
    seasons: tuple[Season, ...]
    tables: tuple[Table, ...]
    claims: list[ListedClaim]
    imports: tuple[Import, ...]


class NamedPlayer(Struct):
    id: str
    name: str
    is_unclaimed: bool = False


class ClubDoor(Struct):
    """What a link shows of a club. `names` are those whom an invited visitor might be.

    `you` is the name that this profile has there, and `waiting_as` one that it has asked for.
    """

    name: str
    access: Literal["reader", "invited", "member"]
    deleted: bool = False
    may_restore: bool = False
    you: str | None = None
    waiting_as: str | None = None
    names: list[NamedPlayer] = []


class OwnClub(Struct):
    """A club that a profile is a member of. Only its owner is shown one that is `deleted`."""

    id: str
    name: str
    deleted: bool


class NightTable(Struct):
    """`room` is null while it is being made ready, and for a table that plays with the box."""

    number: int
    round: int
    players: list[NamedPlayer]
    with_box: bool
    room: str | None
    is_running: bool
    # Those of the game that is running, or that ended in this round.
    quests: tuple[str | None, ...]


class NightView(Struct):
    """`waiting` are present but at no table. `table_counts` are those that a split could make."""

    you: str | None
    began_at: int | None
    round: int
    tables: list[NightTable]
    waiting: list[NamedPlayer]
    table_counts: list[int]
    usual_table_count: int | None
    # It changes whenever anything about the club does, so a page knows when to load the rest.
    revision: int


class ListedResult(Struct):
    """`game` has players' ids for names. `corrections` has the earliest first."""

    id: str
    day: date | None
    source: Literal["table", "box", "import"]
    game: GameResult
    by: str | None
    corrections: tuple[Correction, ...]
    may_change: bool


def club_view(club: Club, viewer: Player, now: int) -> ClubView:
    access = rank_of(club, viewer)
    is_admin = access >= Access.ADMIN
    return ClubView(
        id=club.id,
        name=club.name,
        you=viewer.id,
        rank=_RANKS[access],
        today=club.day_of(now),
        utc_offset=club.utc_offset,
        invitation=club.invitation,
        standings_key=club.standings_key,
        players=[_listed(club, player) for player in club.players.values()],
        seasons=club.seasons,
        tables=club.tables,
        claims=[ListedClaim(claim.id, claim.player) for claim in club.claims if is_admin],
        imports=club.imports if is_admin else (),
    )


def _listed(club: Club, player: Player) -> ListedPlayer:
    rank = _RANKS[rank_of(club, player)] if player.is_member else None
    return ListedPlayer(
        player.id, player.name, rank, player.is_unclaimed, player.removed, player.merged_into
    )


def door_view(club: Club, profile: str | None, access: Access) -> ClubDoor:
    if access is Access.READER:
        return ClubDoor(club.name, "reader", deleted=club.deleted_at is not None)
    door = ClubDoor(club.name, "member" if access >= Access.MEMBER else "invited")
    if club.deleted_at is not None:
        door.deleted, door.may_restore = True, access is Access.OWNER
        return door
    own = club.player_of(profile)
    door.you = own.name if own else None
    claimed = (club.player(claim.player) for claim in club.claims if claim.profile == profile)
    door.waiting_as = next((player.name for player in claimed), None)
    if access is Access.INVITED:
        players = (each for each in club.players.values() if not (each.merged_into or each.removed))
        door.names = [NamedPlayer(each.id, each.name, each.is_unclaimed) for each in players]
    return door


def own_clubs(clubs: Iterable[Club], profile: str) -> list[OwnClub]:
    listed = []
    for club in clubs:
        is_deleted = club.deleted_at is not None
        if access_of(club, profile) >= (Access.OWNER if is_deleted else Access.MEMBER):
            listed.append(OwnClub(club.id, club.name, is_deleted))
    return listed


def night_view(
    club: Club, profile: str | None, rooms: Mapping[str, Room], now: int, revision: int
) -> NightView:
    night = club.tonight(now)
    viewer = club.player_of(profile)
    you = viewer.id if viewer and viewer.is_member else None
    if night is None:
        return NightView(you, None, 0, [], [], [], None, revision)
    tables = [_night_table(club, table, rooms) for table in night.tables]
    seated = {player for table in night.tables for player in table.players}
    waiting = [_named(club, player) for player in night.present if player not in seated]
    free = _free_count(night, tables)
    counts = list(seating.table_counts(free))
    usual = seating.usual_table_count(free) if counts else None
    return NightView(you, night.began_at, night.round, tables, waiting, counts, usual, revision)


def _free_count(night: Night, tables: list[NightTable]) -> int:
    return len(night.present) - sum(len(table.players) for table in tables if table.is_running)


def _night_table(club: Club, table: Seating, rooms: Mapping[str, Room]) -> NightTable:
    room = rooms.get(club.room_of(table) or "")
    is_running = bool(room and room.running)
    has_game = room and room.play and (is_running or room.turn_opened_at > table.made_at)
    return NightTable(
        number=table.number,
        round=table.round,
        players=[_named(club, player) for player in table.players],
        with_box=table.with_box,
        room=room.code if room and not table.is_pending else None,
        is_running=is_running,
        quests=room.play.state.board.quests if room and room.play and has_game else (),
    )


def _named(club: Club, player_id: str) -> NamedPlayer:
    player = club.player(player_id)
    return NamedPlayer(player.id, player.name, player.is_unclaimed)


def result_view(club: Club, result: Result, viewer: Player, now: int) -> ListedResult:
    day = None if result.game.ended_at is None else club.day_of(result.game.ended_at)
    may_change = rank_of(club, viewer) >= Access.ADMIN or is_own_fresh_entry(result, viewer, now)
    return ListedResult(
        result.id, day, result.source, result.game, result.by, result.corrections, may_change
    )


def current_season(club: Club, now: int) -> Season | None:
    """Of those that hold today, the one that began last."""
    today = club.day_of(now)
    return next((each for each in club.seasons if each.first_day <= today <= each.last_day), None)


def span_of(club: Club, season: Season | None) -> Span:
    merges = {each.id: each.merged_into for each in club.players.values() if each.merged_into}
    if season is None:
        return Span(merges=merges)
    # Undated results are ordered within the first day of 1970, and belong to no season.
    start = max(club.start_of(season.first_day), _DAY)
    return Span(season.id, start, club.start_of(season.last_day) + _DAY, merges)
