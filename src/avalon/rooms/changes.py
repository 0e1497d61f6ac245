"""What changed between two views, by path. It depends on the two views and on nothing else."""

from typing import Any

from msgspec.structs import asdict

from avalon.rooms.views import OwnView, SharedView

# These are compared field by field; anything else that differs is sent whole.
_NESTED = ("match", "game")
# These mostly grow at the end.
_GROWING = frozenset({"members", "chat", "gallery", "game.history", "game.secrets"})


class Changes:
    __slots__ = ("add", "set")

    def __init__(self) -> None:
        self.set: dict[str, Any] = {}
        self.add: dict[str, Any] = {}

    def __bool__(self) -> bool:
        return bool(self.set or self.add)


def changes_between(old: SharedView | OwnView, new: SharedView | OwnView) -> Changes:
    """Both views must be of the same game, or both of none."""
    changes = Changes()
    _compare(old, new, "", changes)
    return changes


def _compare(old: Any, new: Any, prefix: str, changes: Changes) -> None:
    before = _fields(old)
    for name, value in _fields(new).items():
        was = before[name]
        if value is was:
            continue
        path = prefix + name
        if path in _NESTED:
            _compare(was, value, f"{path}.", changes)
        elif value == was:
            continue
        elif path in _GROWING and value[: len(was)] == was:
            changes.add[path] = value[len(was) :]
        else:
            changes.set[path] = value


def _fields(view: Any) -> dict[str, Any]:
    return getattr(view, "__dict__", None) or asdict(view)
