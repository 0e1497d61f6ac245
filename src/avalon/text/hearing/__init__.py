"""Understand a typed line as set phrases, in any of our languages."""

from collections.abc import Sequence

from avalon.engine import Board, Heard
from avalon.text import LANGUAGES, catalogue


def hear(
    text: str, names: Sequence[Sequence[str]], speaker: int, board: Board
) -> tuple[Heard, ...]:
    """The legal phrases in a line. `names` has, for each seat, every name that it goes by."""
    return ()


def bot_names(name: str) -> tuple[str, ...]:
    """A bot's name, such as "Kay" or "Kay 2", as the screen shows it in each language."""
    stem, *rest = name.split(" ")
    stems = (catalogue(language).get(f"bot_name.{stem}", stem) for language in LANGUAGES)
    return tuple(dict.fromkeys([name, *(" ".join([each, *rest]) for each in stems)]))
