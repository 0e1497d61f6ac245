import re

from playwright.sync_api import expect

from harness.servers import Party, eventually
from tests.browser.layout import assert_readable
from tests.people.steps import play_out, sabotage


def test_every_bot_is_named_in_the_readers_script(phone, server):
    screen = server.host("", screen=True)
    for _ in range(10):
        screen.send("add_bot")
    names = phone("ko").become(screen.invite("구경꾼")).page.locator(".seating bdi")
    expect(names).to_have_text([re.compile("^[가-힣]+$")] * 10)


def test_a_bots_name_is_not_broken_by_the_hosts_buttons(phone):
    host = phone("ja").create("さくら")
    host.tap("lobby.add_bot")
    host.sees("bot_name.Gawain")
    assert_readable(host)


def test_a_person_keeps_a_bots_name_and_a_bot_gives_way_to_a_person(phone, server):
    party = server.party(["Gawain", "ケイ"])
    for _ in range(3):
        party[0].send("add_bot")
    party.start()
    device = phone("ja", reduced_motion="reduce").become(party[0])
    names = ["Gawain", "ケイ", "エレイン", "Kay", "リネット"]
    expect(device.page.locator(".seat-name")).to_have_text(names)

    party[1].send("say", phrase="trust", seats=[0, 2])
    device.skip_reveals()
    device.sees("phrase.trust", names=device.t("talk.and", rest="Gawain", last="エレイン"))


def test_the_record_and_the_review_name_bots_and_say_who_took_over(phone, server):
    party = server.party(["Ana", "Ben", "Cy", "Dev"])
    party[0].send("add_bot")
    party.start()
    eventually(lambda: party.step(sabotage) or party[0].game["rejections"] >= 1)
    party[1].send("leave")
    play_out(Party([party[0], *party[2:]]), sabotage)

    device = phone("ko", reduced_motion="reduce").become(party[0])
    device.tap("menu.history")
    bot = device.page.locator(".standings summary", has_text=device.t("table.bot")).locator("bdi")
    expect(bot.filter(has_not_text="Ben")).to_have_text(re.compile("^[가-힣]+$"))

    device.open(f"/review/{party[0].room['review']}")
    names = device.page.locator(".review-seats bdi")
    stand_in = device.t("record.stand_in", name="Ben")
    device.tap("record.takeover", round=1, name="Ben", other=stand_in)
    expect(names).to_have_text(["Ana", stand_in, "Cy", "Dev", re.compile("^[가-힣]+$")])
    device.tap("app.back")
    expect(names.nth(1)).to_have_text("Ben")
