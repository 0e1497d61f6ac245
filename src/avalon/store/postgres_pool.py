"""The pool of connections to PostgreSQL. Every failure is raised as a StoreError."""

import ssl
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from typing import Any, Self

import asyncpg

from avalon.store.base import StoreError
from avalon.store.postgres_address import Address, read_address
from avalon.store.schema import latest_version, pending_statements

POOL_SIZE = 10
TIMEOUT_SECONDS = 5

FAILURES = (OSError, asyncpg.PostgresError, asyncpg.InterfaceError, asyncpg.InternalClientError)

_MIGRATION_LOCK = int.from_bytes(b"AVLN")
_MIGRATION_SECONDS = 600


class Pool:
    def __init__(self, address: Address, pool: "asyncpg.Pool[Any]") -> None:
        self._address = address
        self._pool = pool

    @classmethod
    async def open(cls, url: str) -> Self:
        try:
            address = read_address(url)
            pool = await asyncpg.create_pool(
                address.url,
                min_size=1,
                max_size=POOL_SIZE,
                timeout=address.connect_timeout or TIMEOUT_SECONDS,
                command_timeout=TIMEOUT_SECONDS,
                init=_turn_on_synchronous_commit,
                reset=_skip_reset,
            )
        except ssl.SSLCertVerificationError as error:
            raise StoreError(
                f"PostgreSQL's certificate is not trusted: {error.verify_message}. If your "
                "provider has its own certificate authority, add sslrootcert=FILE to the address."
            ) from None
        except TimeoutError:
            raise StoreError("Cannot connect to PostgreSQL: it did not answer in time.") from None
        except FAILURES as error:
            raise StoreError(f"Cannot connect to PostgreSQL: {error}.") from None
        except ValueError:
            # The parser's own message may quote the password.
            raise StoreError("The PostgreSQL address is malformed.") from None
        opened = cls(address, pool)
        try:
            await opened._migrate()
        except StoreError:
            opened.close()
            raise
        return opened

    @asynccontextmanager
    async def connection(self) -> AsyncIterator[Any]:
        try:
            async with self._pool.acquire(timeout=TIMEOUT_SECONDS) as connection:
                yield connection
        except FAILURES as error:
            # Leave out the error's detail: it quotes the row, which may hold players' roles.
            cause = error.args[0] if isinstance(error, asyncpg.PostgresError) else error
            raise StoreError(f"{type(error).__name__}: {cause}") from None

    async def rows(self, statement: str, *values: Any) -> list[Any]:
        async with self.connection() as connection:
            rows: list[Any] = await connection.fetch(statement, *values)
        return rows

    async def own_connection(self, name: str) -> Any:
        settings = {"application_name": name}
        return await asyncpg.connect(
            self._address.url,
            timeout=self._address.connect_timeout or TIMEOUT_SECONDS,
            command_timeout=TIMEOUT_SECONDS,
            server_settings=settings,
        )

    def close(self) -> None:
        self._pool.terminate()

    async def _migrate(self) -> None:
        async with self.connection() as connection, connection.transaction():
            # Nodes that start together take turns, and the second finds nothing left to do.
            lock = "SELECT pg_advisory_xact_lock($1)"
            await connection.execute(lock, _MIGRATION_LOCK, timeout=_MIGRATION_SECONDS)
            await connection.execute("CREATE TABLE IF NOT EXISTS avalon_version (version INT)")
            version = await connection.fetchval("SELECT max(version) FROM avalon_version") or 0
            statements = pending_statements(version, "postgresql")
            for statement in statements:
                await connection.execute(statement, timeout=_MIGRATION_SECONDS)
            if statements:
                await connection.execute("INSERT INTO avalon_version VALUES ($1)", latest_version())


async def _turn_on_synchronous_commit(connection: Any) -> None:
    await connection.execute(
        """SELECT set_config('synchronous_commit', 'on', false)
        WHERE current_setting('synchronous_commit') = 'off'"""
    )


async def _skip_reset(connection: Any) -> None:
    """We never change a session's state, so asyncpg's reset would only waste a round trip."""
