"""What each of the clubs' routes takes and gives."""

from collections.abc import Mapping

from avalon.clubs.commands import ClubRequest
from avalon.clubs.importing import ImportReport
from avalon.clubs.views import ClubDoor, ClubView, NightView
from avalon.server.http.bodies import Done
from avalon.server.http.clubs import bodies, files, members, standings
from avalon.server.http.openapi.operations import Operation

_BY_INVITATION = "The invitation's key, as bearer token, will do in place of a member's profile."
_BY_LINK = "The key of the invitation or of the standings, as bearer token, will do in its place."


def _text(name: str, about: str) -> Mapping[str, object]:
    return {"name": name, "description": about, "schema": {"type": "string"}}


_SEASON = _text("season", "A season's id, `current`, or `all` for all time.")

CLUB_OPERATIONS: Mapping[object, Operation] = {
    members.found_club: Operation("Found a club, and own it", ClubView, bodies.NewClub, "profile"),
    members.get_club_door: Operation(
        "The club, from outside", ClubDoor, needs="profile", more=_BY_LINK
    ),
    members.join_club: Operation(
        "Join a club",
        ClubDoor,
        bodies.NewClubMember,
        "profile",
        more="It needs the invitation's key as bearer token too.",
    ),
    members.get_club: Operation("The club, as a member sees it", ClubView, needs="profile"),
    members.get_night: Operation(
        "Who is here tonight, and where", NightView, needs="profile", more=_BY_INVITATION
    ),
    members.run_club_command: Operation("Give the club a command", Done, ClubRequest, "profile"),
    standings.get_ladder: Operation(
        "The ladder, by default of the current season",
        bodies.SeasonLadder,
        needs="profile",
        more=_BY_LINK,
        query=(_SEASON,),
    ),
    standings.get_career: Operation(
        "One player's curve, roles and partners",
        bodies.PlayerCareer,
        needs="profile",
        more=_BY_LINK,
        query=(_SEASON,),
    ),
    standings.get_club_results: Operation(
        "The club's results, a page at a time",
        bodies.ResultPage,
        needs="profile",
        query=(_text("before", "An earlier page's `next`."), _text("player", "Only this one's.")),
    ),
    standings.get_room_club: Operation("The room's club, and its decks", bodies.RoomClub),
    files.preview_import: Operation(
        "What importing a file would do; for admins", ImportReport, bodies.SheetUpload, "profile"
    ),
    files.import_results: Operation(
        "Import a file's new games; for admins", ImportReport, bodies.SheetUpload, "profile"
    ),
    files.export_results: Operation(
        "The results that count, as a spreadsheet", "text/csv", needs="profile", query=(_SEASON,)
    ),
    files.export_club: Operation("The whole club; for admins", bodies.ClubExport, needs="profile"),
}
