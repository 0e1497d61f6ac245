"""Every screen is checked by axe-core and measured, with ten long names."""

import itertools

import pytest
from playwright.sync_api import expect

from harness.servers import eventually, peaceful
from scripts.screenshots import CROWD
from tests.needs import client_package

SERIOUS_FINDINGS = """async () => {
    const { violations } = await axe.run({ resultTypes: ["violations"] });
    return violations
        .filter(({ impact }) => impact === "serious" || impact === "critical")
        .map(({ id, nodes }) => `${id}: ${nodes[0].html} ${nodes[0].failureSummary}`);
}"""
SMALL_TARGETS = """() => {
    const top = document.querySelector("dialog[open]") ?? document;
    return [...top.querySelectorAll("button, a, input, select, summary")]
        .filter((control) => control.checkVisibility())
        .filter((control) => Math.min(control.offsetWidth, control.offsetHeight) < 44)
        .map((control) => control.outerHTML);
}"""
BOXES = "all => all.map(one => one.getBoundingClientRect().toJSON())"


def inspect(device):
    page = device.page
    device.skip_reveals()
    if not page.evaluate("'axe' in window"):
        page.evaluate(client_package("axe-core/axe.min.js").read_text(encoding="utf-8"))
    assert page.evaluate(SERIOUS_FINDINGS) == []
    assert page.evaluate(SMALL_TARGETS) == []
    assert page.evaluate("document.documentElement.scrollWidth") == page.viewport_size["width"]


def assert_seats_are_apart(device):
    parts = device.page.locator(".medallion, .seat-name, .track .seal").evaluate_all(BOXES)
    assert len(parts) == 25
    for one, other in itertools.combinations(parts, 2):
        across = min(one["right"], other["right"]) - max(one["left"], other["left"])
        down = min(one["bottom"], other["bottom"]) - max(one["top"], other["top"])
        assert min(across, down) < 2, (one, other)


def assert_own_seat_is_clear(device):
    seat, panel = device.page.locator(".seat.you, .controls").evaluate_all(BOXES)
    assert seat["bottom"] <= panel["top"]


@pytest.mark.parametrize(
    ("locale", "size", "theme"), [("ko", (360, 640), "light"), ("en", (1280, 720), "dark")]
)
def test_every_screen(phone, server, locale, size, theme):
    device = phone(locale, size=size, color_scheme=theme, reduced_motion="reduce")
    party = server.party(CROWD)
    for path in ("/", "/rules", "/tv", "/one-phone", f"/r/{party[0].code}", "/narrator"):
        device.open(path)
        expect(device.page.locator("h1")).to_be_visible()
        inspect(device)
    assert device.page.get_attribute("html", "data-theme") == theme
    device.tap("narrator.begin")
    inspect(device)

    device.become(party[0])
    inspect(device)
    for part in ("menu.people", "menu.timers", "menu.move"):
        device.menu(part)
        inspect(device)
        device.tap("app.close")

    party[0].send("configure", guided=True, timers={"vote": 600})
    party.start(options={"lady": True, "targeting": True})
    inspected = set()
    while (game := party[0].game)["phase"] != "over":
        if game["phase"] not in inspected and "success" in game["quests"]:
            inspected.add(game["phase"])
            device.become(party[game["waiting"][0]])
            inspect(device)
            assert_seats_are_apart(device)
            if game["phase"] == "vote":
                inspect_sheets(device, party)
        party.step()
    expect(device.page.locator(".ending")).to_be_attached()
    inspect(device)


def inspect_sheets(device, party):
    party[1].send("ask", motion="redeal")
    party[1].send("say", phrase="trust", seats=[0, 2])
    device.hold_role()
    inspect(device)
    device.page.mouse.up()
    for opener in (
        device.row("grid.title"),
        device.page.locator("button.chat-line").last,
        device.seat(4),
    ):
        if opener.is_visible():
            opener.click()
            inspect(device)
            device.tap("app.close")
    party[1].send("consent", motion=1, agree=False)


def test_the_shared_screen_and_the_hand_over(phone, server):
    party = server.party(CROWD)
    screen = phone("ja", size=(1920, 1080), reduced_motion="reduce").open(f"/tv/{party[0].code}")
    for stage in ("lobby", "game", "ending"):
        expect(screen.page.locator(f".in-{stage}")).to_be_attached()
        inspect(screen)
        assert screen.page.evaluate("document.documentElement.scrollHeight") == 1080
        if stage == "lobby":
            party.start()
            inspect(phone("zh-CN").become(*party[:2]))
        elif stage == "game":
            assert_seats_are_apart(screen)
            party.play_until("over")


def test_a_whole_game_by_keyboard_is_told_to_a_screen_reader(phone, server):
    party = server.party().start(options={"lady": True})
    device = phone(size=(1280, 720))
    page = device.page

    def press(control):
        expect(control).to_be_enabled()
        for _ in range(40):
            if control.evaluate("node => node === document.activeElement"):
                return page.keyboard.press("Enter")
            page.keyboard.press("Tab")
        raise AssertionError("Tab never reaches it")

    kinds = set()
    while (game := party[0].game)["phase"] != "over":
        if game["phase"] in kinds:
            party.step()
            continue
        kinds.add(game["phase"])
        actor = party[game["waiting"][0]]
        move = peaceful(actor.game)
        device.become(actor)
        for seat in move.get("team", [move["target"]] if "target" in move else []):
            press(device.seat(seat))
        if game["phase"] in ("vote", "quest"):
            press(device.button("term.approve" if "approve" in move else "term.success"))
        press(page.locator(".actions .primary"))
        eventually(
            lambda actor=actor, game=game: (
                not actor.game["prompt"] or actor.game["turn"] > game["turn"]
            )
        )
        if game["phase"] == "vote":
            party.step()
            told = page.locator(".status [aria-live]").first
            expect(told).to_have_text(
                "The team was approved. For: Ana, 민수, さくら, Dev, Eli. Against: nobody."
            )
            device.button("card.hold").focus()
            page.keyboard.down("Space")
            expect(page.locator("[aria-live] .role-card")).to_be_visible()
            page.keyboard.up("Space")
            expect(page.locator(".role-card")).to_have_count(0, timeout=3000)
    assert len(kinds) == 5


@pytest.mark.parametrize(("motion", "moves"), [("reduce", False), ("no-preference", True)])
def test_reduced_motion_is_honoured(phone, server, motion, moves):
    party = server.party().start()
    party.step()
    device = phone(reduced_motion=motion).become(party[0])
    party.step()
    expect(device.page.locator(".reveal")).to_be_visible()
    assert device.page.evaluate("document.getAnimations().length > 0") is moves
