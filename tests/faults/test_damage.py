"""Rows of the database are garbled or lost. Whatever can still be read is saved."""

import asyncio
import io
import json
import re
from random import Random

import pytest

from avalon.cli import main
from avalon.live.registry import EXPIRES_AFTER, RoomRegistry
from avalon.records import read_games
from avalon.store import open_store
from harness.servers import Party, Server, eventually
from tests.sockets import Socket
from tests.stored import sql

LAST_BUT_ONE = "room = $1 AND seq = (SELECT max(seq) - 1 FROM log WHERE room = $1)"
GARBLED_ENTRY = f"UPDATE log SET facts = x'ff00' WHERE {LAST_BUT_ONE}"
GARBLED_SNAPSHOT = "UPDATE snapshots SET snapshot = x'ff00' WHERE room = $1"
GARBLED_FIELD = """
    UPDATE snapshots SET snapshot = CAST(replace(snapshot, '"after_turn"', '"x"') AS BLOB)
    WHERE room = $1"""


def damage(member, *statements):
    member.server.kill()
    for statement in statements:
        sql(member.server.database, statement, member.code)
    member.server.start()


def in_second_game(server):
    party = server.friends().start()
    party.play_until("over")
    party.start().play_until("quest")
    return party


def test_damaged_games_are_left_out_of_the_record_which_says_so(server):
    party, ids = server.friends(), []
    for _ in range(6):
        party.start().play_until("over")
        ids.append(party[0].room["review"])
    [(facts,)] = sql(server.database, "SELECT facts FROM games WHERE id = $1", ids[3])
    short_of_a_seat = json.loads(facts) | {"seats": json.loads(facts)["seats"][1:]}
    for game, garbled in (
        (1, b"\xff"),
        (2, facts.replace(b'"moves"', b'"x"')),
        (3, json.dumps(short_of_a_seat).encode()),
    ):
        sql(server.database, "UPDATE games SET facts = $1 WHERE id = $2", garbled, ids[game])
        for path in (ids[game], f"{ids[game]}/record"):
            assert server.request("GET", f"/api/reviews/{path}").refusal == (500, "game_damaged")
    sql(server.database, "DELETE FROM games WHERE id = $1", ids[5])

    history = party[1].request("GET", "/history").ok()
    assert ([game["number"] for game in history["games"]], history["damaged"]) == (
        [5, 1],
        [2, 3, 4, 6],
    )
    records, table = (party[1].request("GET", f"/history.{kind}") for kind in ("jsonl", "csv"))
    assert [each.origin.id for each in read_games(io.BytesIO(records.body))] == [ids[0], ids[4]]
    assert table.body.decode().count("さくら") == 2
    assert [each.headers["Avalon-Damaged-Games"] for each in (records, table)] == ["4", "4"]
    assert len(party[1].profile.me("GET", "/export").ok()["results"]["games"]) == 2


def test_a_damaged_snapshot_costs_nothing_while_the_log_is_whole(server):
    party = in_second_game(server)
    before = [member.game for member in party]
    damage(party[0], GARBLED_SNAPSHOT)
    assert [member.game for member in party] == before


@pytest.mark.parametrize(
    "statements",
    [
        [GARBLED_ENTRY],
        [f"DELETE FROM log WHERE {LAST_BUT_ONE}"],
        [GARBLED_SNAPSHOT, "DELETE FROM log WHERE room = $1 AND seq = 6"],
        [GARBLED_FIELD, "DELETE FROM log WHERE room = $1 AND seq < 20"],
    ],
    ids=["garbled entry", "lost entry", "snapshot and deal", "one field of the snapshot"],
)
def test_a_damaged_room_gives_up_its_record_and_is_repaired_by_its_host(server, statements):
    party, sound = in_second_game(server), server.party().start()
    host, other = party[:2]
    turn, review = host.game["turn"], host.request("GET", "/history").ok()["games"][0]["id"]
    damage(host, *statements)

    refused = [other.request("GET"), other.attempt("chat", text="?"), host.profile.knock(host.code)]
    assert {answer.refusal for answer in refused} == {(500, "room_damaged")}
    sound.play_until("vote")
    assert len(other.request("GET", "/history.jsonl").body.splitlines()) == 1
    assert server.request("GET", f"/api/reviews/{review}/record").ok()["players"][1] == "민수"
    assert server.request("GET", f"/api/rooms/{host.code}/history").status == 401
    doors = [member.request("GET", "/door").ok() for member in (host, other)]
    assert [
        (door["damaged"], door["may_restore"], door["may_delete"], door["you"]) for door in doors
    ] == [
        (True, True, True, "Ana"),
        (True, False, False, "민수"),
    ]
    assert {other.request("POST", "/restore").status, other.request("DELETE").status} == {403}

    host.profile.request("POST", f"/api/rooms/{host.code}/restore").ok()
    damage(host)
    assert (other.game, other.room["chat"][-1]["notice"]) == (None, "room_repaired")
    assert party.start()[0].game["turn"] > turn
    party.play_until("over")
    history = other.request("GET", "/history").ok()
    assert ([game["number"] for game in history["games"]], history["damaged"]) == ([2, 1], [])


