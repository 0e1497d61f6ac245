"""The default store: one file, and one thread that commits whatever is waiting as a group.

Reads go through the same thread. SQLite before 3.51.3 has a rare race between two connections
that write or checkpoint, and one connection cannot meet it.
"""

import asyncio
import sqlite3
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from pathlib import Path
from queue import SimpleQueue
from threading import Thread
from typing import Any, NamedTuple, Self, TypeVar

from avalon.store import sql, sqlite_file
from avalon.store.base import Append, Appended, StoreError

Result = TypeVar("Result")


class _Job(NamedTuple):
    work: Callable[[], Any]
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
        self._wants_checkpoint = False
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
        statements = sql.statements_for(write)
        return await self._run(lambda: self._write(statements))

    async def delete(self, room: str) -> None:
        await super().delete(room)
        await self._run(self._empty_write_ahead_log)

    async def close(self) -> None:
        self._closed = True
        self._jobs.put(None)
        await asyncio.to_thread(self._thread.join)
        self._connection.close()
        self._guard.close()

    async def rows(self, statement: str, *values: Any) -> list[Any]:
        return await self._run(lambda: self._execute(statement, *values))

    def _run(self, work: Callable[[], Result]) -> asyncio.Future[Result]:
        if self._closed:
            raise StoreError("The database is closed.")
        done = self._loop.create_future()
        self._jobs.put(_Job(work, done))
        return done

    # What follows runs on the store's thread.

    def _serve(self) -> None:
        while job := self._jobs.get():
            group = [job]
            while not self._jobs.empty() and (job := self._jobs.get()):
                group.append(job)
            results = self._commit(group)
            if self._wants_checkpoint:
                self._wants_checkpoint = False
                with suppress(sqlite3.Error):
                    self._connection.execute("PRAGMA wal_checkpoint(TRUNCATE)")
            self._loop.call_soon_threadsafe(_settle, group, results)
            if job is None:
                return

    def _commit(self, group: list[_Job]) -> list[Any]:
        try:
            self._connection.execute("BEGIN")
            results = [job.work() for job in group]
            self._connection.execute("COMMIT")
        except Exception as error:
            with suppress(sqlite3.Error):
                self._connection.execute("ROLLBACK")
            if len(group) == 1:
                return [StoreError(f"{type(error).__name__}: {error}")]
            # One by one, so that a damaged page or a large write fails only the job that meets it.
            return [self._commit([job])[0] for job in group]
        return results

    def _empty_write_ahead_log(self) -> None:
        """It would keep a deleted room's pages. It can be emptied only between transactions."""
        self._wants_checkpoint = True

    def _execute(self, statement: str, *values: Any) -> list[Any]:
        return self._connection.execute(_in_dialect(statement), values).fetchall()

    def _write(self, statements: list[sql.Statement]) -> Appended:
        several = len(statements) > 1
        outcome = Appended.STORED
        if several:
            self._connection.execute("SAVEPOINT command")
        try:
            for statement, values in statements:
                self._execute(statement, *values)
        except sqlite3.IntegrityError:
            outcome = Appended.CLASH
            if several:
                self._connection.execute("ROLLBACK TO command")
        if several:
            self._connection.execute("RELEASE command")
        return outcome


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
