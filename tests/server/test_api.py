"""The routes, as another program would use them."""

import gzip
import json
import re
import sqlite3
from contextlib import closing
from itertools import takewhile

import pytest

from avalon.records import read_game
from avalon.records.codec import encode
from harness.servers import Member, eventually, peaceful


def finished_games(server, code):
    with closing(sqlite3.connect(f"file:{server.database}?mode=ro", uri=True)) as database:
        rows = database.execute("SELECT facts FROM games WHERE room = ?", (code,)).fetchall()
    return [json.loads(facts) for (facts,) in rows]


def test_the_maker_of_a_room_is_its_host_and_seated(server):
    room = server.host("민수").room
    assert (room["host"], room["seating"], room["game"]) == (room["you"], [room["you"]], None)
    assert room["members"][0]["name"] == "민수"


def test_a_code_is_read_in_any_case_or_width(server):
    host = server.host()
    wide = "".join(chr(ord(letter) + 0xFEE0) for letter in host.code.lower())
    for typed in (host.code.lower(), wide, f"{host.code[:3]} {host.code[3:]}"):
        assert Member(server, typed, host.token).room["code"] == host.code


def test_a_whole_game_gives_each_seat_the_view_that_its_record_does(server):
    party = server.party().start(options={"lady": True, "targeting": True})
    party.play_until("over")
    [stored] = finished_games(server, party[0].code)
    game = read_game(stored["record"]).game
    assert [member.game for member in party] == [
        json.loads(encode(game.view(seat))) for seat in range(5)
    ]
    assert stored["board"]["winner"] == game.outcome.winner


def test_a_late_arrival_watches(server):
    party = server.party().start()
    room = party[0].invite("Late").room
    assert room["you"] not in room["seating"]
    assert (room["game"]["seat"], room["game"]["role"], room["game"]["prompt"]) == (None,) * 3


def test_the_same_id_again_succeeds_and_changes_nothing(server):
    party = server.party()
    party[0].send("add_bot", id="once")
    party[0].send("add_bot", id="once")
    assert len(party[0].room["seating"]) == 6
    # An id belongs to its member.
    party[1].send("chat", id="once", text="hello")
    assert len(party[0].room["chat"]) == 1


def test_a_repeated_vote_succeeds_even_after_the_game_has_moved_on(server):
    party = server.party().start()
    party.step()
    vote = {"id": "mine", "prompt": party[0].game["prompt"]["id"], "approve": False}
    party[0].send("vote", **vote)
    party.step()
    before = party[0].room
    party[0].send("vote", **vote)
    assert party[0].room == before


def test_a_late_vote_never_lands_on_the_next_proposal(server):
    party = server.party().start()
    party.step()
    old = party[0].game["prompt"]["id"]
    party.step(lambda _: {"approve": False})
    party.step()
    assert party[0].attempt("vote", prompt=old, approve=True).refusal == (409, "too_late")
    assert party[0].game["prompt"]["type"] == "vote"


def test_starting_twice_is_one_deal(server):
    party = server.party().start()
    roles = party.roles()
    assert party[0].attempt("start").refusal == (409, "game_running")
    assert party.roles() == roles


def test_playing_again_keeps_the_seats_and_settings_but_no_prompt_id(server):
    deck = ["merlin", "percival", "servant", "morgana", "mordred"]
    party = server.party().start(roles=deck, options={"lady": True})
    party.play_until("over")
    first = party[3].game
    second = party.start()[3].game
    assert (second["seat"], second["deck"], second["options"]) == (
        3,
        first["deck"],
        first["options"],
    )
    assert second["turn"] > first["turn"]
    assert sum(member.game["dagger"] for member in party) == 1


@pytest.mark.parametrize(
    ("fields", "refusal"),
    [
        ({"roles": ["merlin", "assassin"]}, (400, "deck_size")),
        ({"roles": ["merlin", "servant", "minion", "minion", "minion"]}, (400, "too_many_evil")),
        ({"roles": ["merlin", "merlin", "servant", "minion", "minion"]}, (400, "repeated_role")),
        ({"roles": ["wizard"] * 5}, (400, "unknown_role")),
        ({"options": {"dragons": True}}, (400, "unknown_option")),
        ({"options": {"lady": 1}}, (400, "invalid_option")),
    ],
)
def test_a_deck_that_makes_no_sense_is_refused_with_the_reason(server, fields, refusal):
    party = server.party()
    assert party[0].attempt("start", **fields).refusal == refusal
    assert party[0].game is None


@pytest.mark.parametrize(
    "fields",
    [
        {"approve": "banana"},
        {"approve": 1},
        {"approve": None},
        {},
        {"approve": True, "prompt": "2"},
    ],
)
def test_a_malformed_vote_is_refused_and_nothing_is_stored(server, fields):
    party = server.party().start()
    party.step()
    assert party[0].attempt("vote", **{"prompt": 2} | fields).refusal == (400, "invalid_request")
    assert party[0].game["waiting"] == [0, 1, 2, 3, 4]


def test_a_move_cannot_be_made_for_another_seat(server):
    party = server.party().start()
    party.step()
    party[0].send("vote", prompt=2, approve=True, seat=1)
    assert party[0].game["waiting"] == [1, 2, 3, 4]


def test_strangers_are_turned_away(server):
    host, other = server.host(), server.host()
    assert Member(server, host.code, None).request("GET").refusal == (401, "not_a_member")
    assert Member(server, host.code, other.token).request("GET").refusal == (401, "not_a_member")
    assert Member(server, "AAAAAA", host.token).request("GET").refusal == (404, "no_such_room")
    assert server.request("GET", "/api/rooms").refusal == (405, "wrong_method")
    assert host.invite("Guest").attempt("add_bot").refusal == (403, "host_only")


@pytest.mark.parametrize("bot", ["random", "logic", "naive", "novice", "humanlike", "expert"])
def test_one_person_and_bots_finish_a_game(server, bot):
    host = server.host()
    for _ in range(6):
        host.send("add_bot", bot=bot)
    host.send("start", options={"lady": True, "targeting": True})

    def finished():
        game = host.game
        if game["prompt"]:
            host.send(game["phase"], prompt=game["prompt"]["id"], **peaceful(game))
        return game["winner"]

    assert eventually(finished) in ("good", "evil")
    assert "bot_failed" not in server.log.read_text()


def test_a_bot_tells_the_table_what_the_lady_showed_before_the_next_team(server):
    host = server.host()
    host.send("sit", seated=False)
    for _ in range(5):
        host.send("add_bot")
    host.send("start", options={"lady": True})
    eventually(lambda: host.game["winner"])

    history = host.game["history"]
    used = [index for index, event in enumerate(history) if event["type"] == "lady_used"]
    reports = [line for line in host.room["chat"] if (line["phrase"] or "").startswith("saw_")]
    assert len(reports) == len(used) > 0
    for index in used:
        lady, later = history[index], history[index + 1 :]
        before_team = takewhile(lambda event: event["type"] == "said", later)
        said = next(event for event in before_team if event["phrase"].startswith("saw_"))
        assert (said["seat"], said["seats"]) == (lady["seat"], [lady["target"]])


def test_the_client_is_served_zipped_and_cached_by_hash(server):
    page = server.request("GET", "/r/ANYTHING", headers={"Accept-Encoding": "gzip"})
    assert page.headers["Cache-Control"] == "no-cache"
    script = re.search(r'src="([^"]+)"', gzip.decompress(page.body).decode())[1]
    assert "immutable" in server.request("GET", script).headers["Cache-Control"]
    assert server.request("GET", "/static/..%2Fapp.py").refusal == (404, "not_found")
