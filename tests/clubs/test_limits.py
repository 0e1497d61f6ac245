"""A server with its rate limits on, and moving one to PostgreSQL."""

import pytest

from avalon.cli import main
from avalon.clubs.club import MAX_PLAYERS
from harness.clubs import ClubVisitor, made_up_sheet
from harness.servers import Server


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("limited") / "avalon.db", limits=True) as running:
        yield running


def test_a_night_at_one_address_is_not_held_to_its_limit_on_joining(owner):
    people = [owner, *map(owner.invite, "BCDE")]
    for person in people:
        person.send("check_in")
    owner.send("split", round=0)
    [table] = owner.get("/night")["tables"]
    assert {person.profile.knock(table["room"]).status for person in people * 55} == {200}


def test_an_import_past_a_limit_is_refused_whole(owner):
    rows = (f"a{n}/b{n}/c{n},d{n}/e{n},Good" for n in range(MAX_PLAYERS // 5))
    crowd = "\n".join(["Good,Evil,Winner", *rows])
    assert owner.upload(crowd).refusal == (409, "too_many_players")
    assert (len(owner.ids), owner.results()) == (1, [])

    headers = {"Avalon-Player": owner.profile.key, "Content-Length": str(30 << 20)}
    path = f"/api/clubs/{owner.club}/imports"
    assert owner.server.request("POST", path, headers=headers).refusal == (413, "too_large")


def test_a_club_moves_to_postgresql_whole(own_server, postgres, tmp_path):
    owner = ClubVisitor.founder(own_server)
    owner.upload(made_up_sheet("ABCDEF", 10)).ok()
    owner.send("add_table", room=owner.profile.host().code)
    before = owner.get("/export"), owner.rungs()
    own_server.kill()
    url = postgres.new_database()
    assert main(["transfer", url, "--database", own_server.database]) == 0
    with Server(url, log=tmp_path / "moved.log") as moved:
        assert (owner.via(moved).get("/export"), owner.via(moved).rungs()) == before
