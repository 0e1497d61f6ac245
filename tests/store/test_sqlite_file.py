"""The SQLite file is removed, replaced, damaged or mixed with another's write-ahead log."""

import json
import os
import re
import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import pytest

from avalon.cli import main
from avalon.store import StoreError, open_store, sqlite_file
from avalon.store.backups import back_up
from avalon.store.sqlite_file import SqliteFile, wal_of
from harness.servers import Server, eventually
from tests.needs import missing


def logged(server, event):
    lines = [json.loads(line) for line in server.log.read_text().splitlines() if line[:1] == "{"]
    return [line for line in lines if line["event"] == event]


@pytest.fixture
def served(tmp_path):
    with Server(tmp_path / "data" / "avalon.db", log=tmp_path / "log") as server:
        yield server


LOSSES = {
    "folder removed": lambda file, backup: shutil.rmtree(file.parent),
    "file removed": lambda file, backup: file.unlink(),
    "log removed": lambda file, backup: wal_of(file).unlink(),
    "file replaced": lambda file, backup: backup.replace(file),
}


@pytest.mark.parametrize("loss", LOSSES)
def test_a_lost_file_takes_no_more_moves_and_is_rescued(loss, served, tmp_path):
    file = Path(served.database)
    back_up(file, tmp_path / "backup.db")
    party = served.party().start()
    before = party[0].room
    LOSSES[loss](file, tmp_path / "backup.db")

    assert served.request("GET", "/healthz").refusal == (503, "try_again")
    assert party[0].attempt("chat", text="hello").refusal == (503, "try_again")
    [report] = logged(served, "database_lost")
    served.process.terminate()
    served.process.wait()
    assert main(["restore", report["rescued"], "--database", served.database]) == 0
    served.start()
    assert party[0].room["game"] == before["game"]


def test_the_first_move_after_the_loss_is_refused_and_so_is_its_retry(served):
    host = served.host()
    shutil.rmtree(Path(served.database).parent)
    for _ in range(2):
        assert host.attempt("chat", id="same", text="hello").refusal == (503, "try_again")


def test_a_backup_copied_over_a_live_file_is_noticed_and_left_whole(served, tmp_path):
    host = served.host()
    back_up(Path(served.database), tmp_path / "backup.db")
    host.invite("Late")
    shutil.copy(tmp_path / "backup.db", served.database)
    assert host.attempt("chat", text="hello").refusal == (503, "try_again")
    served.process.terminate()
    served.process.wait()
    assert logged(served, "database_lost")[0]["rescued"] is None
    assert Path(served.database).read_bytes() == (tmp_path / "backup.db").read_bytes()


def test_touching_or_reading_the_file_is_no_loss(served):
    host = served.host()
    os.utime(served.database, (1, 1))
    host.send("chat", text="one")
    # Had the server dropped its lock, closing this would delete the log.
    with closing(sqlite3.connect(served.database)) as other:
        other.execute("PRAGMA wal_checkpoint(TRUNCATE)")
    host.send("chat", text="two")
    served.kill()
    served.start()
    assert [line["text"] for line in host.room["chat"]] == ["one", "two"]


def add_rooms(file, *codes):
    for code in codes:
        file.connection.execute("INSERT INTO rooms (code) VALUES (?)", [code])
        file.verify()
        file.checkpoint_if_due()


def crashed_copy(path, folder):
    """The files as a crash at this moment would leave them."""
    folder.mkdir()
    # By another process, since closing the file in this one would drop SQLite's locks.
    subprocess.run(["cp", path, wal_of(path), folder], check=True)
    return folder / path.name


def rooms_in(path):
    with closing(SqliteFile(path)) as file:
        return [code for (code,) in file.connection.execute("SELECT code FROM rooms")]


@pytest.mark.parametrize(
    "copy",
    [
        "backup",
        "sqlite3",
        "by hand, stopped",
        "by hand, running",
        "another database",
        "empty",
        "none",
    ],
)
def test_a_log_is_never_laid_over_another_file(copy, tmp_path):
    path = tmp_path / "avalon.db"
    with closing(SqliteFile(path)) as file:
        add_rooms(file, "A")
    rooms_in(tmp_path / "another database")
    back_up(path, tmp_path / "backup")
    shutil.copy(path, tmp_path / "by hand, stopped")
    (tmp_path / "empty").touch()
    with closing(SqliteFile(path)) as file:
        add_rooms(file, "B")
        subprocess.run(["cp", path, tmp_path / "by hand, running"], check=True)
        file.connection.execute("PRAGMA wal_checkpoint(TRUNCATE)")
        add_rooms(file, "C")
        with closing(sqlite3.connect(tmp_path / "sqlite3")) as by_sqlite:
            file.connection.backup(by_sqlite)
        crashed = crashed_copy(path, tmp_path / "crashed")

    original, log = crashed.read_bytes(), wal_of(crashed).read_bytes()
    crashed.unlink()
    if copy != "none":
        shutil.copy(tmp_path / copy, crashed)
    with pytest.raises(StoreError, match=r"move avalon\.db-wal to another folder"):
        SqliteFile(crashed)
    with pytest.raises(StoreError):
        back_up(crashed, tmp_path / "mixed.db")
    assert wal_of(crashed).read_bytes() == log
    crashed.write_bytes(original)
    assert rooms_in(crashed) == ["A", "B", "C"]


