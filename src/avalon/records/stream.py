"""Text to JSON values, one at a time, so that memory does not grow with the file."""

import json
import re
from collections.abc import Iterator
from typing import Any

from avalon.records.errors import RecordError, UnreadableFileError

# The longest game there is, indented and with talk, is about a tenth of this.
MAX_GAME_CHARS = 1 << 20

# Joined files leave byte-order marks between games, and old tools end a file with Ctrl-Z.
_BLANK = re.compile(r"[\s\ufeff\x1a]*")
_NEXT_GAME = re.compile(r"[\r\n]\ufeff?(?=\{)")
_BAD_BYTE = re.compile("[\udc80-\udcff]")
_DECODER = json.JSONDecoder()


def json_values(chunks: Iterator[str]) -> Iterator[Any]:
    """Each game in the text: a lone value, the items of an array, or one a line.

    A broken line gives a RecordError in its place. Damage with no way past it raises.
    """
    window = _Window(chunks)
    if not window.next_character():
        raise UnreadableFileError("empty_file", "The file is empty.")
    found_any = False
    while character := window.next_character():
        if character == "[":
            yield from _items(window)
        else:
            try:
                yield window.value()
            except UnreadableFileError as error:
                if not window.skip_to_next_game() and not found_any:
                    raise
                yield RecordError(error.code, error.message)
        found_any = True


def _items(window: "_Window") -> Iterator[Any]:
    window.advance()
    while window.next_character() != "]":
        yield window.value()
        if window.next_character() == ",":
            window.advance()
        elif window.next_character() != "]":
            raise window.broken("Expecting ',' or ']'")
    window.advance()


class _Window:
    """Holds at least one whole game's worth of the text ahead, where there is that much."""

    def __init__(self, chunks: Iterator[str]) -> None:
        self._chunks = chunks
        self._text = ""
        self._at = 0
        self._lines_passed = 0
        self._ended = False
        self._failure: UnreadableFileError | None = None

    def advance(self) -> None:
        self._at += 1

    def next_character(self) -> str:
        """Skip blanks. The empty string means the end."""
        self._fill()
        blank = _BLANK.match(self._text, self._at)
        assert blank
        if blank.end() - self._at >= MAX_GAME_CHARS:
            raise self._too_large()
        self._at = blank.end()
        self._fill()
        if self._at == len(self._text) and self._failure:
            raise self._failure
        return self._text[self._at : self._at + 1]

    def value(self) -> Any:
        start = self._at
        try:
            value, self._at = _DECODER.raw_decode(self._text, start)
        except json.JSONDecodeError as error:
            cut_short = error.pos >= len(self._text) - 8 or error.msg.startswith("Unterminated")
            if cut_short and not self._ended:
                raise self._too_large() from None
            raise self._failure or self.broken(error.msg, error.pos) from None
        except (RecursionError, ValueError):
            raise self.broken("Nested too deeply, or a number is too long") from None
        if _BAD_BYTE.search(self._text, start, self._at):
            return RecordError("not_unicode", "The text is not UTF-8. Save the file as UTF-8.")
        return value

    def skip_to_next_game(self) -> bool:
        """Go to the next line that opens an object, or else to the end."""
        found = _NEXT_GAME.search(self._text, self._at)
        if not found and not self._ended:
            raise self._too_large()
        self._at = found.end() if found else len(self._text)
        return bool(found)

    def broken(self, cause: str, position: int | None = None) -> UnreadableFileError:
        message = f"Not valid JSON at line {self._line(position or self._at)}: {cause}."
        return UnreadableFileError("not_json", message)

    def _too_large(self) -> UnreadableFileError:
        message = (
            f"No game ends within {MAX_GAME_CHARS:,} characters of line {self._line(self._at)}."
        )
        return UnreadableFileError("too_large", message)

    def _line(self, position: int) -> int:
        return self._lines_passed + self._text.count("\n", 0, position) + 1

    def _fill(self) -> None:
        if self._ended or len(self._text) - self._at >= MAX_GAME_CHARS:
            return
        self._lines_passed += self._text.count("\n", 0, self._at)
        parts = [self._text[self._at :]]
        size = len(parts[0])
        try:
            while size < 2 * MAX_GAME_CHARS:
                parts.append(next(self._chunks))
                size += len(parts[-1])
        except StopIteration:
            self._ended = True
        except UnreadableFileError as failure:
            # The games before the damage are still good.
            self._ended = True
            self._failure = failure
        self._text = "".join(parts)
        self._at = 0
