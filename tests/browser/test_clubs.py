"""A club's pages, from founding it to its ladder."""

import re

import pytest
from playwright.sync_api import expect

from harness.clubs import ClubVisitor, made_up_sheet
from harness.servers import Party, eventually
from tests.browser.layout import faults_in_every_script
from tests.browser.test_finish import inspect
from tests.people.steps import play_out, sabotage

NAMES = ["Ana", "Ben", "Cy", "Dev", "Eli"]


@pytest.fixture
def owner(server):
    return ClubVisitor.founder(server)


def signed_in(device, visitor, page=""):
    return device.sign_in(visitor.profile).open(f"/c/{visitor.club}/{page}")


def tap_name(device, name):
    device.page.get_by_role("button", name=name, exact=True).last.click()


def test_a_club_is_founded_and_its_files_load_only_then(phone):
    device, loaded = phone(), []
    device.page.on("response", lambda response: loaded.append(response))
    device.open().sees("clubs.hint")
    scripts = [each.text() for each in loaded if "/static/" in each.url and ".js" in each.url]
    assert scripts
    assert [each for each in scripts if "club.split" in each or "ladder.best" in each] == []

    device.row("clubs.title").click()
    device.type("club.your_name", "Ana")
    device.type("club.name", "<b>Camelot")
    device.tap("club.found.do")
    device.tap("invite.title")
    link = device.page.locator(".address").inner_text()

    friend = phone("ko-KR").open(link[link.index("/c/") :])
    expect(friend.page.locator("h1")).to_have_text("<b>Camelot")
    friend.type("join.name", "민수")
    friend.tap("club.join")
    friend.sees("club.check_in")
    device.sees("club.members", count=2)
    expect(friend.open().page.get_by_role("link", name="<b>Camelot")).to_be_visible()


def test_phones_go_to_their_tables_by_themselves_round_after_round(phone, owner):
    key = owner.get()["invitation"]
    television = phone(size=(1280, 720)).open(f"/c/{owner.club}/tv#key={key}")
    device = phone("ja-JP").open(f"/c/{owner.club}/checkin#key={key}")
    device.type("join.name", "さくら")
    device.tap("club.join")
    device.sees("club.checked_in")
    for name in [*NAMES[1:], "Fay", "Gus", "Hal", "Ivy"]:
        owner.invite(name).send("check_in")
    television.sees("club.waiting", count=9)

    organiser = signed_in(phone(), owner)
    organiser.tap("club.check_in")
    organiser.tap("club.split", count=1)
    for each in (organiser, device):
        expect(each.page.locator(".lobby")).to_be_visible()
        each.sees("club.deck.none", club="Camelot")
    television.sees("club.table", number=1)

    sakura = owner.ids["さくら"]

    def room_of_sakura():
        tables = owner.get("/night")["tables"]
        return next(t["room"] for t in tables if any(p["id"] == sakura for p in t["players"]))

    def arrives():
        expect(device.page).to_have_url(re.compile(f"/r/{room_of_sakura()}$"))
        expect(device.page.locator(".lobby")).to_be_visible()

    owner.send("split", round=1, tables=2)
    for table in (2, 1, 2):
        owner.send("move", player=sakura, table=table)
        arrives()
    # The second table is not used in this round, so nothing puts the phone out of its room.
    owner.send("split", round=2, tables=1)
    arrives()
    device.page.get_by_role("link", name="Camelot").click()
    device.sees("club.go_to_table")


def test_someone_with_no_phone_is_brought_onto_the_hosts(phone, owner):
    for person in (owner, *map(owner.invite, NAMES[1:])):
        person.send("check_in")
    owner.send("split", round=0)
    device = signed_in(phone(), owner)
    expect(device.page.locator(".club-bar")).to_contain_text(device.t("club.table", number=1))
    owner.send("add_player", name="Gran")
    owner.send("move", player=owner.ids["Gran"], table=1)
    eventually(lambda: len(device.members) == 2)


def test_a_box_game_takes_a_tap_for_each_player_from_the_narrators_page(phone, owner):
    for name in NAMES[1:4]:
        owner.invite(name)
    device = signed_in(phone(), owner).open("/narrator")
    device.tap("role.percival")
    device.tap("clubs.enter_for", club="Camelot")
    for name in ("Cy", "Ben", "Ana", "Dev"):
        tap_name(device, name)
    device.type("club.find_or_add", "Eli")
    device.tap("club.add_name", name="Eli")
    device.page.get_by_text(device.t("ending.evil.assassination")).click()
    device.tap("club.save")
    device.sees("club.entered")
    [result] = owner.results()
    game, ids = result["game"], owner.ids
    assert game["names"] == [ids[name] for name in ("Cy", "Ben", "Ana", "Dev", "Eli")]
    assert game["roles"] == ["merlin", "percival", "servant", "assassin", "minion"]
    assert (game["winner"], game["reason"]) == ("evil", "assassination")

    device.row("ending.evil").click()
    device.tap("club.correct")
    device.row("role.merlin").click()
    tap_name(device, "Dev")
    device.tap("club.save")
    eventually(lambda: owner.scores()["Cy"] == (1, 1))
    expect(device.page.locator("dialog")).to_have_count(0)
    device.row("ending.evil").click()
    expect(device.page.locator(".trace")).to_contain_text("Cy: Merlin (Good) → Assassin (Evil)")
    device.tap("record.make_void")
    device.sees("club.trace.voided")
    assert owner.scores() == {}


