from contextlib import closing

import pytest

from avalon.cli import main
from avalon.store import schema
from avalon.store.sqlite_file import SqliteFile
from harness.servers import Server


def test_a_backup_of_a_live_file_holds_every_acknowledged_move(own_server, tmp_path, capsys):
    party = own_server.party().start()
    party.play_until("vote")
    party.step(skip={0})
    backup = ["backup", str(tmp_path / "copy.db"), "--database", own_server.database]
    assert main(backup) == 0
    assert sorted(file.name for file in tmp_path.glob("copy*")) == ["copy.db"]
    with Server(tmp_path / "copy.db") as restored:
        assert [member.via(restored).room for member in party] == [member.room for member in party]

    assert main(backup) == 2
    assert "already exists" in capsys.readouterr().err
    party.play_until("over")


def test_rooms_move_to_postgres_once_and_only_from_a_stopped_server(own_server, postgres, capsys):
    own_server.party().start()
    url = postgres.new_database()
    transfer = ["transfer", url, "--database", own_server.database]
    assert main(transfer) == 2
    own_server.kill()
    assert [main(transfer), main(transfer)] == [0, 2]
    out, err = capsys.readouterr()
    assert out == "Rooms copied to PostgreSQL: 1\n"
    assert "Another Avalon server" in err
    assert "already has a room" in err
    assert postgres.query(url, "SELECT count(*) FROM log") == "6"


def test_a_later_versions_tables_move_too_or_nothing_does(postgres, tmp_path, monkeypatch, capsys):
    # The parent sorts after its child, so the order of names would not do.
    later = (
        "CREATE TABLE zoos (id TEXT PRIMARY KEY)",
        "CREATE TABLE apes (zoo TEXT REFERENCES zoos (id))",
    )
    monkeypatch.setattr(schema, "MIGRATIONS", (*schema.MIGRATIONS, later))
    url = postgres.new_database()
    for room, status in [("FIRST", 0), ("SECOND", 2)]:
        file = tmp_path / f"{room}.db"
        with closing(SqliteFile(file)) as opened:
            database = opened.connection
            database.execute("INSERT INTO rooms (code) VALUES (?)", [room])
            database.execute("INSERT INTO zoos VALUES ('secret')")
            database.execute("INSERT INTO apes VALUES ('secret')")
        assert main(["transfer", url, "--database", str(file)]) == status
    error = capsys.readouterr().err
    assert "a row of zoos with the same key. Nothing was copied." in error
    assert "secret" not in error
    assert postgres.query(url, "SELECT code, zoo FROM rooms, apes") == "FIRST|secret"


@pytest.mark.parametrize(
    ("database", "cause"), [("missing.db", "no database"), ("postgresql://x", "pg_dump")]
)
def test_a_backup_of_nothing_is_refused(database, cause, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    assert main(["backup", "copy.db", "--database", database]) == 2
    assert cause in capsys.readouterr().err
    assert list(tmp_path.iterdir()) == []
