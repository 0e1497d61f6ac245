"""`avalon backup` and `avalon transfer`."""

import argparse
import asyncio
import os
from pathlib import Path

from avalon.cli.common import OK, Commands
from avalon.server.config import default_database
from avalon.store import StoreError, is_postgres
from avalon.terminal import printable


def register(commands: Commands) -> None:
    summary = "copy the SQLite file, even while the server is using it"
    backup = commands.add_parser("backup", help=summary, description=summary)
    backup.add_argument("destination", type=Path, metavar="NEW_FILE")
    backup.set_defaults(run=run_backup)

    summary = "copy every room from the SQLite file to PostgreSQL"
    transfer = commands.add_parser("transfer", help=summary, description=summary)
    transfer.add_argument("destination", metavar="POSTGRESQL_URL")
    transfer.set_defaults(run=run_transfer)

    for parser in (backup, transfer):
        parser.add_argument(
            "--database",
            default=os.environ.get("AVALON_DATABASE") or default_database(),
            help="the SQLite file to copy (default: the one that `avalon serve` uses)",
        )


def run_backup(options: argparse.Namespace) -> int:
    from avalon.store.copying import back_up

    rooms = back_up(_source(options), options.destination.expanduser())
    print(f"Rooms backed up to {printable(str(options.destination))}: {rooms}")
    return OK


def run_transfer(options: argparse.Namespace) -> int:
    from avalon.store.copying import transfer

    if not is_postgres(options.destination):
        raise StoreError("The destination must be a postgresql:// address.")
    rooms = asyncio.run(transfer(_source(options), options.destination))
    print(f"Rooms copied to PostgreSQL: {rooms}")
    return OK


def _source(options: argparse.Namespace) -> Path:
    if is_postgres(options.database):
        raise StoreError("This copies an SQLite file. For PostgreSQL, use pg_dump.")
    return Path(options.database).expanduser().resolve()
