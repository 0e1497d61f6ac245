"""A file of JSON objects, one a line, that stays readable however its writer is stopped."""

import gzip
import io
import os
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from os import PathLike
from pathlib import Path
from typing import Any

import msgspec

from avalon.engine import AvalonError
from avalon.records import codec


class LineFile:
    """It is gzipped if its name ends in `.gz`."""

    def __init__(self, path: str | PathLike[str]) -> None:
        self.path = Path(path)
        self._file: io.BufferedIOBase | None = None

    def has_lines(self) -> bool:
        with self._reporting():
            return self.path.is_file() and self.path.stat().st_size > 0

    def read(self) -> Iterator[dict[str, Any]]:
        """What is there already, but for a last line that was cut short."""
        if not self.has_lines():
            return
        # A gzipped file whose writer was killed has no end mark.
        with self._reporting(), self._opened(self.path, "rb") as file, suppress(EOFError):
            for number, line in enumerate(file, start=1):
                try:
                    yield msgspec.json.decode(line, type=dict[str, Any])
                except (msgspec.MsgspecError, UnicodeError):
                    if line.strip() and (line.endswith(b"\n") or not line.startswith(b"{")):
                        message = f"{self.path}, line {number}: That is not a line of a run."
                        raise AvalonError("cannot_resume", message) from None

    def start(self, kept: Iterable[object] | None = None) -> None:
        """Open it for writing. With `kept`, those lines take the place of what it holds."""
        self.close()
        with self._reporting():
            if kept is not None and self.has_lines():
                # A stop in the middle of this must not lose the old lines.
                draft = self.path.with_name(f".{self.path.name}.new")
                try:
                    with self._opened(draft, "wb") as file:
                        file.writelines(map(_line, kept))
                    with draft.open("ab") as written:
                        os.fsync(written.fileno())
                    draft.replace(self.path.resolve())
                finally:
                    draft.unlink(missing_ok=True)
            self._file = self._opened(self.path, "ab")

    def write(self, values: Iterable[object]) -> None:
        assert self._file
        with self._reporting():
            self._file.writelines(map(_line, values))
            self._file.flush()

    def close(self) -> None:
        file, self._file = self._file, None
        if file:
            with self._reporting():
                file.close()

    def _opened(self, path: Path, mode: str) -> io.BufferedIOBase:
        is_zipped = self.path.suffix == ".gz"
        file: Any = gzip.GzipFile(path, mode, mtime=0) if is_zipped else path.open(mode)
        opened: io.BufferedIOBase = file
        return opened

    @contextmanager
    def _reporting(self) -> Iterator[None]:
        try:
            yield
        except OSError as error:
            raise AvalonError("unwritable", f"{self.path}: {error.strerror or error}.") from None


def _line(value: object) -> bytes:
    return codec.encode(value) + b"\n"
