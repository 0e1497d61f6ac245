"""What every club command is given, and what it comes to."""

from collections.abc import Collection, Mapping, Sequence
from random import Random
from typing import ClassVar, NamedTuple

from msgspec import Struct

from avalon.clubs.club import Access, Club, Player
from avalon.clubs.results import Result


class Context(NamedTuple):
    """All that a decision needs from outside the club."""

    # The member who sent the command.
    caller: Player
    access: Access
    # The id that the caller gave the command.
    command_id: str
    now: int
    rng: Random
    # The results that the command's `reads` asked for.
    results: Sequence[Result] = ()
    # For a split: each rated player's rating, and the rooms in which a game is running.
    ratings: Mapping[str, int] = {}
    running: Collection[str] = ()


class Reads(NamedTuple):
    """Which stored results a command must see: by id, by player, the latest few, or all."""

    ids: Collection[str] = ()
    players: Collection[str] = ()
    latest: int = 0
    everything: bool = False


class Outcome(NamedTuple):
    club: Club
    # To be stored, each in place of any that has its id.
    results: Sequence[Result] = ()
    # The import whose results are to be deleted.
    undone_import: str | None = None
    # Whether one of the results may replace one that has another `played_at`.
    redates: bool = False


class ClubCommand(Struct, frozen=True):
    needs: ClassVar[Access] = Access.ADMIN

    def reads(self, club: Club, context: Context) -> Reads:
        return Reads()

    def decide(self, club: Club, context: Context) -> Outcome:
        """Raises AvalonError to refuse."""
        raise NotImplementedError
