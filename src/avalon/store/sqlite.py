"""The default store: one SQLite file, used by one thread.

Writes that are waiting are committed as a group, so that they share one sync to the disk. Reads go
through the same thread. SQLite before 3.51.3 has a rare race between two connections that write or
checkpoint, and a single such connection cannot meet it.
"""

import asyncio
import logging
import sqlite3
import time
from collections.abc import Sequence
from contextlib import suppress
from functools import cache
from pathlib import Path
from queue import SimpleQueue
from threading import Thread
from typing import Any, NamedTuple, Self

from avalon.store import backups, sql
from avalon.store.base import Append, Appended, Step, StoreError
from avalon.store.sqlite_file import FileLostError, SqliteFile

# Each size of group needs its own prepared statement, and a connection caches 128 of them.
_LARGEST_GROUP = 64
_BACKUP_CHECK_SECONDS = 3600
_RESCUE_DELAY_SECONDS = 0.3

_logger = logging.getLogger("avalon")


class _Query(NamedTuple):
    statement: str
    values: tuple[Any, ...]


class _Transaction(NamedTuple):
    steps: Sequence[Step]


class _Job(NamedTuple):
    work: Append | _Query | _Transaction
    done: asyncio.Future[Any]


class SqliteStore(sql.SqlStore):
    def __init__(self, path: Path) -> None:
        path.parent.mkdir(parents=True, exist_ok=True)
        self._file = SqliteFile(path)
        self._connection = self._file.connection
        if self._file.is_new and (earlier := backups.daily_backups(path)):
            fields = {"database": path, "remedy": f"avalon restore {earlier[-1]}"}
            _logger.warning("database_started_empty", extra={"fields": fields})
        self._lost: FileLostError | None = None
        self._daily_backups: asyncio.Task[None] | None = None
        self._backing_up = asyncio.Lock()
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

    async def transaction(self, steps: Sequence[Step]) -> bool:
        committed: bool = await self._submit(_Transaction(steps))
        return committed

    async def delete(self, room: str) -> None:
        await super().delete(room)
        await self.erase_deleted()

    async def erase_deleted(self) -> None:
        """Empty the write-ahead log, which still holds the old pages of deleted rows."""
        # While a backup is reading, this would hold up every game and then give up.
        async with self._backing_up:
            with suppress(StoreError):
                await self.rows("PRAGMA wal_checkpoint(TRUNCATE)")

    def keep_daily_backups(self, count: int) -> None:
        self._daily_backups = asyncio.create_task(self._back_up_daily(count))

    async def close(self) -> None:
        if self._daily_backups:
            async with self._backing_up:
                self._daily_backups.cancel()
        self._closed = True
        self._jobs.put(None)
        await asyncio.to_thread(self._thread.join)
        self._file.close()

    async def _back_up_daily(self, count: int) -> None:
        if self._file.is_new:
            await asyncio.sleep(_BACKUP_CHECK_SECONDS)
        while not self._lost:
            try:
                # It has a thread and a read-only connection of its own, so play goes on.
                async with self._backing_up:
                    made = await asyncio.to_thread(backups.back_up_daily, self._file.path, count)
                if made:
                    _logger.info("backed_up", extra={"fields": {"file": made}})
            except StoreError as error:
                _logger.warning("backup_failed", extra={"fields": {"cause": error}})
            await asyncio.sleep(_BACKUP_CHECK_SECONDS)

    def _submit(self, work: Append | _Query | _Transaction) -> asyncio.Future[Any]:
        if self._closed:
            raise StoreError("The database is closed.")
        done = self._loop.create_future()
        self._jobs.put(_Job(work, done))
        return done

    # The methods below run on the store's thread.

    def _serve(self) -> None:
        while job := self._jobs.get():
            group = [job]
            while len(group) < _LARGEST_GROUP and not self._jobs.empty():
                if not (job := self._jobs.get()):
                    break
                group.append(job)
            self._loop.call_soon_threadsafe(_settle, group, self._verified_results(group))
            if job is None:
                return
            if not self._lost:
                self._file.checkpoint_if_due()

    def _verified_results(self, group: list[_Job]) -> list[Any]:
        """A commit to a file that has been removed succeeds, so we must look for ourselves."""
        if not self._lost:
            results = self._results(group)
            try:
                self._file.verify()
            except OSError as error:
                return [_failure(error) for _ in group]
            except FileLostError as error:
                self._give_up(error)
            else:
                return results
        # Reads fail too, or a retried command would be found and acknowledged.
        return [StoreError(str(self._lost)) for _ in group]

    def _give_up(self, error: FileLostError) -> None:
        self._lost = error
        # Whatever is removing the folder must finish first, or it would remove the copy too.
        time.sleep(_RESCUE_DELAY_SECONDS)
        rescued = backups.rescue(self._connection, self._file.path) if error.can_rescue else None
        remedy = f"stop the server, then run: avalon restore {rescued or 'BACKUP'}"
        fields = {"cause": error, "rescued": rescued, "remedy": remedy}
        _logger.error("database_lost", extra={"fields": fields})

    def _results(self, group: list[_Job]) -> list[Any]:
        outcomes = iter(self._write([job.work for job in group if isinstance(job.work, Append)]))
        return [
            next(outcomes) if isinstance(job.work, Append) else self._run(job.work) for job in group
        ]

    def _write(self, writes: list[Append]) -> list[Appended | StoreError]:
        """Commit with few statements, because after each this thread waits for the GIL."""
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

    def _run(self, work: _Query | _Transaction) -> list[Any] | bool | StoreError:
        try:
            if isinstance(work, _Transaction):
                return run_transaction(self._connection, work.steps)
            return self._connection.execute(_in_dialect(work.statement), work.values).fetchall()
        except Exception as error:
            return _failure(error)


def run_transaction(connection: sqlite3.Connection, steps: Sequence[Step]) -> bool:
    """As `Store.transaction`, but it raises SQLite's own errors."""
    condition, *others = steps
    connection.execute("BEGIN IMMEDIATE")
    # This commits, or after an error rolls back.
    with connection:
        if not connection.execute(_in_dialect(condition.statement), *condition.rows).fetchall():
            connection.rollback()
            return False
        for step in others:
            connection.executemany(_in_dialect(step.statement), step.rows)
    return True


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
