import gzip
import io
import json
import sqlite3
from contextlib import closing

from avalon import Game
from avalon.live.room_log import load_room
from avalon.records import read_game, read_games
from avalon.records.codec import encode
from avalon.server.http.room_record import RoomRecord
from avalon.store import open_store
from harness.servers import Server
from tests.games import sample_log


def test_a_review_lasts_gives_no_way_in_and_goes_with_its_room(database, tmp_path):
    with Server(database, log=tmp_path / "log") as server:
        party = server.party().start()
        party.play_until("over")
        roles, path = party.roles(), f"/api/reviews/{party[0].room['review']}"
        party.start().play_until("over")

        review, record = server.request("GET", path), server.request("GET", f"{path}/record")
        assert review.ok()["roles"] == list(read_game(record.ok()).game.roles) == roles
        assert not {"seat", "role", "secrets"} & review.ok()["board"].keys()
        assert party[0].code.encode() not in review.body + record.body

        history = party[1].request("GET", "/history").ok()
        assert (history["evening"]["good"]["of"], history["games"][1]["roles"]) == (2, roles)
        exported = read_games(io.BytesIO(party[1].request("GET", "/history.jsonl").body))
        assert [bool(each.game.outcome) for each in exported] == [True, True]
        assert party[1].request("GET", "/history.csv").body.decode("utf-8-sig").count("さくら") == 2
        assert server.request("GET", f"/api/rooms/{party[0].code}/history").status == 401

        party[0].request("DELETE").ok()
        assert server.request("GET", path).refusal == (404, "no_such_review")


def test_nothing_of_a_running_game_can_be_reviewed(server):
    party = server.party().start()
    party.play_until("assassinate")
    with closing(sqlite3.connect(f"file:{server.database}?mode=ro", uri=True)) as database:
        [facts] = database.execute(
            "SELECT facts FROM log WHERE room = ? AND seq = 6", (party[0].code,)
        )
    game_id = json.loads(facts[0])[-1]["id"]
    assert party[0].room["review"] is None
    for path in (game_id, f"{game_id}/record", "%00"):
        assert server.request("GET", f"/api/reviews/{path}").refusal == (404, "no_such_review")
    assert party[0].request("GET", "/history").ok()["games"] == []
    assert party[0].request("GET", "/history.jsonl").body == b""


def test_a_file_is_reviewed_as_it_was_saved_or_refused_with_the_cause(server):
    file = json.dumps(sample_log(), indent=40).encode("utf-16")
    for body in (file, gzip.compress(file)):
        assert server.request("POST", "/api/reviews", body).ok()["names"][1] == "민수"
    broken = server.request("POST", "/api/reviews", file[:500])
    assert (broken.refusal, b"Not valid JSON" in broken.body) == ((400, "unreadable_game"), True)
    assert server.request("POST", "/api/reviews", bytes(300_000)).refusal == (413, "too_large")


def test_the_coach_is_off_by_default_open_to_all_and_knows_only_ones_own_view(server):
    party = server.party().start()
    assert party[0].request("GET", "/coach").refusal == (403, "coach_off")
    assert party[0].attempt("configure", coach=True).refusal == (409, "game_running")

    party = server.party()
    party[0].send("configure", coach=True)
    roles = party.start().roles()
    assert party[3].room["settings"]["coach"]
    merlin, servant = (
        party[roles.index(role)].request("GET", "/coach").ok() for role in ("merlin", "servant")
    )
    assert merlin["evil"] == [100 * (role in ("assassin", "minion")) for role in roles]
    assert sorted(servant["evil"]) == [0, 50, 50, 50, 50]


def test_the_coach_counts_what_is_said(server):
    party = server.party()
    party[0].send("configure", coach=True)
    servant = party.start().roles().index("servant")
    confessor = (servant + 1) % 5
    party[confessor].send("say", phrase="claim", role="assassin")
    assert party[servant].request("GET", "/coach").ok()["evil"][confessor] > 75


def test_the_lobby_quotes_real_results_or_says_that_there_are_too_few(server):
    host = server.party()[0]
    host.send("configure", roles="recommended")
    assert host.room["deck"]["games"] > 500
    assert 30 < host.room["deck"]["good_wins"] < 60
    host.send("configure", roles=["percival", "oberon"])
    assert host.room["deck"]["good_wins"] is None


async def test_a_stored_games_review_plays_no_move_through_the_rules(own_server, monkeypatch):
    party = own_server.party().start(options={"lady": True})
    party.play_until("over")
    review_id = party[0].room["review"]
    replayed = own_server.request(
        "POST", "/api/reviews", party[0].request("GET", "/history.jsonl").body
    )
    own_server.kill()

    store = await open_store(own_server.database)
    code, past = await store.game(review_id)
    room = (await load_room(store, code)).room
    await store.close()
    monkeypatch.setattr(Game, "play", None)
    assert json.loads(encode(RoomRecord(room).game(past).review())) == replayed.ok()
