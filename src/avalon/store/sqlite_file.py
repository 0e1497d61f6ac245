"""An SQLite file on disk: opening it safely, and noticing when it is removed or replaced.

A commit goes to the write-ahead log, `avalon.db-wal`, and a checkpoint later copies the log's
pages into the main file. SQLite does not check that the two belong together. If a backup is copied
over the main file, it lays the old log's pages on top, and the mixture may even pass an integrity
check.

So we make the checkpoints ourselves, and after each complete one we commit a new random stamp,
with the previous stamp beside it. The main file, read without its log, always holds one of those
two. A file that holds any other is from another time or another database.
"""

import os
import secrets
import sqlite3
from contextlib import ExitStack, closing, suppress
from pathlib import Path
from typing import NamedTuple

from avalon.store.base import StoreError
from avalon.store.schema import check_version, latest_version, pending_statements

APPLICATION_ID = int.from_bytes(b"AVLN")

# All games wait during a checkpoint, which takes about as long after 40 MB as after 4.
CHECKPOINT_AFTER_BYTES = 40_000_000

# A commit returns only once it is on the disk. On macOS that takes the two `fullfsync` settings,
# because its plain fsync leaves the data in the drive's cache.
DURABILITY = """
    PRAGMA synchronous = FULL;
    PRAGMA fullfsync = ON;
    PRAGMA checkpoint_fullfsync = ON;"""

_SETTINGS = f"""
    PRAGMA journal_mode = WAL;
    PRAGMA wal_autocheckpoint = 0;
    PRAGMA journal_size_limit = {CHECKPOINT_AFTER_BYTES};
    PRAGMA foreign_keys = ON;
    PRAGMA secure_delete = ON;"""


class _Stamps(NamedTuple):
    """Backups and the first release's files have no stamps."""

    previous: str | None
    current: str | None
    schema_version: int


class FileLostError(StoreError):
    """The database that we have open is no longer the one that the next start would find."""

    def __init__(self, message: str, *, can_rescue: bool = True) -> None:
        super().__init__(message)
        self.can_rescue = can_rescue


