"""Where rooms are kept. A store knows logs, snapshots and bytes, and nothing of the game."""

from avalon.store.base import (
    Append,
    Appended,
    Entry,
    Marks,
    Store,
    StoredGame,
    StoredRoom,
    StoreError,
)

__all__ = [
    "Append",
    "Appended",
    "Entry",
    "Marks",
    "Store",
    "StoreError",
    "StoredGame",
    "StoredRoom",
    "open_store",
]


async def open_store(database: str) -> Store:
    """Open, and if need be create or migrate, an SQLite file."""
    from avalon.store.sqlite import SqliteStore

    return await SqliteStore.open(database)
