"""The store for several nodes. The log's primary key decides between them."""

from collections.abc import Sequence
from typing import Any, Self

import asyncpg

from avalon.store import sql
from avalon.store.base import Append, Appended, Step
from avalon.store.postgres_peers import PostgresPeers
from avalon.store.postgres_pool import Pool


class PostgresStore(sql.SqlStore):
    peers: PostgresPeers

    def __init__(self, pool: Pool) -> None:
        self.pool = pool
        self.peers = PostgresPeers(pool)

    @classmethod
    async def open(cls, url: str) -> Self:
        return cls(await Pool.open(url))

    async def append(self, write: Append) -> Appended:
        statements = sql.statements_for([write])
        async with self.pool.connection() as connection:
            try:
                await _execute_all(connection, statements)
            except asyncpg.IntegrityConstraintViolationError:
                return Appended.CLASH
        self.peers.hint(write.room, write.entry.seq)
        return Appended.STORED

    async def delete(self, room: str) -> None:
        await super().delete(room)
        self.peers.hint(room)

    async def close(self) -> None:
        await self.peers.stop()
        self.pool.close()

    async def rows(self, statement: str, *values: Any) -> list[Any]:
        return await self.pool.rows(statement, *values)

    async def transaction(self, steps: Sequence[Step]) -> bool:
        condition, *others = steps
        async with self.pool.connection() as connection, connection.transaction():
            if not await connection.fetch(condition.statement, *condition.rows[0]):
                return False
            for step in others:
                if step.rows:
                    await connection.executemany(step.statement, step.rows)
        return True


async def _execute_all(connection: Any, statements: list[sql.Statement]) -> None:
    if len(statements) == 1:
        [(statement, values)] = statements
        await connection.execute(statement, *values)
        return
    async with connection.transaction():
        for statement, values in statements:
            await connection.execute(statement, *values)
