"""Write the client's protocol types, message keys and rule tables from the Python side.

With --check, change nothing, and fail if they have drifted.
"""

import json
import sys
from pathlib import Path
from typing import Any, get_args

import msgspec
from msgspec import inspect

from avalon.analysis.belief_timeline import Coaching
from avalon.analysis.history import History
from avalon.analysis.review import Review
from avalon.bots import DEFAULT_BOT, LOBBY_BOTS
from avalon.engine import Move, Options, Phrase, Role, Side, View
from avalon.engine import table as figures
from avalon.engine.advice import PRESETS, Remark
from avalon.engine.kinds import PROMPTS
from avalon.engine.piles import (
    LARGE_TABLE,
    LOYALTY_COPIES,
    PLOT_COPIES,
    PLOT_DRAWS,
    LoyaltyCard,
    PlotCard,
)
from avalon.engine.powers import Sight, cards_allowed, sight_of
from avalon.engine.roles import BASE_ROLES, PLAIN_ROLES, in_deck_order
from avalon.engine.rules.checks import Check
from avalon.engine.rules.lancelot import FIRST_ROUND
from avalon.engine.rules.plot.at_once import AT_ONCE
from avalon.engine.setup import BASE_OPTIONS, DEFAULT_ROLES, LANCELOT_VARIANTS, NEEDS
from avalon.engine.talk import ReasonKind
from avalon.engine.traits import FAIL
from avalon.live.frames import Ack, Change, Pong, Refusal
from avalon.records.codec import KINDS
from avalon.rooms import codes
from avalon.rooms.commands import ROOM_COMMANDS
from avalon.rooms.room import MotionKind, Notice
from avalon.rooms.views import OwnView, SharedView
from avalon.text import LANGUAGES
from avalon.text.narrator import CALLS

ROOT = Path(__file__).parent.parent
OUTPUT = ROOT / "web" / "src" / "generated"
MESSAGES = ROOT / "src" / "avalon" / "text" / "messages"
HEADER = "// Written by scripts/generate.py. Change the Python side and run that again.\n\n"
ALIASES = {
    "Check": Check,
    "LoyaltyCard": LoyaltyCard,
    "MotionKind": MotionKind,
    "Notice": Notice,
    "Phrase": Phrase,
    "PlotCard": PlotCard,
    "ReasonKind": ReasonKind,
    "Remark": Remark,
}


class Types:
    """TypeScript declarations for Python types, and for every type that those refer to."""

    def __init__(self) -> None:
        self.declared: dict[str, str] = {}
        self._aliases = {frozenset(get_args(alias)): name for name, alias in ALIASES.items()}

    def name(self, python_type: Any) -> str:
        return self._spell(inspect.type_info(python_type))

    def union(self, name: str, members: list[str]) -> str:
        self.declared[name] = f"export type {name} =\n  | " + "\n  | ".join(members) + ";"
        return name

    def _spell(self, kind: inspect.Type) -> str:
        match kind:
            case inspect.NoneType():
                return "null"
            case inspect.BoolType():
                return "boolean"
            case inspect.IntType() | inspect.FloatType():
                return "number"
            case inspect.StrType():
                return "string"
            case inspect.AnyType():
                return "unknown"
            case inspect.LiteralType(values=values):
                members = [json.dumps(value) for value in values]
                alias = self._aliases.get(frozenset(values))
                return self.union(alias, members) if alias else " | ".join(members)
            case inspect.EnumType(cls=enum):
                return self.union(enum.__name__, [json.dumps(item.value) for item in enum])
            case inspect.UnionType(types=members):
                return " | ".join(map(self._spell, members))
            case inspect.VarTupleType(item_type=item) | inspect.ListType(item_type=item):
                spelled = self._spell(item)
                return f"({spelled})[]" if " " in spelled else f"{spelled}[]"
            case inspect.DictType(value_type=value):
                return f"Record<string, {self._spell(value)}>"
            case inspect.CustomType(cls=base):
                kinds = [kind for kind in KINDS[base].values() if getattr(kind, "kept", True)]
                return self.union(base.__name__, sorted(map(self.name, kinds)))
            case inspect.StructType() | inspect.DataclassType():
                return self._interface(kind)
        raise NotImplementedError(kind)

    def _interface(self, kind: inspect.StructType | inspect.DataclassType) -> str:
        name = kind.cls.__name__
        is_command = kind.cls in ROOM_COMMANDS.values()
        config = getattr(kind.cls, "__struct_config__", None)
        sparse = is_command or issubclass(kind.cls, Move) or bool(config and config.omit_defaults)

        lines = [f"  type: {json.dumps(config.tag)};"] if config and config.tag else []
        for field in kind.fields:
            if not (is_command and field.name == "id"):
                optional = sparse and not field.required and field.name != "type"
                optional = optional or field.name in getattr(kind.cls, "omitted", ())
                lines.append(f"  {field.name}{'?' if optional else ''}: {self._spell(field.type)};")
        self.declared[name] = "\n".join([f"export interface {name} {{", *lines, "}"])
        return name


