"""What each of the hall's routes takes and gives. All of them are refused while it is off."""

from collections.abc import Mapping

from avalon.server.hall.directory import HallTables
from avalon.server.hall.ladder import HallLadderView
from avalon.server.hall.reports import HallStanding
from avalon.server.http.bodies import Created, Done
from avalon.server.http.hall import bodies, operators, players, tables
from avalon.server.http.openapi.operations import Operation
from avalon.text import LANGUAGES

_LANGUAGE = ({"name": "language", "schema": {"enum": list(LANGUAGES)}},)

HALL_ROUTES = [route for module in (tables, players, operators) for route in module.routes]

HALL_OPERATIONS: Mapping[object, Operation] = {
    tables.get_tables: Operation(
        "The tables that are listed in the hall",
        HallTables,
        needs=None,
        query=_LANGUAGE,
    ),
    tables.watch_tables: Operation(
        "A WebSocket that follows those tables",
        None,
        needs=None,
        more="The server sends `HallTables` at once, and then whenever they change. Send nothing.",
        query=_LANGUAGE,
    ),
    tables.get_hall_ladder: Operation("The server-wide ladder", HallLadderView, needs=None),
    tables.quick_play: Operation(
        "Sit down with others who speak this language", Created, bodies.QuickPlayRequest, "profile"
    ),
    players.get_standing: Operation(
        "How the profile stands in the hall", HallStanding, needs="profile"
    ),
    players.unblock_player: Operation("Lift a block", Done, needs="profile"),
    players.get_blocked_members: Operation(
        "The room's members whom the caller has blocked", bodies.BlockedMembers
    ),
    players.block_member: Operation("Block a member throughout the hall", Done, bodies.NewBlock),
    players.report_member: Operation("Report a member to the operator", Done, bodies.NewReport),
    operators.become_operator: Operation(
        "Make the profile an operator of the hall", Done, bodies.OperatorLink, "profile"
    ),
    operators.get_reports: Operation(
        "The open reports, and who is muted or banned; for operators",
        bodies.Reports,
        needs="profile",
        more="With `closed`, the reports are those that have been dealt with.",
        query=({"name": "closed", "allowEmptyValue": True, "schema": {"type": "string"}},),
    ),
    operators.close_report: Operation("Close a report; for operators", Done, needs="profile"),
    operators.sanction_player: Operation(
        "Mute or ban a player, and close the reports on them; for operators",
        Done,
        bodies.NewSanction,
        "profile",
    ),
    operators.pardon_player: Operation("Lift a mute or ban; for operators", Done, needs="profile"),
}
