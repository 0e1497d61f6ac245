from playwright.sync_api import expect

from harness.servers import Server


def test_a_latecomer_joins_the_next_game_from_the_ending(phone, server):
    party = server.party().start()
    latecomer = party[0].invite("Fay")
    device = phone(reduced_motion="reduce").become(latecomer)
    party.play_until("over")
    expect(device.page.locator(".ending")).to_be_attached()
    device.tap("ending.sit")
    expect(device.page.locator(".seating li").nth(5)).to_contain_text("Fay")


def test_taking_over_too_soon_says_that_the_host_has_only_just_left(phone, tmp_path):
    with Server(tmp_path / "patient.db", pace=100) as patient:
        device = phone(server=patient).become(patient.party()[1])
        device.tap("people.take_over")
        device.sees("error.seat_in_use", name="Ana")


def test_a_mistyped_address_is_explained_in_the_readers_language(phone):
    device = phone("ko")
    assert device.page.goto(f"{device.origin}/CFHJKM").status == 404
    device.sees("error.not_found")
    device.row("app.home").click()
    device.sees("home.tagline")
