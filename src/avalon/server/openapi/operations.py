"""What each route takes and gives. Its path and method come from the route itself."""

from collections.abc import Mapping
from typing import NamedTuple

from avalon.analysis.eyes import Coaching
from avalon.analysis.history import History
from avalon.analysis.review import Review
from avalon.rooms.commands import Command
from avalon.server import api, looking_back, sockets
from avalon.server.bodies import Admitted, Created, Done, Link, NewMember, NewRoom, Site
from avalon.server.openapi.schemas import Room

# The media type of a body that is a file rather than a message.
Media = str


class Operation(NamedTuple):
    summary: str
    answer: type | Media | None
    body: type | Media | None = None
    needs_token: bool = True
    more: str = ""
    # OpenAPI's own objects, for what follows the path's question mark.
    query: tuple[Mapping[str, object], ...] = ()


OPERATIONS: Mapping[object, Operation] = {
    api.create_room: Operation("Make a room, and host it", Created, NewRoom, needs_token=False),
    api.join_room: Operation(
        "Join a room",
        Admitted,
        NewMember,
        needs_token=False,
        more="The new member is seated if no game is running and a seat is free.",
    ),
    api.get_room: Operation("The room, as this member sees it", Room),
    api.delete_room: Operation("Delete the room and all its data; for the host", Done),
    api.run_command: Operation(
        "Make a move, or give any other command",
        Done,
        Command,
        more="The answer comes once the command is stored. The same member sending a stored `id` "
        "again gets success and changes nothing, so a command is always safe to repeat.",
    ),
    api.make_link: Operation("Make a link for moving to another device", Link),
    api.get_site: Operation("The address for invitations", Site, needs_token=False),
    api.get_health: Operation("Whether the server and its database work", Done, needs_token=False),
    api.get_metrics: Operation("Metrics for Prometheus", "text/plain", needs_token=False),
    sockets.open_socket: Operation(
        "A WebSocket that follows the room",
        None,
        needs_token=False,
        more='Send `{"token": …}` first, and then any `Command`. The server sends `Frame`s. '
        "Close code 4001 is final; after any other, reconnect and repeat unanswered commands.",
    ),
    looking_back.get_review: Operation("A finished game's review", Review, needs_token=False),
    looking_back.get_record: Operation(
        "A finished game's record", "application/json", needs_token=False
    ),
    looking_back.review_upload: Operation(
        "Review one game of a file",
        Review,
        "application/octet-stream",
        needs_token=False,
        more="`games`, in the review or in a refusal's `details`, says how many there are.",
        query=({"name": "game", "schema": {"type": "integer", "minimum": 1, "default": 1}},),
    ),
    looking_back.get_coaching: Operation("What this member's view lets them deduce", Coaching),
    looking_back.get_history: Operation("The room's games and standings", History),
    looking_back.get_spreadsheet: Operation("The room's games, as a spreadsheet", "text/csv"),
    looking_back.get_records: Operation("The room's games, as records", "application/jsonl"),
}
