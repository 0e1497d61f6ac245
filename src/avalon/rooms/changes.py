"""What changed between two views, by path. It depends on the two views and on nothing else."""

from typing import Any

from msgspec.structs import asdict, replace

from avalon.engine import Hand
from avalon.rooms.views import OwnView, SharedView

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
    if old.game and new.game and replace(new, game=old.game) == old:
        # Most moves change the game alone.
        _compare(vars(old.game), vars(new.game), "game.", changes)
    else:
        _compare(asdict(old), asdict(new), "", changes)
    return changes


def hand_changes(old: Hand, new: Hand) -> Changes:
    """The same, where nothing else of one's own has changed."""
    changes = Changes()
    _compare(vars(old), vars(new), "game.", changes)
    return changes


def _compare(old: dict[str, Any], new: dict[str, Any], prefix: str, changes: Changes) -> None:
    for name, value in new.items():
        if value is old[name]:
            continue
        was, path = old[name], prefix + name
        if path == "game":
            _compare(vars(was), vars(value), "game.", changes)
        elif path == "match":
            _compare(asdict(was), asdict(value), "match.", changes)
        elif path in _GROWING and len(value) > len(was) and value[: len(was)] == was:
            changes.add[path] = value[len(was) :]
        elif value != was:
            changes.set[path] = value