def protocol() -> dict[str, str]:
    game = Types()
    game.name(View)
    room = Types()
    for root in (SharedView, OwnView):
        room.name(root)
    frames = Types()
    frames.union("RoomCommand", [frames.name(kind) for kind in ROOM_COMMANDS.values()])
    frames.union("Reply", [frames.name(kind) for kind in (Change, Ack, Refusal, Pong)])

    analysis = Types()
    for root in (Review, History, Coaching):
        analysis.name(root)

    files: dict[str, str] = {}
    home: dict[str, str] = {}
    for module, types in {
        "game": game,
        "room": room,
        "frames": frames,
        "analysis": analysis,
    }.items():
        new = {name: code for name, code in sorted(types.declared.items()) if name not in home}
        body = "\n\n".join(new.values())
        words = set("".join(char if char.isalnum() else " " for char in body).split())
        imports = [
            f'import type {{ {name} }} from "./{home[name]}";\n' for name in home if name in words
        ]
        files[f"{module}.ts"] = "".join(imports) + ("\n" if imports else "") + body + "\n"
        home |= dict.fromkeys(new, module)
    return files


def sights(variant: int) -> dict[Role, dict[str, tuple[Role, ...]]]:
    """Who sees whom in the first Lancelot variant; in a later one, only what differs from that."""

    def listed(sight: Sight) -> dict[str, tuple[Role, ...]]:
        return {shown_as: in_deck_order(roles) for shown_as, roles in vars(sight).items()}

    return {
        role: listed(sight)
        for role in Role
        if (sight := sight_of(role, Options(lancelot=variant))) != sight_of(role, Options())
        or variant == 1
    }


def must_fail(variant: int) -> list[Role]:
    options = Options(lancelot=variant)
    return [role for role in Role if cards_allowed(role, Side.EVIL, 1, options) == (FAIL,)]


