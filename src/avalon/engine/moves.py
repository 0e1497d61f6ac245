"""What a move and a prompt are. Each rule defines its own kinds, mostly in one of three shapes."""

import operator
from abc import ABC, abstractmethod
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, ClassVar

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
    """Pick one seat."""

    id: int
    targets: tuple[int, ...]

    if TYPE_CHECKING:
        move: ClassVar[type[Targeted]]

    def moves(self) -> list[Targeted]:
        return [self.move(target) for target in self.targets]

    def check(self, move: Targeted) -> None:
        check_target(move.target, self.targets)


@dataclass(frozen=True)
class Offered(Move):
    """A move that points at one seat, or passes with None."""

    target: int | None

    def __post_init__(self) -> None:
        if self.target is not None:
            object.__setattr__(self, "target", whole_number(self.target, "target"))


@dataclass(frozen=True)
class OfferPrompt(Prompt):
    """Pick one seat, or pass."""

    id: int
    targets: tuple[int, ...]
    # Always true. It tells this shape from a TargetPrompt in JSON.
    may_pass: bool = True

    if TYPE_CHECKING:
        move: ClassVar[type[Offered]]

    def moves(self) -> list[Offered]:
        return [self.move(target) for target in (None, *self.targets)]

    def check(self, move: Offered) -> None:
        if move.target is not None:
            check_target(move.target, self.targets)


@dataclass(frozen=True)
class Chosen(Move):
    """A move that names one of a few choices."""

    choice: str

    def __post_init__(self) -> None:
        if not isinstance(self.choice, str):
            raise InvalidMoveError("invalid_move", f"`choice` must be a name, not {self.choice!r}.")


@dataclass(frozen=True)
class ChoicePrompt(Prompt):
    """Pick one of some named choices."""

    id: int
    choices: tuple[str, ...]

    if TYPE_CHECKING:
        move: ClassVar[type[Chosen]]

    def moves(self) -> list[Chosen]:
        return [self.move(choice) for choice in self.choices]

    def check(self, move: Chosen) -> None:
        if move.choice not in self.choices:
            message = f"That cannot be chosen. The choices are: {', '.join(self.choices)}."
            raise IllegalMoveError("wrong_choice", message)


def check_target(target: int, targets: tuple[int, ...]) -> None:
    if target not in targets:
        allowed = ", ".join(map(str, targets))
        message = f"Seat {target} cannot be picked. The choices are seats {allowed}."
        raise IllegalMoveError("wrong_target", message)


def whole_number(value: Any, name: str) -> int:
    """Accept any integer, NumPy's included, but not a boolean."""
    if type(value) is int:
        return value
    if not isinstance(value, bool):
        # Every array has `__index__`, but only one of a single integer and no axis can answer it.
        with suppress(TypeError):
            return operator.index(value)
    raise InvalidMoveError("invalid_move", f"`{name}` takes whole numbers, not {value!r}.")


def check_boolean(value: object, name: str) -> None:
    if not isinstance(value, bool):
        raise InvalidMoveError("invalid_move", f"`{name}` must be true or false, not {value!r}.")
