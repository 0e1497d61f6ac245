"""Importing the old spreadsheet, and reading the club's export back."""

import pytest

from harness.clubs import ClubVisitor, made_up_sheet

NAMES = ["Ana", "Ben", "Cy", "Dev", "Eli"]
BY_GAME = """Date;Merlin;Percival;Servants;Assassin;Morgana;Winner
7 Mar 2025;Ana;Benny;Cy;Dev;Eli;Good
7 Mar 2025;Benny;Eli;Fay;Ana;Dev;Evil
14 Mar 2025;Cy;ANA;Benny;Fay;Dev;Good
"""
BY_SIDE = """Date,Good,Evil,Winner
2025-03-07,Ana/Benny/Cy,Dev/Eli,Good
2025-03-21,Ana/Benny/Cy,Dev/Eli,Evil
"""


def test_a_preview_changes_nothing_and_names_go_where_they_are_matched(owner):
    ben = owner.invite("Ben")
    before = owner.get("/export")
    preview = owner.upload(BY_GAME, "/imports/preview").ok()
    assert owner.get("/export") == before
    assert (preview["games"], preview["good_wins"], preview["problems"]) == (3, 2, [])
    assert {each["name"] for each in preview["names"] if each["player"]} == {"Ana"}

    owner.upload(BY_GAME, matches={"Benny": ben.id}).ok()
    wins = {"Ana": (3, 3), "Ben": (2, 3), "Cy": (2, 2), "Dev": (1, 3), "Eli": (0, 2), "Fay": (0, 2)}
    assert owner.scores() == wins
    waiting = {player["name"] for player in owner.get()["players"] if player["is_unclaimed"]}
    assert waiting == {"Cy", "Dev", "Eli", "Fay"}


def test_a_game_is_added_once_whatever_the_shape_of_the_file(owner):
    owner.upload(BY_GAME).ok()
    for file, games, known in ((BY_GAME, 0, 3), (BY_GAME.encode("utf-16"), 0, 3), (BY_SIDE, 1, 1)):
        report = owner.upload(file).ok()
        assert (report["games"], report["known"]) == (games, known)
    assert [each["games"] for each in owner.get()["imports"]] == [1, 3]


def test_a_voided_game_stays_void_when_its_file_comes_again(owner):
    owner.upload(BY_GAME).ok()
    owner.send("void_result", result=owner.results()[0]["id"])
    assert owner.upload(BY_GAME).ok()["games"] == 0
    assert owner.scores()["Ana"] == (2, 2)


def test_undoing_an_import_leaves_all_else(owner):
    owner.enter("Ana", "Cy", "Gus", "Hal", "Ivy")
    before, names = owner.rungs(), set(owner.ids)
    owner.upload(BY_GAME).ok()
    owner.invite("Fay", player=owner.ids["Fay"])
    owner.rungs()
    owner.send("undo_import", batch=owner.get()["imports"][0]["id"])
    assert (owner.rungs(), set(owner.ids)) == (before, names | {"Fay"})
    assert owner.upload(BY_GAME).ok()["games"] == 3


def test_an_import_is_undone_though_a_trace_holds_a_name_that_is_gone(owner):
    owner.enter("Typo", *NAMES[1:])
    owner.send("correct_result", result=owner.results()[0]["id"], game=owner.game(NAMES))
    owner.send("remove", player=owner.ids["Typo"])
    owner.upload(BY_GAME).ok()
    owner.send("undo_import", batch=owner.get()["imports"][0]["id"])
    assert owner.ids.keys() == set(NAMES)


def test_bad_rows_are_reported_and_the_rest_are_kept(owner):
    rows = ["01/02/2025,A/B/C,D/E,Good", "2025-03-01,A/B,D/E,Good", "2068-01-01,A/B/C,D/E,Good"]
    file = "\n".join(["Date,Good,Evil,Winner", *rows, "2025-03-02,A/B/C,D/E,Evil"])

    def problems(**more):
        report = owner.upload(file, "/imports/preview", **more).ok()
        return report["games"], [(each["row"], each["code"]) for each in report["problems"]]

    others = [(3, "player_count"), (4, "future_date")]
    assert problems() == (1, [(2, "ambiguous_date"), *others])
    assert problems(date_order="dmy") == (2, others)
    assert (5, "repeated_player") in problems(matches={"A": "1", "B": "1"})[1]


@pytest.mark.parametrize("file", [b"", b"\x89PNG\r\n\x1a\n\0\0", b"a,b\n1,2"])
def test_a_file_that_is_no_sheet_is_refused(file, owner):
    assert owner.upload(file).refusal == (400, "unreadable_sheet")


def test_the_export_reads_back_to_the_same_standings(server):
    old, new = (ClubVisitor.founder(server, utc_offset=-480) for _ in range(2))
    names = [*NAMES, "=1+1", "민수", "さくら", "O'Neil, Jr", "Bot 1", "007"]
    old.upload(made_up_sheet(names, 130)).ok()
    old.upload(BY_SIDE).ok()
    old.upload("Good,Evil,Winner\nAna/Ben/Cy,Dev/Eli,Evil\nDev/Ben/Cy,Ana/Eli,Good").ok()
    old.enter(*NAMES, winner="evil", reason="assassination")
    old.enter(*NAMES, target=1, day="2024-02-01")
    with_bot = old.game(NAMES)
    with_bot["seats"][0]["player"] = None
    old.send("enter_result", game=with_bot)
    old.send("void_result", result=old.results()[5]["id"])
    old.send("add_player", name="Benjamin")
    old.send("merge", player=old.ids["Benny"], into=old.ids["Benjamin"])

    exported = old.request("GET", "/results.csv").body
    assert new.upload(exported).ok()["problems"] == []
    assert old.upload(exported).ok()["games"] == 0
    for club in (old, new):
        club.send("set_season", name="S", first_day="2024-01-11", last_day="2024-02-01")
    for season in ("all", "1"):
        assert new.rungs(season) == old.rungs(season)
    assert new.request("GET", "/results.csv").body == exported


def test_results_come_a_page_at_a_time(owner):
    owner.upload(made_up_sheet(NAMES, 70)).ok()
    pages = [owner.get("/results")]
    while pages[-1]["next"]:
        pages.append(owner.get(f"/results?before={pages[-1]['next']}"))
    listed = [result["id"] for page in pages for result in page["results"]]
    assert listed == [result["id"] for result in reversed(owner.get("/export")["results"])]
    assert (len(pages), len(listed)) == (3, 70)
