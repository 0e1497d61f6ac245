"""The bodies of the clubs' requests and answers. Their docstrings go into the description."""

from msgspec import Struct

from avalon.analysis.sheets import DateOrder
from avalon.clubs.club import Season
from avalon.clubs.commands.settings import UtcOffset
from avalon.clubs.ladder import Career, DeckScore, Ladder
from avalon.clubs.views import ClubView, ListedResult


class NewClub(Struct):
    """`utc_offset` is in minutes east of UTC. `owner` is by default the profile's name."""

    name: str
    utc_offset: UtcOffset = 0
    owner: str = ""


class NewClubMember(Struct):
    """A `name`, by default the profile's; or the id of the `player` that they are; or the secret
    that `avalon hand-back` printed."""

    name: str = ""
    player: str | None = None
    hand_back: str | None = None


class SeasonLadder(Struct):
    """`season` is null for all time. `names` has the name of each player, by id."""

    club: str
    season: Season | None
    seasons: tuple[Season, ...]
    ladder: Ladder
    names: dict[str, str]


class PlayerCareer(Struct):
    career: Career
    names: dict[str, str]


class ResultPage(Struct):
    """The latest first. Send `next` as `before` for the page after."""

    results: list[ListedResult]
    next: str | None


class RoomClub(Struct):
    """The club that a room belongs to, and how each deck has fared there."""

    name: str
    decks: list[DeckScore]


class SheetUpload(Struct):
    """A CSV or xlsx `file` in base64. `matches` gives names to players by id, or to new ones."""

    file: bytes
    file_name: str = ""
    date_order: DateOrder | None = None
    matches: dict[str, str | None] = {}


class ClubExport(Struct):
    """All that is kept of a club, void results and corrections too, but no key."""

    club: ClubView
    results: list[ListedResult]