class SqliteFile:
    """The database: locked against other servers, checked, and migrated."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self._wal = wal_of(path)
        with ExitStack() as opened:
            opened.enter_context(closing(lock(path)))
            self.is_new = not path.exists() and not _has_wal(path)
            if self.is_new:
                # It holds the roles of running games, so only its owner may read it.
                path.touch(mode=0o600)
            self._reader = opened.enter_context(closing(open_to_read(path)))
            if damage := find_damage(self._reader, "quick_check"):
                raise StoreError(f"{path} is damaged ({damage}). {_how_to_restore(path)}")
            self._reader.rollback()

            self.connection = opened.enter_context(closing(_connect(path)))
            self.connection.executescript(DURABILITY + _SETTINGS)
            _migrate(self.connection)
            # Reading also takes the shared lock that `close` relies on.
            self._stamps = _read_stamps(self._reader)
            self._inodes = (path.stat().st_ino, self._wal.stat().st_ino)
            self._last_change = _last_change(path.stat())
            # Twice, so that the main file itself differs from any copy made before this start.
            self._checkpoint()
            self._checkpoint()
            self._opened = opened.pop_all()

    def verify(self) -> None:
        """Raise FileLostError unless everything committed is still in the files at our path."""
        try:
            main, wal = self.path.stat(), self._wal.stat()
        except (FileNotFoundError, NotADirectoryError) as error:
            raise FileLostError(f"{error.filename} was removed.") from None
        if (main.st_ino, wal.st_ino) != self._inodes:
            raise FileLostError(f"{self.path} was replaced.")

        if _last_change(main) != self._last_change:
            # Either something was copied over it, or a checkpoint was made by other means.
            if not self._has_our_stamp():
                raise FileLostError(f"{self.path} was overwritten.", can_rescue=False)
            self._checkpoint_due = True
        # A log that has been emptied needs a new stamp.
        if wal.st_size == 0 or wal.st_size > CHECKPOINT_AFTER_BYTES:
            self._checkpoint_due = True

    def checkpoint_if_due(self) -> None:
        if self._checkpoint_due:
            self._checkpoint()

    def close(self) -> None:
        # The last connection to close makes a checkpoint, unless it is read-only. That must not
        # happen to a file that is no longer ours, so then the reader is left to close last.
        if self._has_our_stamp():
            self._reader.close()
        self._opened.close()

    def _has_our_stamp(self) -> bool:
        with suppress(sqlite3.Error):
            return _main_file_fits(self.path, self._stamps)
        return False

    def _checkpoint(self) -> None:
        # On a full disk, or while a backup is reading, it stays due. The log keeps the commits.
        self._checkpoint_due = True
        with suppress(sqlite3.Error):
            busy, pages, copied = self.connection.execute("PRAGMA wal_checkpoint").fetchone()
            if not busy and copied == pages:
                self._stamps = _write_stamp(self.connection)
                self._checkpoint_due = False
        with suppress(OSError):
            self._last_change = _last_change(self.path.stat())


def wal_of(path: Path) -> Path:
    return Path(f"{path}-wal")


def backup_folder(path: Path) -> Path:
    return path.with_name(f"backups-of-{path.name}")


def lock(path: Path) -> sqlite3.Connection:
    """Hold a lock beside the file until the connection is closed.

    SQLite's own locks work on every system, and the system drops them if the process is killed.
    """
    guard = _connect(Path(f"{path}.lock"))
    try:
        guard.execute("PRAGMA journal_mode = OFF")
        guard.execute("BEGIN EXCLUSIVE")
    except sqlite3.OperationalError as error:
        guard.close()
        if error.sqlite_errorcode != sqlite3.SQLITE_BUSY:
            raise
        raise StoreError(
            f"Another Avalon server is using {path}. Stop it first, or give another --database."
        ) from None
    return guard


def read_only(path: Path, *, without_wal: bool = False) -> sqlite3.Connection:
    uri = f"{path.as_uri()}?mode=ro&immutable={without_wal:d}"
    return sqlite3.connect(uri, uri=True, check_same_thread=False)


def open_to_read(path: Path) -> sqlite3.Connection:
    """Begin reading a file, having checked that it is ours and that its log belongs to it.

    Not for a file that this process has open: closing the plain file here would drop its locks.
    """
    has_wal = _has_wal(path)
    if has_wal and not _is_in_wal_mode(path):
        raise _mismatch(path)
    with ExitStack() as opened:
        reader = opened.enter_context(closing(read_only(path)))
        # The transaction keeps a running server's checkpoints from overtaking the checks.
        reader.execute("BEGIN")
        if has_wal and not _wal_matches(reader, path):
            raise _mismatch(path)
        [application] = reader.execute("PRAGMA application_id").fetchone()
        [tables] = reader.execute("SELECT count(*) FROM sqlite_master").fetchone()
        if application != APPLICATION_ID and (application or tables):
            raise StoreError(f"{path} is another program's database. It has not been changed.")
        check_version(_version(reader))
        opened.pop_all()
    return reader


def find_damage(connection: sqlite3.Connection, check: str) -> str | None:
    """The first fault that `quick_check` or the slower `integrity_check` finds."""
    try:
        verdict: str = connection.execute(f"PRAGMA {check}(1)").fetchone()[0]
    except sqlite3.DatabaseError as error:
        if error.sqlite_errorcode != sqlite3.SQLITE_CORRUPT:
            raise
        return str(error)
    return None if verdict == "ok" else verdict.splitlines()[-1]


def _connect(path: Path) -> sqlite3.Connection:
    return sqlite3.connect(path, timeout=1, isolation_level=None, check_same_thread=False)


def _version(connection: sqlite3.Connection) -> int:
    return int(connection.execute("PRAGMA user_version").fetchone()[0])


def _migrate(connection: sqlite3.Connection) -> None:
    statements = pending_statements(_version(connection), "sqlite")
    if not statements:
        return
    with connection:
        connection.execute("BEGIN IMMEDIATE")
        for statement in statements:
            connection.execute(statement)
        connection.execute(f"PRAGMA application_id = {APPLICATION_ID}")
        connection.execute(f"PRAGMA user_version = {latest_version()}")


def _last_change(stat: os.stat_result) -> tuple[int, int]:
    return stat.st_mtime_ns, stat.st_size


def _has_wal(path: Path) -> bool:
    return wal_of(path).exists() and wal_of(path).stat().st_size > 0


def _is_in_wal_mode(path: Path) -> bool:
    """Our backups are not, so no log can belong to one. Byte 18 of the header tells."""
    with suppress(FileNotFoundError), path.open("rb") as file:
        return file.read(19)[18:] == b"\x02"
    return False


def _wal_matches(reader: sqlite3.Connection, path: Path) -> bool:
    try:
        stamps = _read_stamps(reader)
    except sqlite3.DatabaseError as error:
        if error.sqlite_errorcode != sqlite3.SQLITE_CORRUPT:
            raise
        return False
    try:
        return _main_file_fits(path, stamps)
    except sqlite3.DatabaseError:
        # A crash in the middle of a checkpoint can leave the file unreadable without its log.
        return find_damage(reader, "integrity_check") is None


def _main_file_fits(path: Path, stamps: _Stamps) -> bool:
    with closing(read_only(path, without_wal=True)) as main:
        # Otherwise SQLite refuses a file that a checkpoint had not finished lengthening.
        main.execute("PRAGMA writable_schema = ON")
        found = _read_stamps(main)
    if found.current == stamps.previous:
        return True
    # A copy made with SQLite's own tools has the current stamp, but they give it a new version.
    return found.current == stamps.current and found.schema_version == stamps.schema_version


def _read_stamps(connection: sqlite3.Connection) -> _Stamps:
    [schema_version] = connection.execute("PRAGMA schema_version").fetchone()
    if connection.execute("SELECT 1 FROM sqlite_master WHERE name = 'wal_stamp'").fetchall():
        for previous, current in connection.execute("SELECT * FROM wal_stamp").fetchall():
            return _Stamps(previous, current, schema_version)
    return _Stamps(None, None, schema_version)


def _write_stamp(connection: sqlite3.Connection) -> _Stamps:
    with connection:
        connection.execute("BEGIN IMMEDIATE")
        row = (_read_stamps(connection).current, secrets.token_hex(8))
        connection.execute("CREATE TABLE IF NOT EXISTS wal_stamp (previous TEXT, current TEXT)")
        connection.execute("DELETE FROM wal_stamp")
        connection.execute("INSERT INTO wal_stamp VALUES (?, ?)", row)
        # This puts the first page, which leads to the stamp, into the log as well.
        connection.execute(f"PRAGMA application_id = {APPLICATION_ID}")
    return _read_stamps(connection)


def _mismatch(path: Path) -> StoreError:
    wal = wal_of(path)
    return StoreError(
        f"{wal} holds the last moves of a database that is no longer at {path}, as happens when "
        f"a backup is copied over it after a crash. Nothing has been changed. To go on without "
        f"those moves, move {wal.name} to another folder. To keep them, put the original "
        f"{path.name} back. `avalon restore BACKUP` restores a backup safely."
    )


def _how_to_restore(path: Path) -> str:
    return (
        "It has not been changed. Go back to a backup with `avalon restore BACKUP`. "
        f"Daily backups are kept in {backup_folder(path)}."
    )
