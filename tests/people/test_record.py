"""The record goes by who someone is, and by who made which moves."""

import json
import unicodedata

from harness.servers import Party
from tests.games import sample_record
from tests.people.steps import play_out, sabotage, standings, stats_of


def test_a_name_in_another_case_or_form_is_the_same_guest(server):
    party = server.party(["Ana", "Ben", "민수", "Dev", "Eli"]).start()
    play_out(party, sabotage)
    respelled = {1: "ben", 2: unicodedata.normalize("NFD", "민수"), 3: "Ｄｅｖ"}
    for seat, name in respelled.items():
        party[seat].send("leave")
        party[seat] = party[0].invite(name)
    play_out(party.start(), sabotage)
    assert [player["games"]["of"] for player in standings(party[0]).values()] == [2] * 5


def test_and_so_it_is_in_avalon_stats(tmp_path, capsys):
    spellings = [["Ben", "민수", "Dev"], ["ben", unicodedata.normalize("NFD", "민수"), "Ｄｅｖ"]]
    records = [sample_record() | {"players": [*names, "A", "B"]} for names in spellings]
    players = stats_of(tmp_path, capsys, json.dumps(records).encode())["players"]
    assert [player["games"]["of"] for player in players] == [2] * 5


def test_history_follows_a_new_name_and_stays_behind_when_another_takes_the_old(server):
    party = server.friends().start()
    play_out(party, sabotage)
    review = f"/api/reviews/{party[0].room['review']}"
    assert party[3].attempt("rename", name="ana").refusal == (409, "name_taken")
    party[3].send("rename", name="Devi")
    assert party[4].profile.me("PATCH", body={"name": "Elias"}).ok()["unchanged"] == []
    assert server.request("GET", review).ok()["names"][3:] == ["Devi", "Elias"]

    party[3].send("leave")
    party[3] = server.profile("Devi").join(party[0].code)
    play_out(party.start(), sabotage)
    played = {name: player["games"]["of"] for name, player in standings(party[0]).items()}
    assert played == {"Ana": 2, "민수": 2, "さくら": 2, "Elias": 2, "Devi": 1, "Devi (2)": 1}

    people = {e["name"]: e["person"] for e in party[0].request("GET", "/history").ok()["people"]}
    merge = {"person": people["Devi (2)"], "into": people["Devi"]}
    assert party[1].attempt("merge", **merge).status == 403
    party[0].send("merge", **merge)
    party[0].send("merge", person=merge["into"], into=merge["person"])
    assert standings(party[0])["Devi"]["games"]["of"] == 2
    assert party[3].profile.me(path="/results").ok()["standing"]["games"]["of"] == 2
    party[0].send("merge", person=merge["person"])
    assert len(standings(party[0])) == 6


def leave_after(party, seat, turns, how):
    for _ in range(turns):
        party.step(sabotage)
    party[seat].send(how, **({"motion": "bot", "seat": seat} if how == "ask" else {}))
    rest = Party(member for member in party if member is not party[seat])
    assert play_out(rest, sabotage) == "evil"
    return rest[0]


def test_someone_who_leaves_late_is_booked_rated_and_reviewed_as_themselves(server):
    party = server.friends().start()
    loser = party.roles().index("servant")
    name = party[loser].profile.name
    member = leave_after(party, loser, turns=9, how="leave")

    players = standings(member)
    assert players[name]["games"] == {"wins": 0, "of": 1}
    assert [player["rated_games"] for player in players.values()] == [1] * 5
    review = server.request("GET", f"/api/reviews/{member.room['review']}").ok()
    assert (review["own_beliefs"], review["bots"]) == ([], [False] * 5)
    assert [(shift["bot"], shift["moves"] > 1) for shift in review["shifts"]] == [
        (False, True),
        (True, False),
    ]


def test_a_game_left_to_a_stand_in_is_rated_for_nobody_but_a_leaver_who_lost(server):
    party = server.friends().start()
    loser = party.roles().index("servant")
    name = party[loser].profile.name
    players = standings(leave_after(party, loser, turns=0, how="ask"))
    assert players[name]["games"] == {"wins": 0, "of": 1}
    assert [each for each, player in players.items() if player["rated_games"]] == [name]


def test_and_a_leaver_whose_side_won_gets_nothing(server):
    party = server.friends().start()
    winner = party.roles().index("minion")
    players = standings(leave_after(party, winner, turns=0, how="ask"))
    assert party[winner].profile.name not in players
    assert [player["rated_games"] for player in players.values()] == [0] * 4


def test_stats_on_overlapping_exports_agree_with_the_room(server, tmp_path, capsys):
    party = server.friends()
    exports = []
    for _ in range(4):
        play_out(party.start(), sabotage)
    exports.append(party[0].request("GET", "/history.jsonl").body)
    leave_after(party.start(), party.roles().index("servant"), turns=0, how="ask")
    party[0].send("add_bot", bot="logic")
    play_out(party.start(), sabotage)
    party[0].send("void", game=2)
    assert party[0].attempt("void", game=7).refusal == (409, "no_such_game")
    exports.append(party[0].request("GET", "/history.jsonl").body)

    history = party[0].request("GET", "/history").ok()
    assert (history["all_time"]["good"]["of"], history["games"][-2]["void"]) == (5, True)
    assert all(player["rating"] for player in standings(party[0]).values())
    assert stats_of(tmp_path, capsys, *exports) == history["all_time"]
    assert stats_of(tmp_path, capsys, *reversed(exports)) == history["all_time"]
