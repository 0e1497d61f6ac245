"""Users' text on a terminal: harmless, and lined up whatever its script."""

import unicodedata
from collections.abc import Sequence

from wcwidth import wcswidth

# Controls, format characters such as bidi overrides, surrogates and line separators.
_UNSAFE = {"Cc", "Cf", "Cs", "Zl", "Zp"}
_JOINERS = "\u200c\u200d"


def printable(text: str) -> str:
    """Spell out every character that a terminal might act on."""
    return "".join(ascii(char)[1:-1] if _is_unsafe(char) else char for char in text)


def _is_unsafe(char: str) -> bool:
    return unicodedata.category(char) in _UNSAFE and char not in _JOINERS


def shorten(text: str, columns: int) -> str:
    if wcswidth(text) <= columns:
        return text
    text = text[: 4 * columns]
    while wcswidth(text) >= columns:
        text = text[:-1]
    return text + "…"


def aligned(rows: Sequence[Sequence[str]]) -> list[str]:
    """Pad cells into columns. A row of one cell runs across them all."""
    full = [row for row in rows if len(row) > 1]
    widths = [max(map(wcswidth, column)) for column in zip(*full, strict=True)]
    lines = []
    for row in rows:
        cells = [cell + " " * (widths[index] - wcswidth(cell)) for index, cell in enumerate(row)]
        lines.append("  ".join(cells).rstrip())
    return lines
