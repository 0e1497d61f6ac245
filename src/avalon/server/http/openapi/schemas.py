"""JSON schemas of the message types. msgspec writes them, and this adds what it cannot know."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any, get_type_hints

import msgspec
from msgspec import inspect

from avalon.engine import Options, View
from avalon.engine.kinds import MOVES
from avalon.live.frames import Ack, Change, Pong, Refusal
from avalon.records.codec import KINDS
from avalon.rooms.commands import ROOM_COMMANDS, Command
from avalon.rooms.views import OwnView, SharedView

Schema = dict[str, Any]

_REFERENCE = "#/components/schemas/{name}"
# A schema keeps the name that it was released under, even when its class is renamed.
_RELEASED_NAMES = {"BeliefTimeline": "Eyes", "PrivateObservation": "Glimpse"}
_FRAMES = (Change, Ack, Refusal, Pong)

# As `whole_view` puts it together.
_ROOM_FIELDS = get_type_hints(SharedView) | get_type_hints(OwnView) | {"game": View | None}
Room = msgspec.defstruct(
    "Room",
    list(_ROOM_FIELDS.items()),
    namespace={"__doc__": "A room, as one member sees it. `game` is their view of the game."},
)


class Schemas:
    def __init__(self, requests: Iterable[type], answers: Iterable[type]) -> None:
        bodies = [kind for kind in requests if kind is not Command]
        taken = _classes_in([*bodies, *ROOM_COMMANDS.values(), *MOVES.values(), Options])
        given = _classes_in([*answers, *_FRAMES])
        classes = list(dict.fromkeys([*taken, *given]))
        references, self.components = msgspec.json.schema_components(
            classes, schema_hook=lambda base: _reference(base.__name__), ref_template=_REFERENCE
        )
        self._names = {
            kind: reference["$ref"].rpartition("/")[2]
            for kind, reference in zip(classes, references, strict=True)
        }
        for kind in classes:
            self._require_what_is_always_there(kind, is_taken=kind in taken)
        for base in KINDS:
            kinds = _kinds_sent(base)
            self._add_union(base.__name__, {tag: self._names[kinds[tag]] for tag in kinds})
        self._add_commands()
        self._add_frames()
        self._restore_released_names()

    def reference(self, kind: type) -> Schema:
        return _reference("Command" if kind is Command else self._names[kind])

    def _schema(self, kind: type) -> Schema:
        return self.components[self._names[kind]]  # type: ignore[no-any-return]

    def _require_what_is_always_there(self, kind: type, is_taken: bool) -> None:
        """msgspec describes what it would read, but the server also writes out the defaults."""
        schema = self._schema(kind)
        config = getattr(kind, "__struct_config__", None)
        is_sparse = is_taken or (config is not None and config.omit_defaults)
        required = schema.get("required", [])
        schema["required"] = [
            name
            for name in schema["properties"]
            if (not is_sparse or name in required or name == "type")
            and name not in getattr(kind, "omitted", ())
        ]

    def _restore_released_names(self) -> None:
        text = msgspec.json.encode(self.components).decode()
        for name, released in _RELEASED_NAMES.items():
            # The name stands as a key, as a title, and at the end of references.
            text = re.sub(rf'(?<=["/]){name}"', f'{released}"', text)
        self.components = msgspec.json.decode(text)

    def _add_commands(self) -> None:
        commands = {tag: self._names[kind] for tag, kind in ROOM_COMMANDS.items()}
        for kind in ROOM_COMMANDS.values():
            fields = self._schema(kind)["properties"]
            if "options" in fields:
                # The command takes any object, so as to name an unknown option in its refusal.
                fields["options"] = {"anyOf": [self.reference(Options), {"type": "null"}]}

        envelope = {
            "id": self._schema(ROOM_COMMANDS["start"])["properties"]["id"],
            "prompt": {"type": "integer", "description": "The id of the prompt that it answers."},
        }
        for tag, move in MOVES.items():
            commands[tag] = f"{self._names[move]}Command"
            self._add_extended(commands[tag], move, envelope)
        self._add_union("Command", commands)

    def _add_frames(self) -> None:
        self._add_extended("RoomFrame", Room, {"type": {"enum": ["room"]}})
        frames = {str(kind.__struct_config__.tag): self._names[kind] for kind in _FRAMES}
        self._add_union("Frame", {"room": "RoomFrame", **frames})

    def _add_extended(self, name: str, kind: type, fields: Mapping[str, Schema]) -> None:
        schema = self._schema(kind)
        self.components[name] = schema | {
            "title": name,
            "properties": {**fields, **schema["properties"]},
            "required": [*fields, *schema["required"]],
        }

    def _add_union(self, name: str, names_by_tag: Mapping[str, str]) -> None:
        mapping = {tag: _REFERENCE.format(name=member) for tag, member in names_by_tag.items()}
        self.components[name] = {
            "title": name,
            "oneOf": [{"$ref": member} for member in mapping.values()],
            "discriminator": {"propertyName": "type", "mapping": mapping},
        }


def _reference(name: str) -> Schema:
    return {"$ref": _REFERENCE.format(name=name)}


def _kinds_sent(base: type) -> dict[str, type]:
    """The events of turn-taking change a view, but never stand in one."""
    return {tag: kind for tag, kind in KINDS[base].items() if getattr(kind, "kept", True)}


def _classes_in(roots: Sequence[type]) -> list[type]:
    """These structs and dataclasses, and all that their fields lead to."""
    found: list[type] = []
    unread = list(inspect.multi_type_info(roots))
    while unread:
        info = unread.pop(0)
        if isinstance(info, inspect.StructType | inspect.DataclassType):
            if info.cls in found:
                continue
            found.append(info.cls)
        unread += _parts_of(info)
    return found


def _parts_of(info: inspect.Type) -> Iterator[inspect.Type]:
    match info:
        case inspect.StructType(fields=fields) | inspect.DataclassType(fields=fields):
            yield from (field.type for field in fields)
        case inspect.CustomType(cls=base):
            yield from inspect.multi_type_info(list(_kinds_sent(base).values()))
        case inspect.UnionType(types=parts) | inspect.TupleType(item_types=parts):
            yield from parts
        case inspect.CollectionType(item_type=part) | inspect.DictType(value_type=part):
            yield part
