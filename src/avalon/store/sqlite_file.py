"""Opening an SQLite file: one owner at a time, and no change to one that we cannot read."""

import sqlite3
from contextlib import closing
from pathlib import Path

from avalon.store.base import StoreError
from avalon.store.schema import check_version, latest_version, pending_statements

APPLICATION_ID = int.from_bytes(b"AVLN")


def lock(path: Path) -> sqlite3.Connection:
    """Hold a lock beside the file until closed.

    SQLite's own locks work on every system, and the system drops them if the process is killed.
    """
    guard = sqlite3.connect(
        f"{path}.lock", timeout=1, isolation_level=None, check_same_thread=False
    )
    try:
        guard.execute("PRAGMA journal_mode = OFF")
        guard.execute("BEGIN EXCLUSIVE")
    except sqlite3.OperationalError as error:
        guard.close()
        if error.sqlite_errorcode != sqlite3.SQLITE_BUSY:
            raise
        raise StoreError(
            f"Another Avalon server is using {path}. Stop it, or give this one its own --database."
        ) from None
    return guard


def version_of(connection: sqlite3.Connection, path: Path) -> int:
    [application] = connection.execute("PRAGMA application_id").fetchone()
    [tables] = connection.execute("SELECT count(*) FROM sqlite_master").fetchone()
    if application != APPLICATION_ID and (application or tables):
        raise StoreError(f"{path} is another program's database. It has not been changed.")
    version: int = connection.execute("PRAGMA user_version").fetchone()[0]
    check_version(version)
    return version


def read_only(path: Path) -> sqlite3.Connection:
    return sqlite3.connect(f"{path.as_uri()}?mode=ro", uri=True)


def connect(path: Path) -> sqlite3.Connection:
    # It holds the roles of running games, so it is for its owner's eyes.
    if not path.exists():
        path.touch(mode=0o600)
    with closing(read_only(path)) as reader:
        version = version_of(reader, path)

    connection = sqlite3.connect(path, timeout=1, isolation_level=None, check_same_thread=False)
    try:
        connection.execute("PRAGMA journal_mode = WAL")
        connection.execute("PRAGMA synchronous = FULL")
        # Every table waits for a checkpoint, which costs much the same after 40 MB as after 4.
        connection.execute("PRAGMA wal_autocheckpoint = 10000")
        connection.execute("PRAGMA foreign_keys = ON")
        connection.execute("PRAGMA secure_delete = ON")
        _migrate(connection, version)
    except sqlite3.Error:
        connection.close()
        raise
    return connection


def _migrate(connection: sqlite3.Connection, version: int) -> None:
    statements = pending_statements(version, "sqlite")
    if not statements:
        return
    with connection:
        connection.execute("BEGIN IMMEDIATE")
        for statement in statements:
            connection.execute(statement)
        connection.execute(f"PRAGMA application_id = {APPLICATION_ID}")
        connection.execute(f"PRAGMA user_version = {latest_version()}")
