"""Prompts, which ask a seat to choose, and moves, which answer them.

Most add-ons' prompts take one of the three shapes here: pick a seat, pick a seat or pass, or pick a
named choice. The client, the bots and the prose handle a prompt by its shape.
"""

import operator
from abc import ABC, abstractmethod
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, ClassVar

from avalon.engine.errors import IllegalMoveError, InvalidMoveError
from avalon.engine.frozen import Tagged


class Move(Tagged):
    """One seat's answer to a prompt."""


class Prompt(Tagged, ABC):
    """What one seat must do now, with its legal choices. Its `type` is that of its moves."""

    # On a shared phone, a private prompt is answered with the screen hidden from the others. Turn
    # this off only if the whole table may see both the choices and the answer.
    private: ClassVar[bool] = True

    if TYPE_CHECKING:

        @property
        def id(self) -> int: ...

    @abstractmethod
    def moves(self) -> Sequence[Move]:
        """Every legal move. The first is the one that does least harm when time runs out."""

    @abstractmethod
    def check(self, move: Any) -> None:
        """Raise IllegalMoveError unless this move, of the prompt's type, is legal."""


class ShapedPrompt(Prompt):
    def move(self, pick: int | str | None) -> Move:
        """The move that answers this prompt with that seat or choice."""
        move: Move = Move.by_tag[self.type](pick)
        return move


@dataclass(frozen=True)
class Targeted(Move):
    """A move that picks one seat."""

    target: int

    def __post_init__(self) -> None:
        object.__setattr__(self, "target", whole_number(self.target, "target"))


@dataclass(frozen=True)
class TargetPrompt(ShapedPrompt):
    """Pick one seat."""

    id: int
    targets: tuple[int, ...]

    def moves(self) -> list[Move]:
        return [self.move(target) for target in self.targets]

    def check(self, move: Targeted) -> None:
        check_target(move.target, self.targets)


@dataclass(frozen=True)
class Offered(Move):
    """A move that picks one seat, or passes with None."""

    target: int | None

    def __post_init__(self) -> None:
        if self.target is not None:
            object.__setattr__(self, "target", whole_number(self.target, "target"))


@dataclass(frozen=True)
class OfferPrompt(ShapedPrompt):
    """Pick one seat, or pass."""

    id: int
    targets: tuple[int, ...]
    # Always true. It tells this shape from a TargetPrompt in JSON.
    may_pass: bool = True

    def moves(self) -> list[Move]:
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
class ChoicePrompt(ShapedPrompt):
    """Pick one of some named choices."""

    id: int
    choices: tuple[str, ...]

    def moves(self) -> list[Move]:
        return [self.move(choice) for choice in self.choices]

    def check(self, move: Chosen) -> None:
        if move.choice not in self.choices:
            message = f"That cannot be chosen. The choices are: {', '.join(self.choices)}."
            raise IllegalMoveError("wrong_choice", message)


def check_phase(move: Move, phase: str) -> None:
    if move.type != phase:
        raise IllegalMoveError("wrong_phase", f"The game awaits `{phase}`, not `{move.type}`.")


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
