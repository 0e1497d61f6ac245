"""Steps that the tests of people's places share."""

import json

from avalon.cli import main
from harness.servers import Member, Server, eventually, peaceful


def server_on(request, tmp_path_factory):
    """The body of a fixture: one server on the kind of database that its parameter names."""
    folder = tmp_path_factory.mktemp("server")
    is_file = request.param == "sqlite"
    database = folder / "db" if is_file else request.getfixturevalue("postgres").new_database()
    with Server(database, log=folder / "log") as running:
        yield running


def play_out(party, policy=peaceful):
    """Unlike `play_until`, this waits for bots."""

    def is_over():
        party.step(policy)
        return party[0].game["winner"]

    return eventually(is_over)


def sabotage(game):
    """Every team is rejected, so evil wins after five votes by each seat."""
    return {"approve": False} if game["phase"] == "vote" else peaceful(game)


def ask_to_return(server, code, name, profile=None, token=None):
    """Ask for that person's place, once their phone has been silent for long enough."""

    def asked():
        body = {"name": name, "returning": True}
        answer = (profile or server).request("POST", f"/api/rooms/{code}/members", body, token)
        assert answer.status == 200 or answer.refusal[1] == "seat_in_use", answer.body
        return answer.status == 200 and answer.ok()["token"]

    return Member(server, code, eventually(asked), profile)


def agree(*members):
    """Each says yes to the first request."""
    request = members[0].room["requests"][0]["id"]
    for member in members:
        member.insist("consent", motion=request, agree=True)


def wait_until_gone(witness, member_id):
    """The server's patience is its own business, so ask it: a name is free once it has run out."""
    [name] = (each["name"] for each in witness.room["members"] if each["id"] == member_id)
    ask_to_return(witness.server, witness.code, name, token=witness.token).send("leave")


def standings(member):
    players = member.request("GET", "/history").ok()["all_time"]["players"]
    return {player["name"]: player for player in players if not player["bot"]}


def stats_of(tmp_path, capsys, *exports):
    files = []
    for number, export in enumerate(exports):
        files.append(tmp_path / f"{number}.jsonl")
        files[-1].write_bytes(export)
    assert main(["stats", "--json", *map(str, files)]) == 0
    return json.loads(capsys.readouterr().out)
