"""A game is a list of steps. Each rule supplies its own, and `plan` puts them in order."""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from dataclasses import dataclass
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
    # While this step is in play, that one is not.
    replaces: ClassVar[type["Step"] | None] = None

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


class Solo(Decision, ABC):
    """A decision that is one seat's alone."""

    @abstractmethod
    def actor(self, board: Board) -> int: ...

    @abstractmethod
    def act(self, referee: "Referee", seat: int, move: Any) -> None: ...

    def actors(self, board: Board) -> tuple[int, ...]:
        return (self.actor(board),)

    def resolve(self, referee: "Referee", moves: Mapping[int, Any]) -> None:
        [(seat, move)] = moves.items()
        self.act(referee, seat, move)


@dataclass(frozen=True)
class FollowUp(Solo, ABC):
    """A decision that another step pushes, for a seat that the whole table could name."""

    seat: int

    def actor(self, board: Board) -> int:
        return self.seat
