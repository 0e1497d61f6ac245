import json

from playwright.sync_api import expect

from harness.servers import eventually
from tests.browser.test_finish import inspect
from tests.games import sample_record


def test_a_leader_reaches_any_seats_sheet_from_the_menu(phone, server):
    party = server.party().start()
    leader = party[0].game["leader"]
    other = (leader + 1) % 5
    names = [seat["name"] for seat in party[0].room["match"]["seats"]]
    party[other].send("leave")
    device = phone(size=(360, 640)).become(party[leader])
    people = device.page.locator(".people")

    device.menu("menu.people")
    inspect(device)
    people.locator(".row", has_text=names[other]).click()
    device.tap("notes.evil")
    device.tap("app.close")
    expect(device.seat(other).locator(".mark-evil")).to_be_visible()
    expect(device.seat(other)).to_have_attribute("aria-pressed", "false")

    device.menu("menu.people")
    people.locator(".row", has_text=names[leader]).click()
    device.tap("seat.bot.own")
    eventually(lambda: party[leader].room["match"]["seats"][leader]["bot"])


def test_on_one_phone_a_bot_stands_in_for_whoever_has_gone_home(phone, server):
    party = server.party().start()
    device = phone().become(*party)
    device.tap("app.close")
    device.menu("menu.people")
    device.page.locator(".people .row").nth(3).click()
    device.tap("seat.bot")
    eventually(lambda: party[0].room["match"]["seats"][3]["bot"])


def test_the_reader_picks_one_of_a_files_games(phone):
    device = phone().open("/review")
    page = device.page

    def drop(text):
        file = {"name": "games", "mimeType": "text/plain", "buffer": text.encode()}
        page.locator("input[type=file]").set_input_files(file)

    drop("{broken\n" + json.dumps(sample_record()))
    expect(page.get_by_role("alert")).to_contain_text("line 1")
    picker = page.get_by_label(device.t("review.pick_game"))
    picker.select_option(label="2 of 2")
    expect(page.locator(".review-seats li")).to_have_count(5)

    drop("[1, 2, 3]")
    device.sees("review.refused.file")
    expect(picker).to_have_count(0)

    drop(" " * 300_000)
    device.sees("review.too_large", limit=256)
    expect(picker).to_have_count(0)
