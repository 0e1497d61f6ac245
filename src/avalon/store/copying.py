"""Copies of an SQLite file: a backup while it is in use, and a move to PostgreSQL."""

import sqlite3
from collections.abc import Iterable, Iterator
from contextlib import closing
from pathlib import Path
from typing import Any

from avalon.store import open_postgres, sqlite_file
from avalon.store.base import StoreError

# In the order of their creation, which puts a table after those that it refers to. The three
# that are left out describe running servers, and PostgreSQL has its own.
_TABLES = """
    SELECT name FROM sqlite_master
    WHERE type = 'table' AND name NOT GLOB 'sqlite_*'
        AND name NOT IN ('health', 'nodes', 'presence')
    ORDER BY rowid"""
_BOOLEANS = {"kept"}


def back_up(database: Path, destination: Path) -> int:
    """Write a whole, checked copy or none at all. Returns the number of rooms in it."""
    _must_exist(database)
    if destination.exists():
        raise StoreError(f"{destination} already exists. Give a new name for the backup.")
    partial = destination.with_name(f"{destination.name}.partial")
    try:
        partial.touch(mode=0o600, exist_ok=False)
    except OSError as error:
        raise StoreError(f"Cannot write {partial}: {error.strerror}.") from None
    try:
        with closing(sqlite_file.read_only(database)) as source:
            sqlite_file.version_of(source, database)
            rooms = _copy_file(source, partial)
        partial.rename(destination)
    except (sqlite3.Error, OSError) as error:
        raise StoreError(f"Cannot back up {database}: {error}.") from None
    finally:
        partial.unlink(missing_ok=True)
    return rooms


def _copy_file(source: sqlite3.Connection, path: Path) -> int:
    with closing(sqlite3.connect(path)) as copy:
        source.backup(copy)
        # One file, with no write-ahead log beside it to be lost.
        copy.execute("PRAGMA journal_mode = DELETE")
        [verdict] = copy.execute("PRAGMA quick_check(1)").fetchone()
        if verdict != "ok":
            raise sqlite3.DatabaseError(f"it is damaged ({verdict})")
        rooms: int = copy.execute("SELECT count(*) FROM rooms").fetchone()[0]
    return rooms


async def transfer(database: Path, url: str) -> int:
    """Copy everything or nothing, and return the number of rooms. No server may be running."""
    _must_exist(database)
    try:
        # The lock keeps a server from acknowledging moves that the copy would miss.
        with closing(sqlite_file.lock(database)), closing(sqlite_file.connect(database)) as source:
            return await _copy_tables(source, url)
    except sqlite3.Error as error:
        raise StoreError(f"Cannot read {database}: {error}.") from None


async def _copy_tables(source: sqlite3.Connection, url: str) -> int:
    codes = [code for (code,) in source.execute("SELECT code FROM rooms")]
    store = await open_postgres(url)
    try:
        async with store.pool.connection() as target, target.transaction():
            taken = await target.fetchval("SELECT min(code) FROM rooms WHERE code = ANY($1)", codes)
            if taken:
                raise StoreError(f"PostgreSQL already has a room {taken}. Nothing was copied.")
            for (table,) in source.execute(_TABLES).fetchall():
                await _copy_table(source, target, table)
    finally:
        await store.close()
    return len(codes)


async def _copy_table(source: sqlite3.Connection, target: Any, table: str) -> None:
    from asyncpg import UniqueViolationError

    cursor = source.execute(f'SELECT * FROM "{table}"')
    columns = [name for name, *_ in cursor.description]
    rows = _with_booleans(cursor, columns)
    try:
        await target.copy_records_to_table(table, records=rows, columns=columns, timeout=86_400)
    except UniqueViolationError:
        # PostgreSQL's own message quotes the key, which may be a secret.
        raise StoreError(
            f"PostgreSQL already has a row of {table} with the same key. Nothing was copied."
        ) from None


def _with_booleans(rows: Iterable[Any], columns: list[str]) -> Iterator[list[Any]]:
    """SQLite keeps them as integers."""
    for row in rows:
        named = zip(columns, row, strict=True)
        yield [bool(value) if column in _BOOLEANS else value for column, value in named]


def _must_exist(database: Path) -> None:
    if not database.is_file():
        raise StoreError(f"There is no database at {database}.")
