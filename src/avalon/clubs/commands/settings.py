"""The club's name, links, seasons and tables, and deleting it."""

from datetime import date
from typing import Annotated

from msgspec import Meta
from msgspec.structs import replace

from avalon.clubs.club import Access, Club, Season, Table, clean_title, new_key
from avalon.clubs.commands.base import ClubCommand, Context, Outcome
from avalon.rooms.codes import read_code
from avalon.rooms.refusal import RefusedError

MAX_SEASONS = 100
MAX_TABLES = 100

UtcOffset = Annotated[int, Meta(ge=-12 * 60, le=14 * 60)]


class ConfigureClub(ClubCommand, frozen=True, tag="configure"):
    """Change what is given. Closing the standings ends their link for good."""

    name: str | None = None
    utc_offset: UtcOffset | None = None
    open_standings: bool | None = None

    def decide(self, club: Club, context: Context) -> Outcome:
        if self.name is not None:
            club = replace(club, name=clean_title(self.name))
        if self.utc_offset is not None:
            club = replace(club, utc_offset=self.utc_offset)
        if self.open_standings is not None:
            key = club.standings_key or new_key(context.rng)
            club = replace(club, standings_key=key if self.open_standings else None)
        return Outcome(club)


class NewInvitation(ClubCommand, frozen=True, tag="new_invitation"):
    """The old invitation stops working, and so does the check-in code, which holds it."""

    def decide(self, club: Club, context: Context) -> Outcome:
        return Outcome(replace(club, invitation=new_key(context.rng), claims=()))


class SetSeason(ClubCommand, frozen=True, tag="set_season"):
    """Add a season, or change the one whose id is `season`."""

    name: str
    first_day: date
    last_day: date
    season: str | None = None

    def decide(self, club: Club, context: Context) -> Outcome:
        if self.last_day < self.first_day:
            raise RefusedError("season_backwards")
        if self.season is not None:
            season_id = club.season(self.season).id
        elif len(club.seasons) >= MAX_SEASONS:
            raise RefusedError("too_many_seasons", limit=MAX_SEASONS)
        else:
            club = replace(club, last_season=club.last_season + 1)
            season_id = str(club.last_season)
        season = Season(season_id, clean_title(self.name), self.first_day, self.last_day)
        seasons = [season, *(other for other in club.seasons if other.id != season_id)]
        seasons.sort(key=lambda each: each.first_day, reverse=True)
        return Outcome(replace(club, seasons=tuple(seasons)))


class DeleteSeason(ClubCommand, frozen=True, tag="delete_season"):
    """Its games stay."""

    season: str

    def decide(self, club: Club, context: Context) -> Outcome:
        others = tuple(season for season in club.seasons if season.id != self.season)
        return Outcome(replace(club, seasons=others))


class AddTable(ClubCommand, frozen=True, tag="add_table"):
    """Make a room that the caller owns the club's. Only an admin brings one with a record."""

    needs = Access.MEMBER

    room: str

    def decide(self, club: Club, context: Context) -> Outcome:
        code = read_code(self.room)
        if code is None:
            raise RefusedError("not_your_room")
        if any(table.room == code for table in club.tables):
            return Outcome(club)
        if sum(table.number is None for table in club.tables) >= MAX_TABLES:
            raise RefusedError("too_many_tables", limit=MAX_TABLES)
        return Outcome(replace(club, tables=(*club.tables, Table(code))))


class RemoveTable(ClubCommand, frozen=True, tag="remove_table"):
    """The room goes on by itself. The club keeps the games that were played there."""

    room: str

    def decide(self, club: Club, context: Context) -> Outcome:
        others = tuple(table for table in club.tables if table.room != read_code(self.room))
        return Outcome(replace(club, tables=others))


class DeleteClub(ClubCommand, frozen=True, tag="delete"):
    """Its owner can restore it for seven days, and then it is erased. Its rooms stay."""

    needs = Access.OWNER

    def decide(self, club: Club, context: Context) -> Outcome:
        return Outcome(replace(club, deleted_at=context.now, night=None))


class RestoreClub(ClubCommand, frozen=True, tag="restore"):
    needs = Access.OWNER

    def decide(self, club: Club, context: Context) -> Outcome:
        return Outcome(replace(club, deleted_at=None))
