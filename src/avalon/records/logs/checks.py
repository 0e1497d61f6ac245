"""What the readers of logs share: a log's shape, its names, and its refusals."""

import unicodedata
from collections.abc import Iterable, Mapping
from typing import Any, TypeVar

import msgspec

from avalon.engine import AvalonError, Board, Role, Side
from avalon.engine.roles import parse_role
from avalon.records.errors import RecordError

Log = TypeVar("Log")


def inconsistent(message: str) -> RecordError:
    return RecordError("invalid_log", message)


def different_rules(message: str) -> RecordError:
    return RecordError("different_rules", message)


def parsed(fields: dict[str, Any], kind: type[Log]) -> Log:
    try:
        return msgspec.convert(fields, kind, str_keys=True)
    except msgspec.ValidationError as error:
        raise inconsistent(f"The log is malformed: {error}.") from None


def role_named(name: str, own_words: Mapping[str, str]) -> Role:
    """`own_words` has, in lower case, the program's names for roles that we call otherwise."""
    try:
        return parse_role(own_words.get(name.strip().lower(), name))
    except AvalonError as error:
        raise RecordError(error.code, error.message) from None


def check_winner(board: Board, stated: Side | None) -> None:
    if stated is not None and stated != board.winner:
        found = f"give it to {board.winner}" if board.winner else "do not finish the game"
        raise inconsistent(f"The log says that {stated} won, but its moves {found}.")


class Seats:
    """Finds a seat by its player's name, which is how a log refers to players."""

    def __init__(self, names: Iterable[str]) -> None:
        self.names = tuple(names)
        self._seats = {_composed(name): seat for seat, name in enumerate(self.names)}
        if len(self._seats) != len(self.names):
            raise inconsistent("Two players have the same name.")

    def __len__(self) -> int:
        return len(self._seats)

    def __contains__(self, name: str) -> bool:
        return _composed(name) in self._seats

    def __getitem__(self, name: str) -> int:
        if name not in self:
            raise inconsistent(f"{name!r} is not one of the players.")
        return self._seats[_composed(name)]


def _composed(name: str) -> str:
    return unicodedata.normalize("NFC", name)
