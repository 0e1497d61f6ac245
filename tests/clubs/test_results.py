"""Games with the box, corrections, seasons, and the rooms whose games are the club's."""

import pytest

from harness.clubs import ClubVisitor, made_up_sheet
from tests.people.steps import play_out, sabotage, standings

NAMES = ["Ana", "Ben", "Cy", "Dev", "Eli"]


def test_entered_games_make_the_ladder_and_all_that_goes_with_it(owner):
    for _ in range(3):
        owner.enter(*NAMES)
    owner.enter(*NAMES, winner="evil", reason="assassination")
    ids, ladder = owner.ids, owner.get("/ladder")["ladder"]
    assert owner.scores() == dict(zip(NAMES, [(3, 4)] * 3 + [(1, 4)] * 2, strict=True))
    assert [rung["place"] for rung in ladder["rungs"]] == [1, 1, 1, 4, 4]
    three_of_four = {"wins": 3, "of": 4}
    assert ladder["best"]["merlin"] == [{"players": [ids["Ana"]], "score": three_of_four}]
    assert [pair["score"]["wins"] for pair in ladder["pairs"]] == [3, 3, 3, 1]
    deck = {"players": 5, "roles": ["merlin", "percival", "morgana"], "good": three_of_four}
    assert ladder["decks"] == [deck]

    career = owner.get(f"/players/{ids['Ana']}")["career"]
    ratings = [point["rating"] for point in career["curve"]]
    assert 1000 < ratings[0] < ratings[1] < ratings[2] > ratings[3] == career["rung"]["rating"]
    assert career["curve"][0]["uncertainty"] > career["curve"][3]["uncertainty"]
    assert career["standing"]["stayed_hidden"] == {"wins": 0, "of": 1}


def test_a_rogues_win_is_theirs_alone_and_reads_back_so(owner, server):
    owner.enter(*NAMES, reason="rogue", roles=["merlin", "good_rogue", "servant", *["minion"] * 2])
    assert owner.scores() == dict.fromkeys(NAMES, (0, 1)) | {"Ben": (1, 1)}
    other = ClubVisitor.founder(server)
    other.upload(owner.request("GET", "/results.csv").body).ok()
    assert other.scores() == owner.scores()


def test_a_command_that_is_sent_twice_enters_one_game(owner):
    game = owner.game(NAMES)
    for command_id in ("one", "one", "two"):
        owner.send("enter_result", command_id=command_id, game=game)
    assert len(owner.results()) == 2


@pytest.mark.parametrize(
    ("names", "change", "cause"),
    [
        (["Ana", *NAMES[:4]], {}, "repeated_player"),
        (NAMES[:4], {"roles": ["merlin", "servant", "assassin", "minion"]}, "player_count"),
        (NAMES, {"roles": ["merlin", "merlin", "servant", "minion", "minion"]}, "repeated_role"),
        (NAMES, {"roles": ["merlin", "servant", "minion", "minion", "minion"]}, "evil_count"),
        (NAMES, {"reason": "rejections"}, "impossible_ending"),
        (NAMES, {"reason": "rogue"}, "no_such_rogue"),
        (NAMES, {"day": "2999-01-01"}, "impossible_day"),
        (NAMES, {"target": 9}, "invalid_request"),
    ],
)
def test_an_impossible_game_is_refused_with_its_cause(names, change, cause, owner):
    answer = owner.attempt("enter_result", game=owner.game(names, **change))
    assert answer.status in (400, 409)
    assert f'"{cause}"' in answer.body.decode()
    assert owner.results() == []


def test_a_correction_leaves_a_trace_and_the_ratings_of_a_club_that_never_erred(owner, server):
    careful = ClubVisitor.founder(server)
    orders = [NAMES[turn:] + NAMES[:turn] for turn in range(5)]
    for number, names in enumerate(orders):
        owner.enter(*names)
        owner.rungs()
        if number != 3:
            careful.enter(*names, winner="evil" if number == 0 else "good")
    _, fourth, _, _, first = owner.results()
    assert owner.rungs() != careful.rungs()

    owner.send("correct_result", result=first["id"], game=owner.game(NAMES, winner="evil"))
    owner.send("void_result", result=fourth["id"])
    assert owner.rungs() == careful.rungs()
    [correction] = owner.results()[-1]["corrections"]
    assert (correction["by"], correction["before"]) == (owner.id, first["game"])


