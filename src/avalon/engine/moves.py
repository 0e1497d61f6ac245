"""What a move and a prompt are. Each rule defines its own kinds."""

import operator
from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from avalon.engine.errors import IllegalMoveError, InvalidMoveError


class Tagged:
    """Has a `type` field, made by `tag`."""

    if TYPE_CHECKING:

        @property
        def type(self) -> str: ...


class Move(Tagged):
    """One seat's answer to a prompt."""


class Prompt(Tagged, ABC):
    """What one seat must do now, with its legal choices. Its `type` is that of its moves."""

    if TYPE_CHECKING:

        @property
        def id(self) -> int: ...

    @abstractmethod
    def moves(self) -> Sequence[Move]:
        """Every legal move. The first is the one that does least harm when time runs out."""

    @abstractmethod
    def check(self, move: Any) -> None:
        """Raise IllegalMoveError unless this move, of the prompt's type, is legal."""


@dataclass(frozen=True)
class Targeted(Move):
    """A move that points at one seat."""

    target: int

    def __post_init__(self) -> None:
        object.__setattr__(self, "target", whole_number(self.target, "target"))


@dataclass(frozen=True)
class TargetPrompt(Prompt):
    id: int
    targets: tuple[int, ...]

    def check(self, move: Targeted) -> None:
        if move.target not in self.targets:
            allowed = ", ".join(map(str, self.targets))
            message = f"Seat {move.target} cannot be picked. The choices are seats {allowed}."
            raise IllegalMoveError("wrong_target", message)


def whole_number(value: Any, name: str) -> int:
    """Accept any integer, NumPy's included, but not a boolean."""
    if isinstance(value, bool) or not hasattr(value, "__index__"):
        raise InvalidMoveError("invalid_move", f"`{name}` takes whole numbers, not {value!r}.")
    return operator.index(value)


def check_boolean(value: object, name: str) -> None:
    if not isinstance(value, bool):
        raise InvalidMoveError("invalid_move", f"`{name}` must be true or false, not {value!r}.")
