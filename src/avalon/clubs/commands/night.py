"""A club night: who is here, and at which table."""

from itertools import count

from msgspec.structs import replace

from avalon.analysis.ratings import FIRST_RATING
from avalon.clubs import seating
from avalon.clubs.club import Access, Club, Night, Player, Seating, require
from avalon.clubs.commands.base import ClubCommand, Context, Outcome, Reads
from avalon.clubs.results import players_in
from avalon.engine.table import MAX_PLAYERS, MIN_PLAYERS
from avalon.rooms.refusal import RefusedError

MAX_PRESENT = 200

# About three games each, even on the largest night.
_RECENT_GAMES = 120


class CheckIn(ClubCommand, frozen=True, tag="check_in"):
    """Check oneself in or out. An admin can do so for any `player`. The first begins the night."""

    needs = Access.MEMBER

    player: str | None = None
    present: bool = True

    def decide(self, club: Club, context: Context) -> Outcome:
        player = club.counted_as(self.player or context.caller.id)
        if player.id != context.caller.id:
            require(context.access, Access.ADMIN)
        if self.present:
            return Outcome(checked_in(club, player, context.now))
        return Outcome(checked_out(club, player.id))


class SplitTables(ClubCommand, frozen=True, tag="split"):
    """Seat all who are present, except at tables where a game is running.

    `round` is the night's round as the caller saw it, so that two admins cannot split twice.
    """

    round: int
    balanced: bool = False
    tables: int | None = None
    with_box: bool = False

    def reads(self, club: Club, context: Context) -> Reads:
        return Reads(latest=_RECENT_GAMES)

    def decide(self, club: Club, context: Context) -> Outcome:
        night = club.tonight(context.now) or Night(context.now, context.now)
        if self.round != night.round:
            raise RefusedError("already_split")
        playing = [table for table in night.tables if club.room_of(table) in context.running]
        busy = {player for table in playing for player in table.players}
        free = [player for player in night.present if player not in busy]
        if len(free) < MIN_PLAYERS:
            raise RefusedError("too_few_present", needed=MIN_PLAYERS, count=len(free))
        table_count = seating.usual_table_count(len(free)) if self.tables is None else self.tables
        if table_count not in seating.table_counts(len(free)):
            raise RefusedError("table_count", count=len(free), tables=table_count)

        games = (
            [club.counted_as(player).id for player in players_in(result.game)]
            for result in context.results
        )
        meetings = seating.recent_meetings(games, (table.players for table in night.tables))
        ratings = {player: context.ratings.get(player, FIRST_RATING) for player in free}
        groups = seating.split(
            free, table_count, meetings, ratings if self.balanced else None, context.rng
        )

        in_use = {table.number for table in club.tables if table.room in context.running}
        numbers = (number for number in count(1) if number not in in_use)
        new_round = night.round + 1
        made = [
            Seating(number, tuple(group), new_round, context.now, self.with_box, not self.with_box)
            for group, number in zip(groups, numbers, strict=False)
        ]
        tables = tuple(sorted(playing + made, key=lambda table: table.number))
        night = replace(night, changed_at=context.now, round=new_round, tables=tables)
        return Outcome(replace(club, night=night))


class MovePlayer(ClubCommand, frozen=True, tag="move"):
    """Put someone at tonight's table of that number. A member can move only themselves."""

    needs = Access.MEMBER

    player: str
    table: int

    def decide(self, club: Club, context: Context) -> Outcome:
        player = club.counted_as(self.player)
        if player.id != context.caller.id:
            require(context.access, Access.ADMIN)
        night = checked_in(club, player, context.now).night
        assert night
        target = next((table for table in night.tables if table.number == self.table), None)
        if target is None:
            raise RefusedError("no_such_table")
        if player.id in target.players:
            return Outcome(club)
        if len(target.players) >= MAX_PLAYERS:
            raise RefusedError("table_full", limit=MAX_PLAYERS)
        tables = tuple(
            _with_players(table, (*table.players, player.id))
            if table is target
            else _without(table, player.id)
            for table in night.tables
        )
        return Outcome(replace(club, night=replace(night, tables=tables)))


class EndNight(ClubCommand, frozen=True, tag="end_night"):
    """Check everyone out. Games that are running go on, and count."""

    def decide(self, club: Club, context: Context) -> Outcome:
        return Outcome(replace(club, night=None))


def checked_in(club: Club, player: Player, now: int) -> Club:
    night = club.tonight(now) or Night(now, now)
    if player.id in night.present:
        return club
    if len(night.present) >= MAX_PRESENT:
        raise RefusedError("night_full", limit=MAX_PRESENT)
    return replace(club, night=replace(night, changed_at=now, present=(*night.present, player.id)))


def checked_out(club: Club, player_id: str) -> Club:
    if club.night is None or player_id not in club.night.present:
        return club
    present = tuple(other for other in club.night.present if other != player_id)
    tables = tuple(_without(table, player_id) for table in club.night.tables)
    return replace(club, night=replace(club.night, present=present, tables=tables))


def _without(table: Seating, player_id: str) -> Seating:
    if player_id not in table.players:
        return table
    return _with_players(table, tuple(other for other in table.players if other != player_id))


def _with_players(table: Seating, players: tuple[str, ...]) -> Seating:
    return replace(table, players=players, is_pending=not table.with_box)
