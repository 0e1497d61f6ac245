"""What nodes that share a store tell each other. None of it is needed for a move to be safe."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Collection
from typing import NamedTuple


class Survey(NamedTuple):
    """A room as the store has it: its last entry, and the members connected to other nodes."""

    seq: int
    elsewhere: frozenset[int]


class Peers(ABC):
    @abstractmethod
    def start(self, on_hint: Callable[[str, int], None]) -> None:
        """Call back with other nodes' hints. Any of them may be lost."""

    @abstractmethod
    def hint(self, room: str, seq: int = 0) -> None:
        """Say that this entry is committed; or, with 0, that something else has changed."""

    @abstractmethod
    def set_connected(self, room: str, members: Collection[int]) -> None:
        """Say who is connected to this node."""

    @abstractmethod
    async def survey(self, rooms: Collection[str]) -> dict[str, Survey]:
        """A room that is left out no longer exists."""
