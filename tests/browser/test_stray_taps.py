"""A tap that comes twice, or just after the screen has changed, does nothing. Nor does Back."""

import pytest
from playwright.sync_api import expect

from harness.servers import eventually


def stop_time(device):
    """The page's timers stand still, so that "just after" holds on the slowest machine."""
    expect(device.page.locator("[data-guarded]")).to_have_count(0)
    device.page.clock.install()
    device.page.clock.pause_at(device.page.evaluate("Date.now() / 1000 + 1"))


def middle_of(control):
    box = control.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


@pytest.mark.parametrize(("part", "seat"), [("menu.delete", 0), ("menu.leave", 1)])
def test_a_confirmation_under_the_finger_waits_for_a_tap_of_its_own(phone, server, part, seat):
    member = server.party()[seat]
    device = phone().become(member)
    page = device.page
    device.menu(part)
    confirm = page.get_by_role("dialog", name=device.t(part)).locator(".sheet-body button").last
    spot = middle_of(confirm)
    device.tap("app.close")
    device.tap("menu.title")
    row = device.row(part)
    row.hover()
    # Wherever the menu has this row, it is put where the confirmation will come up.
    row.evaluate("(row, y) => row.style = `position: fixed; left: 0; top: ${y - 24}px`", spot[1])

    stop_time(device)
    page.touchscreen.tap(*spot)
    expect(confirm).to_be_visible()
    page.clock.run_for(200)
    page.touchscreen.tap(*spot)
    page.touchscreen.tap(spot[0], 5)
    page.clock.run_for(1000)
    expect(confirm).to_have_attribute("aria-busy", "false")
    assert member.request("GET").status == 200

    page.touchscreen.tap(*spot)
    eventually(lambda: member.request("GET").status != 200)


def test_keys_are_not_slowed(phone, server):
    party = server.party()
    device = phone(size=(1280, 720)).become(party[0])
    stop_time(device)
    party.start().play_until("over")
    expect(device.button("ending.again")).to_have_attribute("data-guarded", "")
    device.button("ending.again").press("Enter")
    eventually(lambda: party[0].room["match"]["number"] == 2)


def test_tapping_to_skip_the_last_reveal_deals_no_new_game(phone, server):
    party = server.party().start()
    for _ in range(4):
        party.step()
        party.step(lambda _: {"approve": False})
    party.step()
    device = phone().become(party[0])
    page = device.page
    stop_time(device)
    party.step(lambda _: {"approve": False})
    expect(page.locator(".ending")).to_be_attached()
    page.clock.run_for(1000)
    spot = middle_of(device.button("ending.again"))

    page.touchscreen.tap(*spot)
    expect(page.locator(".reveal")).to_have_count(0)
    page.clock.run_for(200)
    page.touchscreen.tap(*spot)
    page.clock.run_for(1000)
    expect(device.button("ending.again")).to_have_attribute("aria-busy", "false")
    assert party[0].room["match"]["number"] == 1

    page.touchscreen.tap(*spot)
    eventually(lambda: party[0].room["match"]["number"] == 2)


def test_a_late_tap_to_skip_shows_no_role(phone, server):
    party = server.party().start()
    party.step()
    device = phone().become(party[0])
    page = device.page
    stop_time(device)
    party.step()
    expect(page.locator(".reveal")).to_be_visible()
    while page.locator(".reveal").count():
        page.clock.run_for(200)

    page.mouse.move(*middle_of(device.button("card.hold")))
    page.mouse.down()
    expect(page.locator(".role-card")).to_have_count(0)
    page.mouse.up()
    page.clock.run_for(1000)
    page.mouse.down()
    expect(page.locator(".role-card")).to_be_visible()


def test_back_closes_the_open_sheet_and_only_then_leaves(phone):
    device = phone().create("Ana")
    page = device.page
    room = page.url
    for opener in (lambda: device.menu("menu.people"), lambda: device.tap("rules.title")):
        opener()
        expect(page.get_by_role("dialog")).to_be_visible()
        page.go_back()
        expect(page.get_by_role("dialog")).to_have_count(0)
        expect(page.locator(".lobby")).to_be_visible()

    # Sheets that were closed by their button, or left for another page, cost no extra Back.
    device.menu("app.home")
    device.sees("home.tagline")
    page.go_back()
    expect(page).to_have_url(room)
    for _ in range(2):
        device.tap("menu.title")
        device.tap("app.close")
    page.go_back()
    device.sees("home.tagline")


def test_on_one_phone_a_time_out_takes_the_private_screen_away(phone, server):
    party = server.party().start()
    device = phone(reduced_motion="reduce").become(party[0], party[1])
    for name in ("Ana", "민수"):
        device.tap("pass.take", name=name)
        device.read_role()
        device.tap("pass.done")
    party[0].send("configure", timers={"vote": 1})
    party[0].send("pause")
    party.step()
    device.wait_for_phase("vote")
    device.tap("pass.to", name="Ana")
    device.tap("pass.take", name="Ana")
    expect(device.button("term.approve")).to_be_visible()

    party[0].send("pause", paused=False)
    device.wait_for_phase("quest")
    expect(device.button("pass.to", name="Ana")).to_be_visible()
    expect(device.page.locator(".role-button, .either")).to_have_count(0)
