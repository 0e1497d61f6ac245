"""Bytes to text, however they were saved: gzipped or not, in any Unicode encoding."""

import codecs
import gzip
import io
import json
import zlib
from collections.abc import Iterator
from typing import IO, cast

from avalon.records.errors import UnreadableFileError

_CHUNK = 1 << 16
_GZIP = b"\x1f\x8b"
# A browser may gzip a download that was gzipped already.
_GZIP_LAYERS = 2
_OTHER_ARCHIVES = {
    b"PK\x03\x04": "zip",
    b"BZh": "bzip2",
    b"\xfd7zXZ": "xz",
    b"\x28\xb5\x2f\xfd": "zstd",
}


def text_chunks(source: IO[bytes]) -> Iterator[str]:
    """Bytes that are not UTF-8 come out as lone surrogates, so that they spoil one game alone."""
    try:
        stream = _unzipped(source)
        chunk = stream.read(4)
        decoder = _decoder(chunk + stream.peek(4))
        while chunk:
            yield decoder.decode(chunk)
            chunk = stream.read1(_CHUNK)
        yield decoder.decode(b"", final=True)
    except (EOFError, zlib.error, gzip.BadGzipFile) as error:
        raise UnreadableFileError("broken_gzip", f"The gzip data is damaged: {error}.") from None
    except UnicodeDecodeError as error:
        message = f"The text is not valid {error.encoding.upper()}: {error.reason}."
        raise UnreadableFileError("not_unicode", message) from None
    except OSError as error:
        raise UnreadableFileError("unreadable", f"{error.strerror or error}.") from None


def _unzipped(source: IO[bytes]) -> io.BufferedReader | gzip.GzipFile:
    stream: io.BufferedReader | gzip.GzipFile = io.BufferedReader(cast(io.RawIOBase, _Lent(source)))
    for _ in range(_GZIP_LAYERS):
        if stream.peek(2).startswith(_GZIP):
            stream = gzip.GzipFile(fileobj=stream, mode="rb")
    return stream


class _Lent(io.RawIOBase):
    """A stream that is read through, but left open for its owner."""

    def __init__(self, source: IO[bytes]) -> None:
        self._source = source

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: memoryview) -> int:  # type: ignore[override]
        data = self._source.read(len(buffer))
        buffer[: len(data)] = data
        return len(data)


def _decoder(start: bytes) -> codecs.IncrementalDecoder:
    for magic, name in _OTHER_ARCHIVES.items():
        if start.startswith(magic):
            raise UnreadableFileError("not_json", f"This is a {name} archive. Unpack it first.")
    encoding = json.detect_encoding(start)
    errors = "surrogateescape" if encoding.startswith("utf-8") else "strict"
    return codecs.getincrementaldecoder(encoding)(errors)
