"""Backups of an SQLite file: by hand, daily, and when it is lost. Also restoring one."""

import os
import shutil
import sqlite3
import tempfile
from contextlib import closing, suppress
from datetime import date, datetime
from pathlib import Path

from avalon.store import sqlite_file
from avalon.store.base import StoreError
from avalon.store.sqlite_file import backup_folder

# The database itself, then the files that SQLite may keep beside it.
_SUFFIXES = ("", "-wal", "-shm", "-journal")
_DAILY = "daily-????-??-??.db"


def back_up(database: Path, destination: Path) -> int:
    """Copy a database that a server may be using. Returns the number of rooms in the copy."""
    must_exist(database)
    if destination.exists():
        raise StoreError(f"{destination} already exists. Give a new name for the backup.")
    try:
        with closing(sqlite_file.open_to_read(database)) as source:
            return _write_copy(source, destination)
    except (sqlite3.Error, OSError) as error:
        raise StoreError(f"Cannot back up {database}: {error}.") from None


def back_up_daily(database: Path, keep: int) -> Path | None:
    """Make today's backup unless it exists, and delete all but the newest `keep`."""
    folder = backup_folder(database)
    backup = folder / f"daily-{date.today()}.db"
    is_due = not backup.exists()
    try:
        if is_due:
            folder.mkdir(mode=0o700, exist_ok=True)
            for left_by_a_crash in folder.glob(f"{_DAILY}.partial*"):
                left_by_a_crash.unlink()
            with closing(sqlite_file.read_only(database)) as source:
                _leave_room_to_play(source, folder)
                _write_copy(source, backup)
        for old in daily_backups(database)[:-keep]:
            old.unlink()
    except (sqlite3.Error, OSError) as error:
        raise StoreError(f"Cannot back up {database}: {error}.") from None
    return backup if is_due else None


def daily_backups(database: Path) -> list[Path]:
    """Oldest first."""
    return sorted(backup_folder(database).glob(_DAILY))


def rescue(connection: sqlite3.Connection, database: Path) -> Path | None:
    """Save what an open connection can still read of a file that has been removed."""
    name = f"rescued-{_now()}.db"
    with suppress(sqlite3.Error, OSError):
        folder = backup_folder(database)
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        _write_copy(connection, folder / name)
        return folder / name
    # The folder's whole disk may have gone.
    with suppress(sqlite3.Error, OSError):
        folder = Path(tempfile.mkdtemp(prefix="avalon-"))
        _write_copy(connection, folder / name)
        return folder / name
    return None


def restore(backup: Path, database: Path) -> tuple[int, Path | None]:
    """Returns the number of rooms restored, and where the database that it replaced is kept."""
    must_exist(backup)
    if backup == database:
        raise StoreError(f"{backup} is the database itself. Name a backup of it.")
    incoming = Path(f"{database}.restoring")
    try:
        database.parent.mkdir(parents=True, exist_ok=True)
        with closing(sqlite_file.lock(database)):
            _remove_partial(incoming)
            with closing(sqlite_file.open_to_read(backup)) as source:
                rooms = _write_copy(source, incoming)
            replaced = _set_aside(database)
            _rename_durably(incoming, database)
    except (sqlite3.Error, OSError) as error:
        raise StoreError(f"Cannot restore {backup}: {error}.") from None
    return rooms, replaced


def must_exist(database: Path) -> None:
    if not database.is_file():
        raise StoreError(f"There is no database at {database}.")


def _write_copy(source: sqlite3.Connection, destination: Path) -> int:
    """Write a whole, checked copy or none at all, and return the number of rooms in it."""
    partial = Path(f"{destination}.partial")
    partial.touch(mode=0o600, exist_ok=False)
    try:
        with closing(sqlite3.connect(partial)) as copy:
            copy.executescript(sqlite_file.DURABILITY)
            source.backup(copy)
            # A backup is one file, with no write-ahead log beside it to be lost.
            copy.execute("PRAGMA journal_mode = DELETE")
            if damage := sqlite_file.find_damage(copy, "integrity_check"):
                raise sqlite3.DatabaseError(f"it is damaged ({damage})")
            if not copy.execute("PRAGMA user_version").fetchone()[0]:
                raise sqlite3.DatabaseError("it is empty")
            copy.execute("DROP TABLE IF EXISTS wal_stamp")
            rooms: int = copy.execute("SELECT count(*) FROM rooms").fetchone()[0]
        _rename_durably(partial, destination)
    finally:
        _remove_partial(destination)
    return rooms


def _remove_partial(destination: Path) -> None:
    for suffix in _SUFFIXES:
        Path(f"{destination}.partial{suffix}").unlink(missing_ok=True)


def _leave_room_to_play(source: sqlite3.Connection, folder: Path) -> None:
    [size] = source.execute(
        "SELECT page_count * page_size FROM pragma_page_count, pragma_page_size"
    ).fetchone()
    if shutil.disk_usage(folder).free < size + sqlite_file.CHECKPOINT_AFTER_BYTES:
        raise OSError("the disk is nearly full")


def _set_aside(database: Path) -> Path | None:
    """Move the database and its log, exactly as they are, to a new folder among the backups."""
    files = [file for suffix in _SUFFIXES if (file := Path(f"{database}{suffix}")).exists()]
    if not files:
        return None
    backups = backup_folder(database)
    backups.mkdir(mode=0o700, exist_ok=True)
    folder = Path(tempfile.mkdtemp(prefix=f"replaced-{_now()}-", dir=backups))
    for file in files:
        shutil.move(file, folder)
    return folder / database.name


def _rename_durably(file: Path, destination: Path) -> None:
    file.replace(destination)
    # A new name is on the disk only once its folder is synced, which not every system allows.
    with suppress(OSError):
        folder = os.open(destination.parent, os.O_RDONLY)
        try:
            os.fsync(folder)
        finally:
            os.close(folder)


def _now() -> str:
    return datetime.now().strftime("%Y-%m-%d-%H%M%S")
