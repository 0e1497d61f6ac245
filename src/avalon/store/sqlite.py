"""The default store: one file, and one thread that commits whatever is waiting as a group.

Reads go through the same thread. SQLite before 3.51.3 has a rare race between two connections
that write or checkpoint, and one connection cannot meet it.
"""

import asyncio
import sqlite3
from contextlib import suppress
from functools import cache
from pathlib import Path
from queue import SimpleQueue
from threading import Thread
from typing import Any, NamedTuple, Self

from avalon.store import sql, sqlite_file
from avalon.store.base import Append, Appended, StoreError

# Each size of group is a prepared statement, and SQLite keeps 128 of them.
_LARGEST_GROUP = 64


class _Query(NamedTuple):
    statement: str
    values: tuple[Any, ...]


class _Job(NamedTuple):
    work: Append | _Query
    done: asyncio.Future[Any]


class SqliteStore(sql.SqlStore):
    def __init__(self, path: Path) -> None:
        path.parent.mkdir(parents=True, exist_ok=True)
        self._guard = sqlite_file.lock(path)
        try:
            self._connection = sqlite_file.connect(path)
        except BaseException:
            self._guard.close()
            raise
        self._jobs: SimpleQueue[_Job | None] = SimpleQueue()
        self._closed = False
        self._loop = asyncio.get_running_loop()
        self._thread = Thread(target=self._serve, name="sqlite", daemon=True)
        self._thread.start()

    @classmethod
    async def open(cls, file: str) -> Self:
        try:
            return cls(Path(file).expanduser().resolve())  # noqa: ASYNC240
        except (sqlite3.Error, OSError) as error:
            raise StoreError(f"Cannot open the database {file}: {error}.") from None

    async def append(self, write: Append) -> Appended:
        appended: Appended = await self._submit(write)
        return appended

    async def rows(self, statement: str, *values: Any) -> list[Any]:
        rows: list[Any] = await self._submit(_Query(statement, values))
        return rows

    async def delete(self, room: str) -> None:
        await super().delete(room)
        # The write-ahead log would otherwise keep the room's pages.
        with suppress(StoreError):
            await self.rows("PRAGMA wal_checkpoint(TRUNCATE)")

    async def close(self) -> None:
        self._closed = True
        self._jobs.put(None)
        await asyncio.to_thread(self._thread.join)
        self._connection.close()
        self._guard.close()

    def _submit(self, work: Append | _Query) -> asyncio.Future[Any]:
        if self._closed:
            raise StoreError("The database is closed.")
        done = self._loop.create_future()
        self._jobs.put(_Job(work, done))
        return done

    # What follows runs on the store's thread.

    def _serve(self) -> None:
        while job := self._jobs.get():
            group = [job]
            while len(group) < _LARGEST_GROUP and not self._jobs.empty():
                if not (job := self._jobs.get()):
                    break
                group.append(job)
            self._loop.call_soon_threadsafe(_settle, group, self._results(group))
            if job is None:
                return

    def _results(self, group: list[_Job]) -> list[Any]:
        outcomes = iter(self._write([job.work for job in group if isinstance(job.work, Append)]))
        return [
            next(outcomes) if isinstance(job.work, Append) else self._query(job.work)
            for job in group
        ]

    def _write(self, writes: list[Append]) -> list[Appended | StoreError]:
        """One commit, and few statements: after each, this thread must win Python's lock back."""
        statements = sql.statements_for(writes)
        if len(statements) > 1:
            statements = [("BEGIN", ()), *statements, ("COMMIT", ())]
        try:
            for statement, values in statements:
                self._connection.execute(_in_dialect(statement), values)
        except Exception as error:
            with suppress(sqlite3.Error):
                self._connection.rollback()
            if len(writes) > 1:
                # One by one, so that only the write at fault fails.
                return [outcome for write in writes for outcome in self._write([write])]
            return [
                Appended.CLASH if isinstance(error, sqlite3.IntegrityError) else _failure(error)
            ]
        return [Appended.STORED] * len(writes)

    def _query(self, query: _Query) -> list[Any] | StoreError:
        try:
            return self._connection.execute(_in_dialect(query.statement), query.values).fetchall()
        except Exception as error:
            return _failure(error)


def _failure(error: Exception) -> StoreError:
    return StoreError(f"{type(error).__name__}: {error}")


@cache
def _in_dialect(statement: str) -> str:
    return statement.replace("$", "?")


def _settle(group: list[_Job], results: list[Any]) -> None:
    for job, result in zip(group, results, strict=True):
        if job.done.cancelled():
            continue
        if isinstance(result, StoreError):
            job.done.set_exception(result)
        else:
            job.done.set_result(result)
