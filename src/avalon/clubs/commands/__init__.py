"""The commands that a club's members send."""

from msgspec import Struct
from msgspec.structs import replace

from avalon.clubs.club import Club, require
from avalon.clubs.commands.base import ClubCommand, Context, Outcome, Reads
from avalon.clubs.commands.imports import UndoImport
from avalon.clubs.commands.night import CheckIn, EndNight, MovePlayer, SplitTables
from avalon.clubs.commands.people import (
    AddPlayer,
    AnswerClaim,
    MergePlayers,
    RemovePlayer,
    RenamePlayer,
    SetAdmin,
    SetOwner,
    UnclaimPlayer,
)
from avalon.clubs.commands.results import CorrectResult, EnterResult, VoidResult
from avalon.clubs.commands.settings import (
    AddTable,
    ConfigureClub,
    DeleteClub,
    DeleteSeason,
    NewInvitation,
    RemoveTable,
    RestoreClub,
    SetSeason,
)
from avalon.rooms.commands.base import CommandId
from avalon.rooms.refusal import RefusedError

__all__ = ["ClubCommand", "ClubRequest", "Context", "Outcome", "Reads", "check_allowed", "outcome"]

_COMMANDS_REMEMBERED = 200


class ClubRequest(Struct):
    """Sending one of the club's latest 200 ids again changes nothing, so it is safe to repeat."""

    id: CommandId
    command: (
        ConfigureClub
        | NewInvitation
        | SetSeason
        | DeleteSeason
        | AddTable
        | RemoveTable
        | DeleteClub
        | RestoreClub
        | AddPlayer
        | RenamePlayer
        | RemovePlayer
        | SetAdmin
        | SetOwner
        | MergePlayers
        | UnclaimPlayer
        | AnswerClaim
        | CheckIn
        | SplitTables
        | MovePlayer
        | EndNight
        | EnterResult
        | CorrectResult
        | VoidResult
        | UndoImport
    )


def check_allowed(command: ClubCommand, club: Club, context: Context) -> None:
    """What can be refused before any result is read."""
    if club.deleted_at is not None and not isinstance(command, RestoreClub | DeleteClub):
        raise RefusedError("club_deleted")
    require(context.access, command.needs)


def outcome(command: ClubCommand, club: Club, context: Context) -> Outcome:
    """Raises AvalonError to refuse."""
    sent = context.caller.id, context.command_id
    if sent in club.recent_commands:
        return Outcome(club)
    decided = command.decide(club, context)
    if decided == Outcome(club):
        return decided
    recent = (*club.recent_commands, sent)[-_COMMANDS_REMEMBERED:]
    return decided._replace(club=replace(decided.club, recent_commands=recent))
