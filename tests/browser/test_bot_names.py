import re

from playwright.sync_api import expect


def test_every_bot_is_named_in_the_readers_script(phone, server):
    screen = server.host("", screen=True)
    for _ in range(10):
        screen.send("add_bot")
    names = phone("ko").become(screen.invite("구경꾼")).page.locator(".seating bdi")
    expect(names).to_have_text([re.compile("^[가-힣]+$")] * 10)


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
    device.row("chat.title").click()
    device.sees("phrase.trust", names="Gawain、エレイン")
