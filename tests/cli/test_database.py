import pytest

from avalon.cli import main
from tests.servers import Server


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


@pytest.mark.parametrize(
    ("database", "cause"), [("missing.db", "no database"), ("postgresql://x", "pg_dump")]
)
def test_a_backup_of_nothing_is_refused(database, cause, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    assert main(["backup", "copy.db", "--database", database]) == 2
    assert cause in capsys.readouterr().err
    assert list(tmp_path.iterdir()) == []