def test_a_spreadsheet_is_previewed_matched_imported_and_undone(phone, owner):
    owner.invite("Benjamin")
    device = signed_in(phone("ko-KR"), owner, "import")

    def pick(content):
        file = {"name": "old.csv", "mimeType": "text/csv", "buffer": content}
        device.page.locator("input[type=file]").set_input_files(file)

    pick(b"a,b\n1,2")
    device.sees("sheet.no_header")
    pick(b"Date,Good,Evil,Winner\n01/02/2025,Ana/Ben/Cy,Dev/Eli,Good\n01/02/2025,Ana,Dev,Good")
    device.sees("club.import.nothing")
    device.tap("club.import.order.dmy")
    device.sees("sheet.player_count", count=2)
    device.page.get_by_role("button", name="Ben").click()
    tap_name(device, "Benjamin")
    device.tap("club.import.do", count=1)
    device.sees("club.import.done", count=1)
    assert (owner.scores()["Benjamin"], owner.results()[0]["day"]) == ((1, 1), "2025-02-01")
    device.tap("record.undo")
    device.tap("club.import.undo")
    eventually(lambda: owner.results() == [])


def test_the_read_only_link_shows_the_ladder_a_curve_and_a_recap(phone, owner):
    owner.upload(made_up_sheet(NAMES, 12)).ok()
    owner.send("set_season", name="Spring", first_day="2024-01-01", last_day="2024-01-05")
    device = phone().open(f"/c/{owner.club}/ladder#key={owner.reader().key}")
    device.sees("ladder.wins", wins=owner.scores()["Ana"][0], count=12)
    device.page.get_by_label(device.t("club.season")).select_option(label="Spring")
    device.sees("ladder.wins", wins=owner.scores("1")["Ana"][0], count=6)
    device.tap("history.recap")
    expect(device.page.locator("img.recap")).to_have_js_property("naturalWidth", 1080)
    device.page.locator(".rung").first.click()
    expect(device.page.locator(".curve")).to_be_visible()

    owner.send("configure", open_standings=False)
    device.page.reload()
    device.sees("error.club_link_ended")
    device.type("club.key", f"http://x/c/{owner.club}/tonight#key={owner.get()['invitation']}")
    device.tap("app.next")
    device.sees("club.join")


def test_a_lost_phone_gets_its_name_back_and_a_removed_member_is_told(phone, owner):
    ben = owner.invite("Ben").id
    device = phone().open(f"/c/{owner.club}#key={owner.get()['invitation']}")
    device.type("join.name", "ben")
    device.tap("club.join")
    device.tap("club.join_as", name="Ben")
    device.sees("club.waiting_as", name="Ben")
    signed_in(phone(), owner).tap("people.confirm", name="Ben")
    device.sees("club.check_in")
    owner.send("remove", player=ben)
    device.tap("club.join_as", name="Ben")
    device.sees("error.removed_from_club")


def test_a_room_brings_its_games_and_its_lobby_gives_the_clubs_figures(phone, owner):
    host = owner.profile.host()
    play_out(Party([host, *map(host.invite, NAMES[1:])]).start(), sabotage)
    device = signed_in(phone(), owner)
    device.tap("club.rooms.add")
    device.tap("club.add")
    expect(device.page.locator("dialog")).to_have_count(0)
    device.page.locator(f"a[href='/r/{host.code}']").click()
    device.tap("ending.change")
    device.sees("club.deck.results", club="Camelot", wins=0, count=1)


def test_every_page_fits_small_phones(phone, server):
    owner = ClubVisitor.founder(server, "Maria del Carmen Ruiz", "The Round Table of Seoul")
    names = ["Maria del Carmen Ruiz", "さくら", "민수", "Bartholomew", "Eli"]
    owner.upload(made_up_sheet(names, 4)).ok()
    owner.send("set_season", name="Spring", first_day="2024-01-01", last_day="2999-01-01")
    for player in owner.ids.values():
        owner.send("check_in", player=player)
    owner.send("split", round=0, with_box=True)
    device = signed_in(phone(size=(360, 640), reduced_motion="reduce"), owner)
    device.sees("club.your_table", number=1)
    faults = []
    ready = {"ladder": ".rung", "games": ".rows .button", "enter": ".slots"}
    for page in ("tonight", "ladder", "games", "enter", "people", "more"):
        device.open(f"/c/{owner.club}/{page}")
        expect(device.page.locator(ready.get(page, ".club-tabs")).first).to_be_visible()
        device.page.locator("details").evaluate_all("all => all.forEach(one => one.open = true)")
        inspect(device)
        faults += [f"{page}: {fault}" for fault in faults_in_every_script(device.page)]
    assert not faults, "\n".join(faults)
