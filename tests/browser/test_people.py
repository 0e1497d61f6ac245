"""Profiles, the door and moderation, as people meet them on their phones."""

import re

import pytest
from playwright.sync_api import expect

from harness.servers import Party, eventually
from tests.people.steps import play_out, sabotage, server_on

server = pytest.fixture(scope="module", params=["sqlite", "postgresql"])(server_on)


def in_room(device):
    expect(device.page.locator(".room")).to_be_visible()
    return device


def with_others(device, *names):
    """The device's member, and others who play over HTTP."""
    return Party([device.member, *(device.member.invite(name) for name in names)])


def keep_tapping(device, button, until):
    """The server frees a name only once the old phone has been silent for a while."""

    def has_worked():
        if button.is_visible():
            button.click()
        device.page.wait_for_timeout(200)
        return until()

    eventually(has_worked)


def is_waiting(device, name):
    return device.page.get_by_text(device.t("door.waiting.as", name=name)).is_visible


def test_a_phone_whose_storage_was_erased_walks_back_into_its_seat(phone):
    device = phone("ko").create("민수")
    party = with_others(device, "B", "C", "D", "E").start()
    party[0].send("lock")
    role = party[0].game["role"]
    assert device.page.evaluate("document.cookie") == ""

    device.page.evaluate("localStorage.clear()")
    device.open().page.get_by_role(
        "link", name=re.compile(device.t("profile.room.running"))
    ).click()
    assert device.t(f"role.{role}") in in_room(device).read_role()


def test_when_every_cookie_is_lost_it_is_a_tap_on_ones_name_and_a_nod_from_the_laptop(phone):
    laptop = phone(size=(1280, 800)).open("/tv")
    laptop.tap("screen.create")
    old = phone("ja").join(in_room(laptop).code, "さくら")
    party = with_others(old, "B", "C", "D", "E")
    laptop.tap("lobby.start")
    eventually(lambda: party[0].game)
    play_out(party, sabotage)
    old.page.close()

    new = phone("ja").open(f"/r/{laptop.code}")
    name = new.page.get_by_role("button", name="さくら", exact=True)
    expect(name).to_be_visible()
    keep_tapping(new, name, is_waiting(new, "さくら"))
    laptop.sees("request.place", name="さくら")
    laptop.tap("request.let_in")
    in_room(new).menu("profile.title")
    expect(new.page.locator(".scores b").first).to_have_text(re.compile("[01]/1"))


def test_games_alone_with_bots_earn_a_solo_rating(phone):
    device = phone("ko").create("민수")
    party = Party([device.member])
    for _ in range(4):
        party[0].send("add_bot", bot="novice")
    for _ in range(2):
        play_out(party.start())
    device.menu("profile.title")
    device.sees("solo.about", count=2)
    levels = device.page.get_by_role("list", name=device.t("solo.levels"))
    expect(levels.get_by_role("listitem")).to_have_count(3)


def test_the_recovery_code_is_offered_after_a_game_and_opens_a_locked_room(phone):
    old = phone().create("Ana")
    expect(old.button("recovery.get")).to_have_count(0)
    party = with_others(old, "B", "C", "D", "E").start()
    party[0].send("lock")
    play_out(party, sabotage)
    old.sees("recovery.offer")
    old.tap("recovery.get")
    code = old.page.locator(".recovery-code").text_content()

    new = phone("ko").open(f"/r/{old.code}")
    new.page.get_by_text(new.t("recovery.have")).click()
    new.type("recovery.title", code.lower())
    new.tap("recovery.use")
    assert in_room(new).member.room["rank"] == "owner"


def test_a_device_is_added_by_its_code_renamed_from_and_signed_out(phone):
    first = phone().create("Ana")
    code = first.code
    first.open("/me").tap("devices.add")
    link = first.page.locator(".private-link .address").inner_text()

    second = phone("ja").open(link.removeprefix(first.origin))
    second.tap("devices.arrive.confirm")
    second.type("join.name", "アナ")
    second.tap("rename.save")
    second.sees("rename.done")
    expect(first.open(f"/r/{code}").page.locator(".seating bdi")).to_have_text(["アナ"])

    other = second.page.locator(".people li").filter(has_not_text=second.t("people.this_device"))
    other.get_by_role("button").click()
    second.page.get_by_role("dialog").get_by_role(
        "button", name=second.t("devices.sign_out")
    ).click()
    first.sees("error.not_a_member")


def test_a_stranger_at_a_locked_door_sees_nothing_and_is_told_of_a_refusal(phone):
    ana = phone().create("Ana")
    for _ in range(4):
        ana.member.send("add_bot", bot="logic")
    ana.member.send("start")
    ana.member.send("lock")

    stranger = phone("ko").open(f"/r/{ana.code}")
    stranger.type("join.name", "ana")
    stranger.tap("join.sit")
    stranger.sees("error.room_locked")
    stranger.tap("door.returning", name="ana")
    stranger.sees("door.waiting.as", name="ana")
    ana.sees("motion.seat_back", name="Ana")
    ana.tap("app.cancel")
    stranger.sees("door.refused")
    assert "Ana" not in stranger.page.content()


