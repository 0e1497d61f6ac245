"""Models' replies, kept by a hash of what was asked: a run's checkpoint, and the cache."""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from hashlib import blake2b
from pathlib import Path
from typing import Any

import msgspec

from avalon.bots.models.endpoint import Completion
from avalon.engine import AvalonError

# It marks an SQLite file as one of these, so that no other database is written to by mistake.
_APPLICATION_ID = 0x41764C4D
_SETTINGS = "settings"


class ReplyStore:
    """An SQLite file. What is put in it survives a kill of the process."""

    def __init__(self, path: Path, *, exclusive: bool = False) -> None:
        self.path = path
        with self._reporting():
            self._db = sqlite3.connect(
                path, timeout=0 if exclusive else 30, isolation_level=None, check_same_thread=False
            )
            try:
                self._prepare(exclusive)
            except BaseException:
                self._db.close()
                raise

    def get(self, key: str) -> Completion | None:
        found = self._get(key)
        return msgspec.json.decode(found, type=Completion) if found else None

    def put(self, key: str, value: Completion | dict[str, Any]) -> None:
        with self._reporting():
            self._db.execute(
                "REPLACE INTO replies VALUES (?, ?)", (key, msgspec.json.encode(value))
            )

    def settings(self) -> dict[str, Any] | None:
        """Of the run that a checkpoint belongs to."""
        found = self._get(_SETTINGS)
        return msgspec.json.decode(found, type=dict[str, Any]) if found else None

    def set_settings(self, settings: dict[str, Any]) -> None:
        self.put(_SETTINGS, settings)

    def has_replies(self) -> bool:
        with self._reporting():
            rows = self._db.execute("SELECT 1 FROM replies WHERE key != ? LIMIT 1", (_SETTINGS,))
            return bool(rows.fetchall())

    def close(self) -> None:
        self._db.close()

    def _prepare(self, exclusive: bool) -> None:
        run = self._db.execute
        if exclusive:
            run("PRAGMA locking_mode = EXCLUSIVE")
        is_ours = run("PRAGMA application_id").fetchall() == [(_APPLICATION_ID,)]
        if not is_ours and run("SELECT 1 FROM sqlite_master").fetchall():
            raise sqlite3.DatabaseError("it is another program's database")
        run("PRAGMA journal_mode = WAL")
        run("PRAGMA synchronous = NORMAL")
        run(f"PRAGMA application_id = {_APPLICATION_ID}")
        run("CREATE TABLE IF NOT EXISTS replies (key TEXT PRIMARY KEY, value BLOB NOT NULL)")

    def _get(self, key: str) -> bytes | None:
        with self._reporting():
            rows = self._db.execute("SELECT value FROM replies WHERE key = ?", (key,)).fetchall()
        return rows[0][0] if rows else None

    @contextmanager
    def _reporting(self) -> Iterator[None]:
        try:
            yield
        except sqlite3.Error as error:
            is_locked = getattr(error, "sqlite_errorcode", None) == sqlite3.SQLITE_BUSY
            cause = "Another run is using it" if is_locked else f"It cannot be used: {error}"
            raise AvalonError("unwritable", f"{self.path}: {cause}.") from None


def digest(*parts: object) -> str:
    return blake2b(msgspec.json.encode(parts, order="sorted"), digest_size=16).hexdigest()
