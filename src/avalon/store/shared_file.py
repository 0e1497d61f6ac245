"""A second connection to an SQLite file that a server may be using, for a command's brief work."""

import sqlite3
from collections.abc import Sequence
from contextlib import closing
from pathlib import Path
from typing import Any

from avalon.store import is_postgres, open_store, sqlite_file
from avalon.store.base import Append, Appended, Step, Store, StoreError
from avalon.store.schema import latest_version
from avalon.store.sql import SqlStore
from avalon.store.sqlite import run_transaction


class SharedFileStore(SqlStore):
    """It never writes to a room's log, which the server holds in memory as its only writer."""

    def __init__(self, path: Path) -> None:
        if not path.is_file():
            raise StoreError(f"There is no database at {path}.")
        with closing(sqlite_file.open_to_read(path)) as reader:
            if reader.execute("PRAGMA user_version").fetchone()[0] < latest_version():
                raise StoreError(f"{path} is from an older Avalon. Start the server on it first.")
        self._connection = sqlite3.connect(path, timeout=5, isolation_level=None)
        # Two connections that both checkpoint can meet a bug in SQLite before 3.51.3.
        self._connection.execute("PRAGMA wal_autocheckpoint = 0")

    async def append(self, write: Append) -> Appended:
        raise StoreError("Only the server writes to a room.")

    async def rows(self, statement: str, *values: Any) -> list[Any]:
        try:
            return self._connection.execute(statement.replace("$", "?"), values).fetchall()
        except sqlite3.Error as error:
            raise StoreError(f"Cannot use the database: {error}.") from None

    async def transaction(self, steps: Sequence[Step]) -> bool:
        try:
            return run_transaction(self._connection, steps)
        except sqlite3.Error as error:
            raise StoreError(f"Cannot use the database: {error}.") from None

    async def close(self) -> None:
        self._connection.close()


async def open_beside_server(database: str) -> Store:
    if is_postgres(database):
        return await open_store(database)
    try:
        return SharedFileStore(Path(database).expanduser().resolve())  # noqa: ASYNC240
    except sqlite3.Error as error:
        raise StoreError(f"Cannot open the database {database}: {error}.") from None
