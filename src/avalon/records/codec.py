"""The engine's moves, events and views to and from JSON. Wrong types are refused, not coerced."""

from collections.abc import Mapping
from dataclasses import is_dataclass
from typing import Any, TypeVar, get_args

import msgspec

from avalon.engine import Event, InvalidMoveError, InvalidSetupError, Move, Options, Prompt, Secret
from avalon.engine.frozen import fill_defaults
from avalon.engine.kinds import EVENTS, MOVES, PROMPTS, SECRETS
from avalon.engine.setup import OPTION_NAMES
from avalon.engine.stated import Stated

Decoded = TypeVar("Decoded")

KINDS: Mapping[type, Mapping[str, type]] = {
    Move: MOVES,
    Prompt: PROMPTS,
    Event: EVENTS,
    Secret: SECRETS,
}

_STATED: Mapping[str, type[Stated]] = {kind.type: kind for kind in get_args(Stated)}

encode = msgspec.json.Encoder().encode


def decode_kind(base: type, fields: Any) -> Any:
    """A msgspec hook. msgspec cannot tell dataclasses apart by a tag, so this does."""
    name = fields.get("type") if isinstance(fields, dict) else None
    if not isinstance(name, str) or name not in KINDS[base]:
        raise ValueError(f"`type` must be one of {', '.join(KINDS[base])}, not {name!r}")
    return convert(fields, KINDS[base][name])


def convert(fields: Any, kind: type[Decoded]) -> Decoded:
    decoded = msgspec.convert(fields, kind, dec_hook=decode_kind)
    if is_dataclass(kind):
        fill_defaults(decoded)
    return decoded


def read_move(fields: Any) -> Move:
    """Read a move from a JSON object. Keys that are not the move's own are left alone."""
    try:
        return convert(fields, Move)
    except msgspec.ValidationError as error:
        raise InvalidMoveError("invalid_move", f"The move is malformed: {error}.") from None


def read_stated(fields: Any) -> Stated | None:
    """Read a result that stands among a record's moves. None if this is something else."""
    name = fields.get("type") if isinstance(fields, dict) else None
    if not isinstance(name, str) or name not in _STATED:
        return None
    try:
        return convert(fields, _STATED[name])
    except msgspec.ValidationError as error:
        raise InvalidMoveError("invalid_move", f"The result is malformed: {error}.") from None


def read_options(fields: Mapping[str, Any]) -> Options:
    """Read options. An unknown one is refused unless it is off, as it would change the rules."""
    chosen = {name: on for name, on in fields.items() if on is not False and on is not None}
    if chosen.get("lancelot") is True:
        # `true` means the default variant.
        del chosen["lancelot"]
    for name in chosen:
        if name not in OPTION_NAMES:
            message = f"There is no option {name!r}. The options are: {', '.join(OPTION_NAMES)}."
            raise InvalidSetupError("unknown_option", message, name=name)
    return Options(**chosen)
