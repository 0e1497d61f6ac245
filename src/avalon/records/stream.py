"""The JSON values in a file, one at a time, so that memory does not grow with the file."""

import codecs
import gzip
import io
import json
import re
import zlib
from collections.abc import Iterator
from typing import IO, Any, cast

from avalon.records.errors import RecordError, UnreadableFileError

# The longest possible game, indented and with talk, is about a tenth of this.
MAX_GAME_CHARS = 1 << 20

# Between games may lie blanks, an array's punctuation, the byte-order marks of joined files, and
# the Ctrl-Z with which Windows' `copy` ends one. Anything else begins a value.
_VALUE = re.compile(r"[^\s,\[\]\ufeff\x1a]")
_NEXT_GAME = re.compile(r"[\r\n]\ufeff?(?=\{)")
# A collection is an object that has its games in an array under "games", beside plain values such
# as a count or a list of names. It may be far longer than a game, so its games are read one by one.
_STRING = r'"(?:[^"\\\n]|\\.)*+"'
_SCALAR = rf"(?:{_STRING}|[\w.+-]++)"
_PLAIN_VALUE = rf"(?:{_SCALAR}|\[(?:[\s,]*+{_SCALAR})*+\s*+\])"
_PLAIN_MEMBERS = rf'(?:(?!"format"){_STRING}\s*+:\s*+{_PLAIN_VALUE}[\s,]*+)*+'
_COLLECTION_START = re.compile(rf'\{{\s*+{_PLAIN_MEMBERS}"games"\s*+:\s*+\[\s*+(?=\{{)')
_COLLECTION_END = re.compile(rf"{_PLAIN_MEMBERS}\}}")
_UNDECODED_BYTE = re.compile("[\udc80-\udcff]")
_DECODER = json.JSONDecoder()


def text_chunks(source: IO[bytes]) -> Iterator[str]:
    """Bytes that are not UTF-8 become lone surrogates, so that they spoil only their own game."""
    buffered = io.BufferedReader(cast(io.RawIOBase, source))
    try:
        is_gzipped = buffered.peek(2).startswith(b"\x1f\x8b")
        file = gzip.GzipFile(fileobj=buffered) if is_gzipped else buffered
        encoding = json.detect_encoding(file.peek(4)[:4])
        yield from codecs.iterdecode(iter(file.read1, b""), encoding, "surrogateescape")
    except (EOFError, zlib.error, gzip.BadGzipFile) as error:
        raise UnreadableFileError("broken_gzip", f"The gzip data is damaged: {error}.") from None
    except UnicodeDecodeError as error:
        message = f"The text is not valid {error.encoding.upper()}: {error.reason}."
        raise UnreadableFileError("not_unicode", message) from None
    except OSError as error:
        raise UnreadableFileError("unreadable", f"{error.strerror or error}.") from None
    finally:
        # The source stays open for its owner.
        if not source.closed:
            buffered.detach()


def json_values(chunks: Iterator[str]) -> Iterator[Any]:
    """Each value in the text, with a RecordError in place of a broken line.

    Raises UnreadableFileError at damage that leaves no way to find the next game.
    """
    buffer = _Buffer(chunks)
    while buffer.skip_to_value():
        try:
            yield buffer.decode_value()
        except RecordError as error:
            if buffer.open_arrays > 0 or not buffer.skip_broken_game():
                raise buffer.failure or UnreadableFileError(error.code, error.message) from None
            yield error
    if buffer.failure:
        raise buffer.failure
    if buffer.open_arrays > 0:
        raise UnreadableFileError("not_json", "Not valid JSON: the file ends inside an array.")
    if buffer.is_blank:
        raise UnreadableFileError("empty_file", "The file is empty.")


class _Buffer:
    """`json` cannot read from a stream, so this keeps at least one game's worth of text ahead."""

    def __init__(self, chunks: Iterator[str]) -> None:
        self.open_arrays = 0
        self.is_blank = True
        # A failure to read is kept until the games before it have been given out.
        self.failure: UnreadableFileError | None = None
        self._chunks = chunks
        self._text = ""
        self._at = 0
        self._lines_passed = 0
        # While inside a collection: the number of arrays that were open before it.
        self._arrays_outside: int | None = None

    def skip_to_value(self) -> bool:
        """False at the end of the text."""
        found = self._skip_gap()
        if self._arrays_outside is not None and self.open_arrays <= self._arrays_outside:
            self._leave_collection()
            found = self._skip_gap()
        start = _COLLECTION_START.match(self._text, self._at)
        if start and self._arrays_outside is None:
            self._arrays_outside = self.open_arrays
            self.open_arrays += 1
            self._at = start.end()
            self._refill()
        return found

    def _leave_collection(self) -> None:
        end = _COLLECTION_END.match(self._text, self._at)
        if not end:
            message = 'After its "games", the file is cut short or holds more than plain values.'
            raise self.failure or UnreadableFileError("not_json", message)
        self._at = end.end()
        self._arrays_outside = None

    def _skip_gap(self) -> bool:
        self._refill()
        found = _VALUE.search(self._text, self._at)
        gap = self._text[self._at : found.start() if found else None]
        if len(gap) > MAX_GAME_CHARS:
            raise UnreadableFileError("too_large", self._too_large())
        self._at += len(gap)
        self.open_arrays += gap.count("[") - gap.count("]")
        self.is_blank = self.is_blank and not found and not gap.strip()
        self._refill()
        return bool(found)

    def decode_value(self) -> Any:
        start = self._at
        try:
            value, self._at = _DECODER.raw_decode(self._text, start)
        except json.JSONDecodeError as error:
            stopped_at = len(self._text) if error.msg.startswith("Unterminated") else error.pos
            if stopped_at - start > MAX_GAME_CHARS:
                raise RecordError("too_large", self._too_large()) from None
            line = self._lines_passed + error.lineno
            raise RecordError("not_json", f"Not valid JSON at line {line}: {error.msg}.") from None
        except (RecursionError, ValueError):
            message = "Not valid JSON: it is nested too deeply, or a number is too long."
            raise RecordError("not_json", message) from None
        if self._at - start > MAX_GAME_CHARS:
            return RecordError("too_large", f"The game is over {MAX_GAME_CHARS:,} characters long.")
        if isinstance(value, dict) and _UNDECODED_BYTE.search(self._text, start, self._at):
            return RecordError("not_unicode", "The text is not UTF-8. Save the file as UTF-8.")
        return value

    def skip_broken_game(self) -> bool:
        """Go to the next line that opens an object, or to the end. False if neither is near."""
        found = _NEXT_GAME.search(self._text, self._at)
        if not found and (self.failure or len(self._text) - self._at > MAX_GAME_CHARS):
            return False
        self._at = found.end() if found else len(self._text)
        return True

    def _too_large(self) -> str:
        line = self._lines_passed + self._text.count("\n", 0, self._at) + 1
        return f"No game ends within {MAX_GAME_CHARS:,} characters of line {line}."

    def _refill(self) -> None:
        parts, ahead = [], len(self._text) - self._at
        if ahead > MAX_GAME_CHARS:
            return
        try:
            for chunk in self._chunks:
                parts.append(chunk)
                ahead += len(chunk)
                if ahead > 2 * MAX_GAME_CHARS:
                    break
        except UnreadableFileError as failure:
            self.failure = failure
        if parts:
            self._lines_passed += self._text.count("\n", 0, self._at)
            self._text = self._text[self._at :] + "".join(parts)
            self._at = 0