def constants() -> str:
    by_players = "Record<number, number[]>"
    by_role = "Partial<Record<Role, { evil: Role[]; merlin: Role[]; known: Role[] }>>"
    preset = "{ fewest: number; roles: Role[]; options: Options }"
    preset_names = " | ".join(map(json.dumps, PRESETS))
    values: dict[str, tuple[str, Any]] = {
        "ROLES": ("Role[]", list(Role)),
        "BASE_ROLES": ("Role[]", BASE_ROLES),
        "SIDE_OF": ("Record<Role, Side>", {role: role.side for role in Role}),
        "PLAIN_ROLES": ("Record<Side, Role>", PLAIN_ROLES),
        "DEFAULT_ROLES": ("Role[]", DEFAULT_ROLES),
        "NEEDS": ("Partial<Record<Role, [Role, string]>>", NEEDS),
        "SIGHTS": (f"Record<number, {by_role}>", {n: sights(n) for n in LANCELOT_VARIANTS}),
        "MUST_FAIL": ("Record<number, Role[]>", {n: must_fail(n) for n in LANCELOT_VARIANTS}),
        "BRUTE_FAILS_UP_TO": ("number", Role.BRUTE.traits.last_fail),
        "PRIVATE_MOVES": ("string[]", sorted(tag for tag in PROMPTS if PROMPTS[tag].private)),
        "BASE_OPTIONS": ("", BASE_OPTIONS),
        "DEFAULT_OPTIONS": ("Options", Options()),
        "PRESETS": (f"Record<{preset_names}, {preset}>", PRESETS),
        "LANCELOT_VARIANTS": ("", LANCELOT_VARIANTS),
        "LOYALTY_COPIES": ("Record<number, Partial<Record<LoyaltyCard, number>>>", LOYALTY_COPIES),
        "FIRST_LOYALTY_ROUND": ("Record<number, number>", FIRST_ROUND),
        "PLOT_COPIES": ("Record<PlotCard, [number, number]>", PLOT_COPIES),
        "PLOT_AT_ONCE": ("PlotCard[]", list(AT_ONCE)),
        "PLOT_DRAWS": ("Record<number, number>", PLOT_DRAWS),
        "LARGE_TABLE": ("number", LARGE_TABLE),
        "MIN_PLAYERS": ("number", figures.MIN_PLAYERS),
        "MAX_PLAYERS": ("number", figures.MAX_PLAYERS),
        "MAX_REJECTIONS": ("number", figures.MAX_REJECTIONS),
        "QUESTS_TO_WIN": ("number", figures.QUESTS_TO_WIN),
        "EVIL_COUNT": ("Record<number, number>", figures.EVIL_COUNT),
        "TEAM_SIZES": (by_players, figures.TEAM_SIZES),
        "FAILS_NEEDED": (by_players, figures.FAILS_NEEDED),
        "CALLS": ("{ key: string; needs: Role[]; unless: Role[]; variants: number[] }[]", CALLS),
        "CODE_LENGTH": ("number", codes.LENGTH),
        "LOBBY_BOTS": ("", LOBBY_BOTS),
        "DEFAULT_BOT": ("", DEFAULT_BOT),
        "LANGUAGES": ("", LANGUAGES),
    }
    lines = ['import type { LoyaltyCard, Options, PlotCard, Role, Side } from "./game";']
    for name, (kind, value) in values.items():
        spelled = _literal(msgspec.to_builtins(value))
        declared = f"{name}: {kind} = {spelled}" if kind else f"{name} = {spelled} as const"
        lines.append(f"export const {declared};")
    return "\n\n".join(lines) + "\n"


def _literal(value: Any, indent: str = "") -> str:
    """JSON, with a line for each item where it would not fit on one."""
    flat = json.dumps(value)
    if len(flat) < (200 if indent else 60):
        return flat
    inner = indent + "  "
    if isinstance(value, dict):
        items = [f"{json.dumps(str(key))}: {_literal(item, inner)}" for key, item in value.items()]
    else:
        items = [_literal(item, inner) for item in value]
    return flat[0] + "".join(f"\n{inner}{item}," for item in items) + f"\n{indent}{flat[-1]}"


def message_keys() -> str:
    # web/build.mjs leaves out the same.
    unused = {"lab", "prose", "terminal"}
    parts = sorted({path.stem for path in (MESSAGES / "en").glob("*.json")} - unused)
    folder = "../../../src/avalon/text/messages/en"
    imports = "".join(f'import type {part} from "{folder}/{part}.json";\n' for part in parts)
    keys = "".join(f"\n  | keyof typeof {part}" for part in parts)
    return f"{imports}\nexport type MessageKey ={keys};\n"


def main(check: bool) -> int:
    files = protocol() | {"constants.ts": constants(), "messages.ts": message_keys()}
    stale = []
    for name, body in files.items():
        path = OUTPUT / name
        if not path.exists() or path.read_text(encoding="utf-8") != HEADER + body:
            stale.append(name)
            if not check:
                path.write_text(HEADER + body, encoding="utf-8", newline="\n")
    if check and stale:
        print(f"Out of date: {', '.join(stale)}. Run scripts/generate.py.", file=sys.stderr)
        return 1
    return 0


if __name__ == "__main__":
    sys.exit(main(check="--check" in sys.argv[1:]))
