"""Printing users' text on a terminal: escaped, and lined up in any script."""

import unicodedata
from collections.abc import Sequence

from wcwidth import clip, ljust, width

# Controls, format characters such as bidi overrides, surrogates and line separators.
_UNSAFE = {"Cc", "Cf", "Cs", "Zl", "Zp"}
# Emoji and several scripts need these two format characters.
_JOINERS = "\u200c\u200d"


def printable(text: str) -> str:
    """Escape every character that a terminal might act on."""
    return "".join(ascii(char)[1:-1] if _is_unsafe(char) else char for char in text)


def _is_unsafe(char: str) -> bool:
    return unicodedata.category(char) in _UNSAFE and char not in _JOINERS


def shorten(text: str, columns: int) -> str:
    if width(text) <= columns:
        return text
    return clip(text, 0, columns - 1, fillchar="") + "…"


def aligned(rows: Sequence[Sequence[str]]) -> list[str]:
    """Pad cells into columns. A row of one cell runs across them all."""
    full = [row for row in rows if len(row) > 1]
    widths = [max(map(width, column)) for column in zip(*full, strict=True)]
    lines = []
    for row in rows:
        cells = [ljust(cell, widths[index]) for index, cell in enumerate(row)]
        lines.append("  ".join(cells).rstrip())
    return lines
