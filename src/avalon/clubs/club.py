"""A club. It is stored as it stands, so a new field needs a default."""

from collections.abc import Iterable
from datetime import date, datetime, time, timedelta
from enum import IntEnum
from hmac import compare_digest
from random import Random

from msgspec import Struct
from msgspec.structs import replace

from avalon.analysis.results import EPOCH
from avalon.rooms.codes import ALPHABET, plain_letters
from avalon.rooms.refusal import RefusedError
from avalon.rooms.text import clean_name, look_alike

MAX_PLAYERS = 2000
MAX_RESULTS = 50_000
MAX_CLUB_NAME = 40

# In milliseconds. A night that nobody has checked in to or split for this long is over.
NIGHT_LASTS = 8 * 3_600_000
# A game that ends after midnight belongs to the evening before. It also means that a change to or
# from summer time moves no evening's games to another date.
_DAY_BEGINS = time(5)

# Room codes' letters, which are easy to type on a television. Sixteen come to 61 bits.
ID_LETTERS = 8
_KEY_LETTERS = 16


class Access(IntEnum):
    """How much of a club someone may see and do. Each level includes those before it."""

    NONE = 0
    # They have the link to the standings.
    READER = 1
    # They have the invitation, as the club's television does.
    INVITED = 2
    MEMBER = 3
    ADMIN = 4
    OWNER = 5


class Player(Struct, frozen=True, omit_defaults=True):
    """A name in the club's record. It need not be a member's, nor have a profile."""

    id: str
    name: str
    profile: str | None = None
    is_member: bool = False
    is_admin: bool = False
    # An admin put them out, so the invitation does not let them back in.
    removed: bool = False
    # The player whose games theirs count as.
    merged_into: str | None = None
    # The import that first named them.
    imported_by: str | None = None

    @property
    def is_unclaimed(self) -> bool:
        return self.profile is None and self.merged_into is None and not self.removed


class Claim(Struct, frozen=True):
    """A profile says that it is a player who has another, as after losing a phone."""

    id: int
    profile: str
    player: str


class Season(Struct, frozen=True):
    """Both days are part of it. Seasons may overlap, as a year does with its quarters."""

    id: str
    name: str
    first_day: date
    last_day: date


class Table(Struct, frozen=True):
    """A room whose games are the club's."""

    room: str
    # How many of its finished games have been copied into the club's results.
    games_taken: int = 0
    # Its number on club nights, if it was made for them.
    number: int | None = None


class Seating(Struct, frozen=True):
    """Who is at one table tonight."""

    number: int
    players: tuple[str, ...]
    # The round in which the table was made up, and when.
    round: int
    made_at: int
    # Whether they play with the physical box, and so need no room.
    with_box: bool = False
    # Whether the table's room has yet to be given these players.
    is_pending: bool = False


class Night(Struct, frozen=True):
    began_at: int
    changed_at: int
    present: tuple[str, ...] = ()
    round: int = 0
    tables: tuple[Seating, ...] = ()


class Import(Struct, frozen=True):
    id: str
    file_name: str
    by: str
    at: int
    games: int


