"""Looking into a server's database, or damaging it, from outside."""

import asyncio

from avalon.store.shared_file import open_beside_server


def sql(database, statement, *values):
    async def run():
        store = await open_beside_server(database)
        try:
            return [tuple(row) for row in await store.rows(statement, *values)]
        finally:
            await store.close()

    return asyncio.run(run())
