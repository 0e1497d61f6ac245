"""The browser on the laptop that serves the game."""

from playwright.sync_api import expect

ADDRESSES = ["http://192.168.64.7:8000", "http://10.0.0.7:8000"]


def laptop_on_two_networks(phone, locale="en-GB", **settings):
    laptop = phone(locale, **settings)
    # The test's server listens on loopback alone, so its answer is replaced.
    site = {"url": ADDRESSES[0], "local_urls": ADDRESSES}
    laptop.context.route("**/api/site", lambda route: route.fulfill(json=site))
    laptop.page.clock.install()
    return laptop.create("Ana")


def test_after_a_minute_alone_it_says_what_blocks_phones_and_offers_the_other_address(phone):
    laptop = laptop_on_two_networks(phone, size=(1280, 800))
    advice = laptop.page.get_by_text(laptop.t("reach.firewall"))
    expect(laptop.page.locator(".address")).to_contain_text("192.168.64.7")
    expect(advice).to_be_hidden()
    laptop.page.clock.run_for(61_000)
    expect(advice).to_be_visible()

    first_code = laptop.page.locator(".invite-qr").inner_html()
    laptop.page.get_by_label(laptop.t("reach.address")).select_option(label="10.0.0.7:8000")
    expect(laptop.page.locator(".address")).to_contain_text("10.0.0.7")
    assert laptop.page.locator(".invite-qr").inner_html() != first_code
    laptop.page.reload()
    expect(laptop.page.locator(".address")).to_contain_text("10.0.0.7")


def test_once_a_phone_has_come_the_advice_stays_folded_and_no_phone_is_given_it(phone):
    laptop = laptop_on_two_networks(phone, size=(1280, 800))
    guest = phone().join(laptop.code, "Ben")
    expect(laptop.page.get_by_text("Ben")).to_be_visible()
    laptop.page.clock.run_for(61_000)
    expect(laptop.page.get_by_text(laptop.t("reach.firewall"))).to_be_hidden()
    expect(guest.page.locator(".address")).to_contain_text("table.test")
    expect(guest.page.get_by_text(guest.t("reach.title"))).to_have_count(0)
