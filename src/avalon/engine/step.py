"""A game is a list of steps. Each rule supplies its own, and `plan` puts them in order."""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from typing import TYPE_CHECKING, Any, ClassVar

from avalon.engine.moves import Prompt
from avalon.engine.setup import Setup
from avalon.engine.view import Board, Hand

if TYPE_CHECKING:
    from avalon.engine.state import Referee


class Step:
    """Whether a step happens depends on public facts alone, so its happening tells nobody more."""

    # A rejection sends the round back to its first step that does not have this set.
    once_a_round: ClassVar[bool] = False

    def in_play(self, setup: Setup) -> bool:
        return True

    def due(self, board: Board) -> bool:
        return True


class Automatic(Step, ABC):
    """A step that needs nobody's choice."""

    @abstractmethod
    def run(self, referee: "Referee") -> None: ...


class Decision(Step, ABC):
    """A step that waits until each of its actors has made a move."""

    phase: ClassVar[str]
    # Whether the table is told who has already moved.
    names_who_moved: ClassVar[bool] = True

    @abstractmethod
    def actors(self, board: Board) -> tuple[int, ...]: ...

    @abstractmethod
    def prompt(self, board: Board, hand: Hand) -> Prompt:
        """An actor's choices, from what that actor knows and nothing else."""

    @abstractmethod
    def resolve(self, referee: "Referee", moves: Mapping[int, Any]) -> None:
        """Act on the moves, which are by seat in seat order, whatever order they came in."""
