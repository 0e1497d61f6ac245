"""The hall and anonymous play, as people meet them on their phones."""

import pytest
from playwright.sync_api import expect

from harness.servers import Party, Server, eventually
from tests.browser.layout import assert_readable, faults_in_every_script
from tests.hall.steps import listed, operator_link
from tests.people.steps import play_out, sabotage

LONG_NAME = "Wolfeschlegelsteinhausen"


@pytest.fixture(scope="module")
def hall(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("hall") / "db", "--hall", pace=0.2) as running:
        yield running


def in_hall(phone, hall, name, locale="en-GB"):
    device = phone(locale, server=hall).open()
    device.row("home.hall").click()
    device.type("join.name", name)
    return device


def in_room(device):
    expect(device.page.locator(".room")).to_be_visible()
    return device


def hosting(phone, hall, name, locale="en-GB"):
    device = in_hall(phone, hall, name, locale)
    device.tap("hall.host")
    return in_room(device)


def card(device, host):
    return device.page.locator(".hall-table", has_text=host)


def with_others(device, *names):
    return Party([device.member, *(device.server.profile(n).join(device.code) for n in names)])


def test_a_laptop_shows_nothing_of_the_hall_and_loads_none_of_it(phone):
    device, loaded = phone(), []
    device.page.on("request", lambda request: loaded.append(request.url))
    device.open().sees("home.play_now")
    device.page.wait_for_load_state("networkidle")
    expect(device.row("home.hall")).to_have_count(0)
    device.create("Ana").sees("anonymous.title")
    device.tap("menu.title")
    expect(device.row("menu.report")).to_have_count(0)
    assert [url for url in loaded if "hall" in url] == []
    device.open("/hall").sees("error.hall_off")


def test_a_table_is_listed_and_strangers_join_or_watch(phone, hall):
    host = hosting(phone, hall, LONG_NAME, "ko")
    host.page.get_by_label(host.t("hall.pace")).select_option(label=host.t("hall.pace.fast"))
    host.sees("hall.pace.about", propose=60, vote=30)
    assert_readable(host)

    player = in_hall(phone, hall, "Bo")
    player.sees("hall.open")
    expect(card(player, LONG_NAME)).to_have_count(0)
    language = player.page.get_by_label(player.t("hall.language"), exact=True).last
    language.select_option(label=player.t("hall.language.all"))
    expect(card(player, LONG_NAME)).to_contain_text("한국어 · Fast pace")
    assert faults_in_every_script(player.page) == []
    card(player, LONG_NAME).get_by_role("button", name=player.t("hall.join")).click()
    in_room(player)

    onlooker = in_hall(phone, hall, "민수", "ko")
    card(onlooker, LONG_NAME).get_by_role("button", name=onlooker.t("hall.watch")).click()
    in_room(onlooker).sees("lobby.watching")
    assert host.member.room["seating"] == [host.member.id, player.member.id]

    with_others(host, "Cy", "Dev", "Eli").start()
    expect(player.page.get_by_role("timer")).to_be_visible()
    expect(player.button("timers.pause")).to_have_count(0)


def test_quick_play_offers_bots_to_those_who_have_waited(phone, hall):
    first, second = (in_hall(phone, hall, name, "ja") for name in ("さくら", "けん"))
    for device in (first, second):
        device.tap("hall.quick")
        in_room(device)
    first.sees("hall.looking", count=2, needed=5)
    assert_readable(first)
    second.tap("hall.fill")
    expect(first.page.locator(".game")).to_be_visible()
    assert sum(bool(seat["bot"]) for seat in first.member.room["match"]["seats"]) == 3


def test_an_anonymous_game_names_nobody_until_its_end(phone, tmp_path):
    # At the real pace, so that those who play over HTTP do not count as away.
    with Server(tmp_path / "db", pace=1) as server:
        device = phone("ko", server=server).create("민수")
        device.page.get_by_role("switch", name=device.t("anonymous.title")).click()
        eventually(lambda: device.member.room["settings"]["anonymous"])
        party = with_others(device, "Bob", "Cyrus", "Devi", "Elif").start()
        seats = party[0].room["match"]["seats"]
        alias = [device.t(f"alias.{seats[member.game['seat']]['name']}") for member in party]
        device.sees("anonymous.you", name=alias[0])

        party[1].send("chat", text="Guess who")
        party[1].send("ask", motion="redeal")
        device.sees("motion.redeal", name=alias[1])
        device.tap("motion.no")
        eventually(lambda: party[1].room["motion"]["no"])
        party[1].send("consent", motion=party[1].room["motion"]["id"], agree=False)
        device.sees("notice.motion_failed")
        shown = device.page.locator(".game").inner_text()
        assert all(name in shown for name in alias)
        assert not any(name in shown for name in ("민수", "Bob", "Cyrus", "Devi", "Elif"))

        if party[0].game["leader"] != party[0].game["seat"]:
            party.step()
        device.play(party[0].game)
        eventually(lambda: party[0].game["prompt"] is None or party[0].game["phase"] == "vote")
        play_out(party, sabotage)
        device.skip_reveals()
        expect(device.page.locator(".cast li", has_text="Bob")).to_contain_text(alias[1])


def test_a_nuisance_is_reported_blocked_and_banned(phone, hall):
    ana = hosting(phone, hall, "Ana")
    rude = hall.profile("Rude").join(ana.code)
    rude.send("chat", text="<b>Go away</b>")
    rude.send("leave")
    ana.menu("menu.report")
    ana.page.get_by_role("button", name="Rude").click()
    ana.row("hall.block").click()
    ana.sees("hall.block.done")
    ana.tap("hall.report")
    ana.type("hall.report.note", "Every game")
    assert_readable(ana)
    ana.tap("hall.report.send")
    ana.sees("hall.report.sent")
    ana.page.reload()
    ana.row("chat.title").click()
    ana.sees("chat.empty")

    operator = phone(server=hall).open("/hall/reports")
    operator.sees("hall.operator.needed")
    operator.open(f"/hall/reports#operator={operator_link(hall)}").tap("hall.operator.accept")
    report = operator.page.locator(".hall-report")
    expect(report).to_contain_text("Every game")
    expect(report.locator(".theirs")).to_contain_text("<b>Go away</b>")
    assert faults_in_every_script(operator.page) == []
    operator.tap("hall.sanction")
    operator.row("hall.ban").click()
    operator.sees("hall.reports.none")
    assert rude.profile.knock(ana.code).refusal == (403, "hall_banned")
    operator.tap("hall.pardon")
    eventually(lambda: rude.profile.knock(ana.code).refusal == (403, "table_closed"))

    ana.open("/hall").unfold("hall.blocked")
    ana.tap("hall.unblock")
    eventually(lambda: rude.profile.knock(rude.code).status == 200)


def test_the_ladder_shows_who_has_played_in_the_hall(phone, hall):
    party = listed(hall, (LONG_NAME, "민수", "さくら", "Dev", "Eli"))
    for _ in range(3):
        play_out(party.start(), sabotage)
    eventually(lambda: b'"place":1' in hall.request("GET", "/api/hall/ladder").body)
    device = phone(server=hall).open("/hall")
    device.row("hall.ladder").click()
    expect(device.page.locator(".rung .figures")).to_have_count(5)
    expect(device.page.locator(".ladder")).to_contain_text("さくら")
    assert_readable(device)
