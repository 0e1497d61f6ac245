"""Where rooms are kept. A store holds logs and snapshots as bytes, and knows no game rules."""

from importlib.util import find_spec
from typing import TYPE_CHECKING

from avalon.store.base import (
    Append,
    Appended,
    Entry,
    PastGame,
    RoomIndex,
    Store,
    StoredGame,
    StoredRoom,
    StoreError,
)
from avalon.store.peers import Peers
from avalon.store.sqlite import SqliteStore

if TYPE_CHECKING:
    from avalon.store.postgres import PostgresStore

__all__ = [
    "Append",
    "Appended",
    "Entry",
    "PastGame",
    "Peers",
    "RoomIndex",
    "SqliteStore",
    "Store",
    "StoreError",
    "StoredGame",
    "StoredRoom",
    "is_postgres",
    "open_postgres",
    "open_store",
]


def is_postgres(database: str) -> bool:
    return database.startswith(("postgresql://", "postgres://"))


async def open_store(database: str) -> Store:
    """Open an SQLite file or a PostgreSQL address, creating or migrating its tables if need be."""
    if is_postgres(database):
        return await open_postgres(database)
    if "://" in database:
        scheme = database.partition("://")[0]
        raise StoreError(
            f"A database is a file's path or a postgresql:// address, not {scheme}://."
        )
    return await SqliteStore.open(database)


async def open_postgres(url: str) -> "PostgresStore":
    if find_spec("asyncpg") is None:
        raise StoreError(
            "PostgreSQL needs the postgres extra: pip install 'avalon-table[postgres]'"
        )
    from avalon.store.postgres import PostgresStore

    return await PostgresStore.open(url)
