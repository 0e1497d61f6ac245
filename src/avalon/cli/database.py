"""`avalon backup`, `avalon restore` and `avalon transfer`."""

import argparse
import asyncio
import os
from pathlib import Path

from avalon.cli.common import OK, Commands
from avalon.server.config import default_database
from avalon.store import StoreError, backups, copying, is_postgres
from avalon.text.terminal import printable


def register(commands: Commands) -> None:
    summary = "copy the SQLite file, even while the server is using it"
    backup = commands.add_parser("backup", help=summary, description=summary)
    backup.add_argument("destination", type=Path, metavar="NEW_FILE")
    backup.set_defaults(run=run_backup)

    summary = "replace the SQLite file with a backup, keeping the file that it replaces"
    restore = commands.add_parser("restore", help=summary, description=summary)
    restore.add_argument("backup", type=Path, metavar="BACKUP")
    restore.set_defaults(run=run_restore)

    summary = "copy every room from the SQLite file to PostgreSQL"
    transfer = commands.add_parser("transfer", help=summary, description=summary)
    transfer.add_argument("destination", metavar="POSTGRESQL_URL")
    transfer.set_defaults(run=run_transfer)

    for parser in (backup, restore, transfer):
        parser.add_argument(
            "--database",
            default=os.environ.get("AVALON_DATABASE") or default_database(),
            help="the SQLite file (default: the one that `avalon serve` uses)",
        )


def run_backup(options: argparse.Namespace) -> int:
    rooms = backups.back_up(_sqlite_file(options), options.destination.expanduser())
    print(f"Rooms backed up to {printable(str(options.destination))}: {rooms}")
    return OK


def run_restore(options: argparse.Namespace) -> int:
    database = _sqlite_file(options)
    rooms, replaced = backups.restore(options.backup.expanduser().resolve(), database)
    print(f"Rooms restored to {printable(str(database))}: {rooms}")
    if replaced:
        print(f"The database that was there is kept as {printable(str(replaced))}")
    return OK


def run_transfer(options: argparse.Namespace) -> int:
    if not is_postgres(options.destination):
        raise StoreError("The destination must be a postgresql:// address.")
    rooms = asyncio.run(copying.transfer(_sqlite_file(options), options.destination))
    print(f"Rooms copied to PostgreSQL: {rooms}")
    return OK


def _sqlite_file(options: argparse.Namespace) -> Path:
    if is_postgres(options.database):
        raise StoreError("This is for an SQLite file. For PostgreSQL, use pg_dump and pg_restore.")
    return Path(options.database).expanduser().resolve()