def test_a_damaged_room_can_be_deleted_and_restored_like_any_other(server):
    host = in_second_game(server)[0]
    damage(host, GARBLED_ENTRY)
    host.request("DELETE").ok()
    assert host.request("GET", "/history").refusal == (404, "no_such_room")
    host.request("POST", "/restore").ok()
    assert len(host.request("GET", "/history").ok()["games"]) == 1


def test_a_device_that_is_signed_out_stays_out_of_a_damaged_room(server):
    party = in_second_game(server)
    lost, new_phone = party[1], party[1].profile.on_new_device()
    damage(lost, GARBLED_ENTRY)
    [device] = [each for each in new_phone.me().ok()["devices"] if not each["is_this_one"]]
    new_phone.me("DELETE", f"/devices/{device['id']}").ok()
    party[0].request("POST", "/restore").ok()
    assert lost.request("GET", "/history").refusal == (401, "not_a_member")


def test_a_room_that_has_lost_everything_but_its_games_can_be_handed_back(server, capsys):
    host = in_second_game(server)[0]
    damage(host, GARBLED_SNAPSHOT, "DELETE FROM log WHERE room = $1")
    assert main(["hand-back", "--database", server.database]) == 0
    assert re.search(rf"{host.code} .* 1 .*\(damaged\)", capsys.readouterr().out)
    assert main(["hand-back", host.code, "--database", server.database]) == 0
    secret = re.search(r"#owner=(\S+)", capsys.readouterr().out)[1]

    owner = host.invite("Zoe", hand_back=secret)
    assert owner.room["rank"] == "owner"
    [game] = owner.request("GET", "/history").ok()["games"]
    assert game["names"] == ["Ana", "민수", "さくら", "Dev", "Eli"]


def test_whichever_entries_are_lost_the_room_can_be_repaired_and_played_in(server):
    rng, parties = Random(1), []
    for _ in range(12):
        party = server.friends([f"Player {letter}" for letter in "ABCDEFG"])
        party[0].send("add_bot", bot="random")
        party[0].send("mute", member=3)
        party[0].send("make_host", member=2)
        party[4].send("rename", name="Renamed")
        party[5].send("leave")
        party[1].send("shuffle")
        party[1].send("start")
        parties.append(party)
    server.kill()
    for party in parties:
        for seq in rng.sample(range(1, 14), 3):
            sql(server.database, "DELETE FROM log WHERE room = $1 AND seq = $2", party[0].code, seq)
    server.start()

    for party in parties:
        assert 200 in [member.request("POST", "/restore").status for member in party]
        present = {each.id: each for each in party if each.request("GET").status == 200}
        host = present[next(iter(present.values())).room["host"]]
        while len(host.room["seating"]) < 5:
            host.send("add_bot")
        host.send("start")
        for member in present.values():
            member.send("leave")


def test_a_damaged_room_expires_only_if_it_is_idle_and_has_no_finished_game(database, tmp_path):
    with Server(database, log=tmp_path / "log") as server:
        with_game = in_second_game(server)[0]
        idle, recent, sound = (server.party().start()[0] for _ in range(3))
    for member in (with_game, idle, recent):
        sql(database, f"DELETE FROM log WHERE {LAST_BUT_ONE}", member.code)
    sql(database, "UPDATE log SET at = at - $1 WHERE room <> $2", EXPIRES_AFTER + 1, recent.code)

    async def expire():
        store = await open_store(database)
        await RoomRegistry(store, pace=1).expire_damaged()
        await store.close()

    asyncio.run(expire())
    left = {code for (code,) in sql(database, "SELECT code FROM rooms")}
    assert left == {with_game.code, recent.code, sound.code}


def test_a_damaged_room_is_not_woken_again_and_again(server):
    host = server.party().start()[0]
    damage(host, GARBLED_ENTRY, "UPDATE rooms SET wake_at = 1 WHERE code = $1")
    eventually(
        lambda: (
            sql(server.database, "SELECT wake_at FROM rooms WHERE code = $1", host.code)
            == [(None,)]
        )
    )


async def test_a_node_that_never_saw_the_damage_follows_another_nodes_repair(nodes, session):
    party = nodes[0].party().start()
    party.step()
    watcher = await Socket.of(session, party[1])
    lose_a_member = "DELETE FROM log WHERE room = $1 AND seq = 5"
    await asyncio.to_thread(sql, nodes[0].database, lose_a_member, party[0].code)

    elsewhere = Party(member.via(nodes[1]) for member in party)
    turned_away = await Socket.of(session, elsewhere[1])
    assert (turned_away.first["error"], await turned_away.closed()) == ("room_damaged", 1013)
    elsewhere[0].request("POST", "/restore").ok()
    await watcher.until(lambda room: room["game"] is None)
    assert watcher.room["members"] == elsewhere[1].room["members"]
    assert len(watcher.room["members"]) == 4