def test_with_too_few_to_vouch_the_table_is_offered_a_bot_or_a_new_deal(phone):
    ana = phone().create("Ana")
    old = phone().join(ana.code, "Bo")
    for _ in range(3):
        ana.member.send("add_bot", bot="logic")
    ana.member.send("start")
    old.page.close()

    new = phone().open(f"/r/{ana.code}")
    name = new.page.get_by_role("button", name="Bo", exact=True)
    eventually(lambda: name.is_visible() or (new.page.reload() and new.page.wait_for_timeout(300)))
    keep_tapping(new, name, is_waiting(new, "Bo"))
    ana.sees("request.too_few", name="Bo")
    expect(ana.button("motion.yes")).to_have_count(0)
    ana.tap("request.redeal")
    assert in_room(new).member.room["match"]["number"] == 2


def test_a_shared_phone_asks_who_is_speaking_and_keeps_its_guests(phone):
    device = phone().open("/one-phone")
    device.type("one_phone.first", "Ana")
    device.tap("app.next")
    for count, name in enumerate(["Bo", "Cy"], start=2):
        device.type("one_phone.next", name)
        device.tap("lobby.add")
        device.sees("lobby.seats", count=count)

    device.page.evaluate("localStorage.clear()")
    device.page.reload()
    in_room(device).row("chat.title").click()
    device.type("chat.message", "hello")
    device.tap("chat.send")
    device.sees("error.no_speaker")
    device.page.get_by_role("group").get_by_role("button", name="Cy").click()
    device.tap("chat.send")
    expect(device.page.get_by_role("log").locator(".speaker")).to_have_text(["Cy"])


def test_anyone_mutes_for_themselves_and_the_host_bans(phone):
    host = phone().create("Ana")
    friend, troll = phone("ko").join(host.code, "민수"), phone().join(host.code, "Troll")
    troll.member.send("chat", text="rude")

    friend.menu("menu.people")
    friend.tap("people.more", name="Troll")
    friend.page.get_by_role("switch", name=friend.t("people.mute_for_me")).click()
    friend.page.reload()
    friend.row("chat.title").click()
    friend.sees("chat.empty")

    host.menu("menu.people")
    host.tap("people.more", name="Troll")
    host.tap("people.ban", name="Troll")
    host.sees("people.ban.about")
    host.tap("people.ban", name="Troll")
    troll.type("join.name", "Angel")
    troll.tap("join.sit")
    troll.sees("error.banned")
    host.tap("people.unban")
    expect(host.button("people.unban")).to_have_count(0)
    troll.tap("join.sit")
    in_room(troll)


def test_the_owner_merges_two_people_and_voids_a_game(phone):
    host = phone(reduced_motion="reduce").create("Ana")
    party = with_others(host, "Ben", "C", "D", "E").start()
    play_out(party, sabotage)
    party[1].send("leave")
    party[1] = party[0].invite("Benjamin")
    play_out(party.start(), sabotage)

    host.menu("menu.history")
    line = host.page.locator(".standings details").filter(
        has=host.page.locator("bdi", has_text="Benjamin")
    )
    line.locator("summary").click()
    line.get_by_label(host.t("record.same_as")).select_option(label="Ben")
    host.tap("record.merge", name="Benjamin", other="Ben")
    host.sees("record.merged", name="Benjamin", other="Ben")
    expect(host.page.locator(".standings details")).to_have_count(5)
    host.tap("record.make_void")
    host.sees("history.summary", count=1, good=0, evil=1)


def test_a_token_from_before_profiles_becomes_a_profile_at_its_next_visit(phone, server):
    party = server.party()
    device = phone().become(party[0])
    me = "fetch('/api/players/me').then((answer) => answer.json())"
    eventually(lambda: device.page.evaluate(me).get("rooms"))
    device.page.evaluate("localStorage.clear()")
    device.page.reload()
    assert in_room(device).member.room["rank"] == "owner"


def test_a_mistyped_code_opens_no_form_and_a_mangled_link_opens_the_room(phone, server):
    device = phone("ja").open("/r/CFHJKM")
    device.sees("error.no_such_room")
    expect(device.page.get_by_role("textbox")).to_have_count(0)
    code = server.host().code
    device.open(f"/r/{code}/?openExternalBrowser=1").type("join.name", "さくら")
    device.tap("join.sit")
    in_room(device)


def test_our_record_says_when_it_could_not_load_and_tries_again(phone):
    device = phone().create("Ana")
    device.page.route("**/history", lambda route: route.abort(), times=1)
    device.menu("menu.history")
    device.sees("error.offline")
    device.tap("request.retry")
    device.sees("history.empty")


def test_what_onlookers_said_is_there_for_all_when_the_game_ends(phone):
    device = phone(reduced_motion="reduce").create("Ana")
    party = with_others(device, "B", "C", "D", "E").start()
    party[0].invite("Onlooker").send("chat", text="It is obviously C")
    play_out(party, sabotage)
    expect(device.page.locator(".ending")).to_be_attached()
    device.skip_reveals()
    device.row("chat.title").click()
    expect(device.page.get_by_role("log").last).to_contain_text("It is obviously C")