def test_a_crash_anywhere_in_a_checkpoint_is_recovered_from(tmp_path):
    path = tmp_path / "avalon.db"
    codes = [f"{number:02}" * 300 for number in range(30)]
    with closing(SqliteFile(path)) as file:
        add_rooms(file, *codes)
        crashed = crashed_copy(path, tmp_path / "crashed")
    before, log, after = crashed.read_bytes(), wal_of(crashed).read_bytes(), path.read_bytes()
    assert len(after) > len(before)
    for written in range(0, len(after) + 1, 4096):
        crashed.write_bytes(after[:written] + before[written:])
        wal_of(crashed).write_bytes(log)
        assert rooms_in(crashed) == codes


def test_the_log_stays_small_and_recoverable_around_a_long_read(tmp_path, monkeypatch):
    monkeypatch.setattr(sqlite_file, "CHECKPOINT_AFTER_BYTES", 50_000)
    path = tmp_path / "avalon.db"
    with closing(SqliteFile(path)) as file, closing(sqlite_file.read_only(path)) as reader:
        file.connection.execute("PRAGMA journal_size_limit = 50000")
        for number in range(60):
            if number == 20:
                reader.executescript("BEGIN; SELECT * FROM rooms")
            if number == 40:
                assert wal_of(path).stat().st_size > 50_000
                reader.rollback()
            add_rooms(file, str(number))
            assert len(rooms_in(crashed_copy(path, tmp_path / str(number)))) == number + 1
        assert wal_of(path).stat().st_size <= 50_000


async def test_a_damaged_file_is_refused_untouched(tmp_path):
    path = tmp_path / "avalon.db"
    with closing(SqliteFile(path)) as file:
        add_rooms(file, "A")
    damaged = bytearray(path.read_bytes())
    damaged[4096:8192] = b"?" * 4096
    path.write_bytes(damaged)
    with pytest.raises(StoreError, match=r"is damaged.*avalon restore"):
        await open_store(str(path))
    assert path.read_bytes() == damaged


async def test_macos_is_asked_to_flush_the_drives_cache(tmp_path):
    store = await open_store(str(tmp_path / "avalon.db"))
    settings = ("synchronous", "fullfsync", "checkpoint_fullfsync")
    values = [await store.rows(f"PRAGMA {setting}") for setting in settings]
    await store.close()
    assert values == [[(2,)], [(1,)], [(1,)]]


@pytest.mark.skipif(sys.platform != "linux", reason="strace needs Linux")
def test_a_command_is_synced_to_the_disk_before_it_is_acknowledged(tmp_path):
    strace = shutil.which("strace") or missing("strace", "Install it.")
    trace = tmp_path / "trace"
    calls = "trace=pwrite64,fsync,fdatasync,write,writev,sendto,sendmsg"
    command = [strace, "-f", "--seccomp-bpf", "-y", "-s", "5000", "-e", calls, "-o", trace]
    command += [sys.executable, "-m", "avalon", "--host", "127.0.0.1", "--port", "0"]
    server = Server(tmp_path / "avalon.db")
    command += ["--database", server.database, "--lang", "en"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, start_new_session=True) as traced:
        try:
            server.port = int(traced.stdout.readline().rpartition(b":")[2])
            host = server.host()
            for number in range(5):
                host.send("chat", text=f"marker {number}")
            eventually(lambda: trace.read_text().count("HTTP/1.1 200") == 6)
        finally:
            os.killpg(traced.pid, 9)

    # Each part runs from one answer to the next. A call that another thread interrupts is
    # printed in two lines, so the sync must be seen to return.
    before_each_answer = trace.read_text().split("HTTP/1.1 200")[1:-1]
    sync = r"sync\(\d+<[^>]*-wal>(\)| <unfinished.*sync resumed>\)) += 0"
    for number, calls in enumerate(before_each_answer):
        assert re.search(rf"pwrite64\(\d+<[^>]*-wal>, [^\n]*marker {number}", calls)
        assert re.search(sync, calls.rpartition("pwrite64(")[2], re.DOTALL)
