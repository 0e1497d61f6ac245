"""The commands that members send, reading them from JSON, and what they come to."""

from typing import Any

import msgspec

from avalon import codec
from avalon.engine.kinds import MOVES
from avalon.rooms.commands.base import Command, CommandId, Context
from avalon.rooms.commands.lobby import AddBot, Arrange, Configure, Sit, Start
from avalon.rooms.commands.members import Leave, Lock, MakeHost, Remove
from avalon.rooms.commands.motions import Ask, Consent, Resume, showing_out
from avalon.rooms.commands.moves import MakeMove, Pause, Pick, Retract
from avalon.rooms.commands.talk import Chat, Say
from avalon.rooms.facts import Fact, after
from avalon.rooms.refusal import RefusedError
from avalon.rooms.room import Room

__all__ = ["ROOM_COMMANDS", "Command", "Context", "outcome", "read_command"]

ROOM_COMMANDS: dict[str, type[Command]] = {
    str(kind.__struct_config__.tag): kind
    for kind in (
        *(Sit, Arrange, AddBot, Configure, Start),
        *(Leave, Remove, Lock, MakeHost),
        *(Pick, Retract, Pause, Chat, Say),
        *(Ask, Consent, Resume),
    )
}


class _Envelope(msgspec.Struct):
    id: CommandId
    type: str
    prompt: int | None = None


def read_command(fields: Any) -> Command:
    try:
        envelope = msgspec.convert(fields, _Envelope)
        if envelope.type in MOVES:
            if envelope.prompt is None:
                raise msgspec.ValidationError("a move needs the id of its `prompt`")
            move = codec.convert(fields, MOVES[envelope.type])
            return MakeMove(envelope.prompt, move, id=envelope.id)
        if envelope.type in ROOM_COMMANDS:
            return msgspec.convert(fields, ROOM_COMMANDS[envelope.type])
    except msgspec.ValidationError as error:
        raise RefusedError("invalid_request", cause=str(error)[:200]) from None
    raise RefusedError("unknown_command", types=", ".join([*MOVES, *ROOM_COMMANDS]))


def outcome(command: Command, room: Room, context: Context) -> tuple[list[Fact], Room]:
    """The facts to store, and the room that they make. Raises AvalonError to refuse."""
    facts = command.decide(room, context)
    changed = after(room, facts, context.now)
    # A motion can end in many ways: by its count, by a voter's leaving, or with the game.
    if room.motion and (more := showing_out(room.motion, changed, context)):
        return facts + more, after(changed, more, context.now)
    return facts, changed
