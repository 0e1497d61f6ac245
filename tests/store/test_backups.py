"""Daily backups, and `avalon restore`."""

import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path
from types import SimpleNamespace

import pytest

from avalon.cli import main
from avalon.store import StoreError
from avalon.store.backups import back_up, back_up_daily, daily_backups
from avalon.store.sqlite_file import SqliteFile, backup_folder
from harness.servers import Server, eventually


def names(host):
    return [member["name"] for member in host.room["members"]]


def test_a_restore_after_a_crash_gives_the_backup_and_can_be_undone(own_server, tmp_path, capsys):
    host = own_server.host("Early")
    back_up(Path(own_server.database), tmp_path / "backup.db")
    host.invite("Late")
    restore = ["restore", "--database", own_server.database]
    assert main([*restore, str(tmp_path / "backup.db")]) == 2
    assert "Another Avalon server" in capsys.readouterr().err

    own_server.kill()
    assert main([*restore, str(tmp_path / "backup.db")]) == 0
    replaced = capsys.readouterr().out.rpartition("kept as ")[2].strip()
    own_server.start()
    assert names(host) == ["Early"]

    own_server.kill()
    assert main([*restore, replaced]) == 0
    own_server.start()
    assert names(host) == ["Early", "Late"]


def test_a_backup_copied_by_hand_after_a_crash_stops_the_start(own_server, tmp_path):
    host = own_server.host("Early")
    back_up(Path(own_server.database), tmp_path / "backup.db")
    host.invite("Late")
    own_server.kill()
    shutil.copy(tmp_path / "backup.db", own_server.database)
    flags = ["--host", "127.0.0.1", "--port", "0", "--database", own_server.database]
    started = subprocess.run(
        [sys.executable, "-m", "avalon", *flags], capture_output=True, text=True, timeout=30
    )
    assert (started.returncode, "move avalon.db-wal" in started.stderr) == (2, True)
    Path(f"{own_server.database}-wal").rename(tmp_path / "elsewhere")
    own_server.start()
    assert names(host) == ["Early"]


@pytest.mark.parametrize(
    ("backup", "cause"),
    [
        ("missing", "no database"),
        ("empty", "it is empty"),
        ("photo", "not a database"),
        ("cut short", "malformed"),
        ("damaged", "damaged"),
        ("recipes", "another program's"),
        ("avalon.db", "the database itself"),
    ],
)
def test_a_bad_backup_replaces_nothing(backup, cause, tmp_path, capsys):
    database = tmp_path / "avalon.db"
    SqliteFile(database).close()
    sound = database.read_bytes()
    (tmp_path / "empty").touch()
    (tmp_path / "photo").write_bytes(b"\xff\xd8\xff" * 1000)
    (tmp_path / "cut short").write_bytes(sound[:20_000])
    (tmp_path / "damaged").write_bytes(sound[:4096] + b"?" * 4096 + sound[8192:])
    with closing(sqlite3.connect(tmp_path / "recipes")) as other:
        other.execute("CREATE TABLE recipes (name TEXT)")

    assert main(["restore", str(tmp_path / backup), "--database", str(database)]) == 2
    assert cause in capsys.readouterr().err
    assert database.read_bytes() == sound
    assert sorted(file.name for file in tmp_path.glob("*avalon*")) == [
        "avalon.db",
        "avalon.db.lock",
    ]


def test_a_server_keeps_its_newest_daily_backups_and_nothing_else_is_deleted(tmp_path):
    database = tmp_path / "avalon.db"
    with Server(database) as server:
        host = server.host("Ana")
    folder = backup_folder(database)
    folder.mkdir()
    for name in ["daily-2001-01-01.db", "daily-2001-01-02.db", "daily-2001-01-03.db", "mine.db"]:
        (folder / name).touch()
    (folder / "daily-2001-01-04.db.partial").touch()

    with server:
        eventually(lambda: "backed_up" in server.log.read_text())
    today = daily_backups(database)[-1]
    kept = sorted(file.name for file in folder.iterdir())
    assert kept == ["daily-2001-01-02.db", "daily-2001-01-03.db", today.name, "mine.db"]
    assert today.stat().st_mode & 0o777 == 0o600

    for file in tmp_path.glob("avalon.db*"):
        file.unlink()
    with server:
        assert f"avalon restore {today}" in server.log.read_text()
    assert main(["restore", str(today), "--database", str(database)]) == 0
    with server:
        assert names(host) == ["Ana"]


def test_daily_backups_can_be_turned_off(tmp_path):
    SqliteFile(tmp_path / "avalon.db").close()
    with Server(tmp_path / "avalon.db", "--backups", "0") as server:
        server.host()
        # A clean stop waits for a backup that has begun.
        server.process.terminate()
        server.process.wait()
    assert not backup_folder(tmp_path / "avalon.db").exists()


def test_a_daily_backup_does_not_fill_the_disk(tmp_path, monkeypatch):
    SqliteFile(tmp_path / "avalon.db").close()
    monkeypatch.setattr(shutil, "disk_usage", lambda _: SimpleNamespace(free=1_000_000))
    with pytest.raises(StoreError, match="nearly full"):
        back_up_daily(tmp_path / "avalon.db", keep=3)
    assert daily_backups(tmp_path / "avalon.db") == []