class Club(Struct, frozen=True):
    id: str
    name: str
    owner: str
    # In minutes east of UTC. It decides which date a game falls on.
    utc_offset: int
    # Members are shown these keys again and again, so they cannot be kept as hashes.
    invitation: str
    standings_key: str | None = None

    players: dict[str, Player] = {}
    claims: tuple[Claim, ...] = ()
    seasons: tuple[Season, ...] = ()
    tables: tuple[Table, ...] = ()
    night: Night | None = None
    imports: tuple[Import, ...] = ()
    result_count: int = 0
    deleted_at: int | None = None

    # The latest commands, each as its sender's player id and its own id.
    recent_commands: tuple[tuple[str, str], ...] = ()
    # Counters, so that no id is used twice.
    last_player: int = 0
    last_season: int = 0
    last_claim: int = 0

    def player(self, player_id: str) -> Player:
        if player_id not in self.players:
            raise RefusedError("no_such_player")
        return self.players[player_id]

    def counted_as(self, player_id: str) -> Player:
        """The player themselves, or the one whom they have been merged into."""
        player = self.player(player_id)
        return self.players[player.merged_into] if player.merged_into else player

    def all_ids_of(self, player_id: str) -> set[str]:
        merged = (each.id for each in self.players.values() if each.merged_into == player_id)
        return {player_id, *merged}

    def player_of(self, profile: str | None) -> Player | None:
        linked = (each for each in self.players.values() if profile and each.profile == profile)
        return next(linked, None)

    def namesake(self, name: str, but: str | None = None) -> Player | None:
        others = (each for each in self.players.values() if each.id != but)
        return next((each for each in others if look_alike(each.name, name)), None)

    def season(self, season_id: str) -> Season:
        for season in self.seasons:
            if season.id == season_id:
                return season
        raise RefusedError("no_such_season")

    def room_of(self, seating: Seating) -> str | None:
        rooms = (table.room for table in self.tables if table.number == seating.number)
        return None if seating.with_box else next(rooms, None)

    def tonight(self, now: int) -> Night | None:
        return self.night if self.night and now - self.night.changed_at < NIGHT_LASTS else None

    def with_players(self, *players: Player) -> "Club":
        last = max([self.last_player, *(int(player.id) for player in players)])
        changed = {player.id: player for player in players}
        return replace(self, players=self.players | changed, last_player=last)

    def new_player(self, name: str, profile: str | None = None) -> Player:
        """One for `with_players` to add."""
        if len(self.players) >= MAX_PLAYERS:
            raise RefusedError("too_many_players", limit=MAX_PLAYERS)
        if namesake := self.namesake(name):
            raise RefusedError("club_name_taken", name=namesake.name)
        return Player(str(self.last_player + 1), name, profile)

    def start_of(self, day: date) -> int:
        """In milliseconds since 1970."""
        local = datetime.combine(day, _DAY_BEGINS, EPOCH.tzinfo)
        return (local - EPOCH) // timedelta(milliseconds=1) - self.utc_offset * 60_000

    def day_of(self, moment: int) -> date:
        since_1970 = timedelta(milliseconds=moment - self.start_of(EPOCH.date()))
        return (EPOCH + since_1970).date()


def founded(name: str, founder: str, profile: str, utc_offset: int, rng: Random) -> Club:
    club_id = "".join(rng.choices(ALPHABET, k=ID_LETTERS))
    owner = Player("1", clean_name(founder), profile, is_member=True)
    club = Club(club_id, clean_title(name), owner.id, utc_offset, new_key(rng))
    return club.with_players(owner)


def clean_title(typed: str) -> str:
    """The name of a club or a season."""
    return clean_name(typed, MAX_CLUB_NAME)


def new_key(rng: Random) -> str:
    return "".join(rng.choices(ALPHABET, k=_KEY_LETTERS))


def access_of(club: Club, profile: str | None, key: str = "") -> Access:
    player = club.player_of(profile)
    if player and player.is_member:
        return rank_of(club, player)
    given = plain_letters(key).encode()
    if compare_digest(given, club.invitation.encode()):
        return Access.INVITED
    if club.standings_key and compare_digest(given, club.standings_key.encode()):
        return Access.READER
    return Access.NONE


def rank_of(club: Club, player: Player) -> Access:
    if player.id == club.owner:
        return Access.OWNER
    return Access.ADMIN if player.is_admin else Access.MEMBER


def require(access: Access, needed: Access) -> None:
    if access >= needed:
        return
    if access < Access.MEMBER:
        raise RefusedError("club_members_only")
    raise RefusedError("club_owner_only" if needed is Access.OWNER else "club_admins_only")


def names_of(club: Club, player_ids: Iterable[str]) -> dict[str, str]:
    return {each: club.players[each].name for each in player_ids if each in club.players}
