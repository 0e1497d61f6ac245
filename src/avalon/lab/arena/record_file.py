"""The file that the arena's games go to, one a line."""

import gzip
import io
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from os import PathLike
from pathlib import Path

from avalon.engine import AvalonError
from avalon.records import codec


class RecordFile:
    def __init__(self, path: str | PathLike[str]) -> None:
        self._path = Path(path)
        self._file: io.BufferedIOBase
        with self._reporting():
            if self._path.is_file() and self._path.stat().st_size:
                raise AvalonError("unwritable", f"{path} exists already. Name a new file.")
            zipped = self._path.suffix == ".gz"
            self._file = gzip.GzipFile(path, "wb", mtime=0) if zipped else self._path.open("wb")

    def write(self, records: Iterable[object]) -> None:
        with self._reporting():
            for record in records:
                self._file.write(codec.encode(record) + b"\n")

    def close(self) -> None:
        with self._reporting():
            self._file.close()

    @contextmanager
    def _reporting(self) -> Iterator[None]:
        try:
            yield
        except OSError as error:
            raise AvalonError("unwritable", f"{self._path}: {error.strerror}.") from None