def test_an_old_game_that_is_moved_to_today_counts_once(owner):
    owner.upload(made_up_sheet(NAMES, 120)).ok()
    owner.rungs()
    oldest = owner.get("/export")["results"][0]["id"]
    owner.send("correct_result", result=oldest, game=owner.game(NAMES, day=owner.get()["today"]))
    assert (owner.results()[0]["id"], owner.scores()["Ana"][1]) == (oldest, 120)


def test_a_member_corrects_their_own_entry_until_an_admin_has_touched_it(owner):
    member = owner.invite("Ben")
    member.enter(*NAMES)
    [result] = member.results()
    member.send("correct_result", result=result["id"], game=member.game(NAMES, winner="evil"))
    owner.send("void_result", result=result["id"])
    assert member.attempt("void_result", result=result["id"], void=False).status == 403
    assert not member.results()[0]["may_change"]


def test_a_season_counts_the_games_of_its_days_and_follows_changes(server):
    owner = ClubVisitor.founder(server, utc_offset=540)
    for day in ("2025-04-01", "2025-03-31", "2025-01-01", "2024-12-31"):
        owner.enter(*NAMES, day=day)
    winter = {"name": "Winter", "first_day": "2025-01-01", "last_day": "2025-03-31"}
    owner.send("set_season", **winter)
    assert (owner.scores("1")["Ana"], owner.scores("current")["Ana"]) == ((2, 2), (4, 4))
    owner.send("set_season", season="1", **winter | {"last_day": "9999-12-31"})
    assert owner.scores("current")["Ana"] == (3, 3)
    owner.send("set_season", season="1", **winter | {"first_day": "0001-01-01"})
    assert owner.scores("1")["Ana"] == (3, 3)
    backwards = winter | {"last_day": "2024-01-01"}
    assert owner.attempt("set_season", **backwards).refusal[1] == "season_backwards"
    owner.send("delete_season", season="1")
    assert owner.request("GET", "/ladder?season=1").refusal == (404, "no_such_season")


def test_a_room_becomes_the_clubs_with_its_record(server):
    party = server.friends()
    host = party[0]
    for _ in range(3):
        play_out(party.start(), sabotage)
    host.send("void", game=1)
    founded = host.profile.request("POST", "/api/clubs", {"name": "Camelot"}).ok()
    owner = ClubVisitor(server, founded["id"], host.profile)
    owner.send("add_table", room=host.code)
    play_out(party.start(), sabotage)

    def as_in_room():
        return {name: (s["games"], s["rating"]) for name, s in standings(host).items()}

    def as_in_club():
        return {name: (rung["games"], rung["rating"]) for name, rung in owner.rungs().items()}

    assert as_in_club() == as_in_room()
    assert host.attempt("void", game=2).refusal[1] == "void_in_club"
    assert host.request("GET", "/club").ok()["decks"][0]["good"] == {"wins": 0, "of": 3}

    # The club knows the players by their profiles, so joining gives them their games.
    friend = ClubVisitor(server, owner.club, party[1].profile, founded["invitation"])
    friend.request("POST", "/members", {}).ok()
    assert friend.id == owner.ids["민수"]

    # Neither the room's own spreadsheet nor taking the room out and in again doubles a game.
    assert owner.upload(host.request("GET", "/history.csv").body).ok()["games"] == 0
    owner.send("remove_table", room=host.code)
    assert host.room["club"] is None
    owner.send("add_table", room=host.code)
    assert as_in_club() == as_in_room()


def test_only_a_rooms_owner_brings_it_and_only_an_admin_with_its_games(owner, server):
    party = server.friends()
    host = party[0]
    play_out(party.start(), sabotage)
    for code in (host.code, "CCCCCC", "?"):
        assert owner.attempt("add_table", room=code).refusal == (403, "not_your_room")
    member = ClubVisitor(server, owner.club, host.profile, owner.get()["invitation"])
    member.request("POST", "/members", {"name": "Host"}).ok()
    assert member.attempt("add_table", room=host.code).refusal == (403, "club_admins_only")
    owner.send("make_admin", player=member.id)
    member.send("add_table", room=host.code)
    second = host.profile.request("POST", "/api/clubs", {"name": "Other"}).ok()["id"]
    taking = ClubVisitor(server, second, host.profile).attempt("add_table", room=host.code)
    assert taking.refusal[1] == "in_another_club"
