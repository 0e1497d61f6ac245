"""A result as it is stored, with its trace of corrections."""

from collections.abc import Callable, Iterator, Mapping
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from avalon.analysis.results import GameResult


class Correction(Struct, frozen=True):
    """Who changed a result, when, and what it said before."""

    by: str
    at: int
    before: GameResult


class Result(Struct, frozen=True, omit_defaults=True):
    """`game` has players' ids where it would have their names. A bot's seat keeps a name."""

    id: str
    # In milliseconds since 1970. It orders the results, so even an undated one has it.
    played_at: int
    source: Literal["table", "box", "import"]
    game: GameResult
    # The player who entered or imported it, and when.
    by: str | None = None
    entered_at: int | None = None
    imported_by: str | None = None
    corrections: tuple[Correction, ...] = ()


def players_in(game: GameResult) -> Iterator[str]:
    """Its people, including any who left early."""
    yield from (name for name, is_bot in zip(game.names, game.bots, strict=True) if not is_bot)
    yield from (name for name in game.left_early if name is not None)


def renamed(game: GameResult, rename: Callable[[str], str]) -> GameResult:
    """Rename the people. Bots are numbered, as one that stood in bears its player's name."""
    seats = enumerate(zip(game.names, game.bots, strict=True), start=1)
    return replace(
        game,
        names=tuple(f"Bot {seat}" if is_bot else rename(name) for seat, (name, is_bot) in seats),
        left_early=tuple(name and rename(name) for name in game.left_early),
    )


def after_merges(game: GameResult, merges: Mapping[str, str]) -> GameResult:
    return renamed(game, lambda player: merges.get(player, player)) if merges else game
