"""What a seat's screen shows, and what it keeps from a neighbour."""

import re

import pytest
from playwright.sync_api import expect

from harness.servers import Server, eventually, peaceful

NAMES = ["Ana", "민수", "さくら", "Dev", "Eli"]


def test_a_role_is_on_the_page_only_while_held(phone, server):
    party = server.party().start()
    roles = party.roles()
    device = phone().become(party[roles.index("merlin")])
    assert "Merlin" not in device.page.content()

    evil = [NAMES[seat] for seat, role in enumerate(roles) if role in ("assassin", "minion")]
    expect(device.hold_role().locator(".seen li")).to_have_text(evil)
    device.page.reload()
    device.wait_for_phase("propose")
    assert "Merlin" not in device.page.content()
    device.page.mouse.up()
    device.read_role()
    expect(device.page.locator(".role-card")).to_have_count(0)


def test_a_finger_holds_the_card_too(phone, server):
    device = phone().become(server.party().start()[0])
    device.button("card.hold").hover()
    box = device.button("card.hold").bounding_box()
    devtools = device.context.new_cdp_session(device.page)
    finger = [{"x": box["x"] + 20, "y": box["y"] + 20}]
    devtools.send("Input.dispatchTouchEvent", {"type": "touchStart", "touchPoints": finger})
    expect(device.page.locator(".role-card")).to_be_visible()
    devtools.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
    expect(device.page.locator(".role-card")).to_have_count(0, timeout=3000)


@pytest.mark.parametrize(
    ("evil", "wording"), [("morgana", "merlin_or_morgana"), ("minion", "merlin")]
)
def test_percivals_wording_follows_the_deck(phone, server, evil, wording):
    party = server.party().start(roles=["merlin", "percival", "servant", "assassin", evil])
    device = phone().become(party[party.roles().index("percival")])
    assert device.t(f"card.sees.{wording}") in device.read_role()


def test_the_others_see_the_team_form_and_a_reload_keeps_it(phone, server):
    party = server.party().start()
    leader = party[0].game["leader"]
    picker, other = phone().become(party[leader]), phone("ja").become(party[leader - 1])
    picker.seat(3).click()
    expect(other.seat(3)).to_have_accessible_name(re.compile(other.t("table.on_team")))
    expect(picker.page.locator(".actions .primary")).to_be_disabled()
    picker.page.reload()
    expect(picker.seat(3)).to_have_attribute("aria-pressed", "true")


def test_a_vote_is_chosen_then_confirmed_and_the_rest_are_named(phone, server):
    party = server.party().start()
    party.step()
    party.step(skip={0, 1, 4})
    device = phone().become(party[0])
    device.tap("term.approve")
    device.tap("term.reject")
    assert party[0].game["waiting"] == [0, 1, 4]
    device.tap("action.vote")
    device.sees("status.vote", names="민수, Eli")
    assert party[0].game["answer"]["approve"] is False
    assert "Reject" not in device.page.locator(".controls").inner_text()


def test_good_and_evil_see_the_same_two_cards(phone, server):
    party = server.party().start()
    team = [party.roles().index(role) for role in ("servant", "minion")]
    party.step(lambda _: {"team": team})
    party.step()
    good, evil = (phone().become(party[seat]) for seat in team)
    panels = [device.page.locator(".either button") for device in (good, evil)]
    looks = [sorted(panel.evaluate_all("all => all.map(one => one.outerHTML)")) for panel in panels]
    assert looks[0] == looks[1]
    assert good.t("card.good") in good.read_role()

    good.tap("term.fail")
    good.tap("action.play")
    good.sees("action.played")
    assert party[team[0]].game["answer"]["success"] is True


def test_who_has_played_is_named_only_after_a_long_wait(phone, server, tmp_path):
    def one_card_in(server):
        party = server.party().start()
        party.play_until("quest")
        party.step(skip={1})
        return phone(server=server).become(party[4])

    with Server(tmp_path / "patient.db", pace=100) as patient:
        device = one_card_in(patient)
        device.sees("status.quest", quest=1)
        expect(device.page.locator(".badge.awaited")).to_have_count(0)
    one_card_in(server).sees("status.quest.late", names="민수")


def test_reveals_show_fails_last_and_a_tap_skips_them(phone, server):
    party = server.party().start()
    roles = party.roles()
    party.step(lambda _: {"team": [roles.index("minion"), roles.index("merlin")]})
    device = phone().become(party[0])
    # The page's timers stand still, so only the tap can end a reveal.
    device.page.clock.install()
    device.page.clock.pause_at(device.page.evaluate("Date.now() / 1000 + 1"))
    party.step(lambda game: {"approve": game["seat"] != 2})
    expect(device.page.locator(".ballots li:has(.reject)")).to_have_text(["さくら"])
    device.page.locator(".reveal").click()
    party.step(lambda game: {"success": game["side"] == "good"})
    expect(device.page.locator(".quest-cards .flip-face")).to_have_text(["Success", "Fail"])
    device.page.locator(".reveal").click()
    expect(device.page.locator(".reveal")).to_have_count(0)


def test_what_the_lady_showed_stays_with_the_role_card_and_a_claim_may_lie(phone, server):
    party = server.party().start(options={"lady": True})
    party.play_until("examine")
    [holder] = party[0].game["waiting"]
    game = party[holder].game
    target = peaceful(game)["target"]
    truth = party[target].game["side"]
    lie = "evil" if truth == "good" else "good"
    device, other = phone().become(party[holder]), phone("ko").become(party[target])
    device.play(game)
    eventually(lambda: party[0].game["phase"] == "propose")

    device.page.reload()
    assert device.t(f"story.saw_{truth}", name=NAMES[target]) in device.read_role()
    device.tap(f"side.{lie}")
    other.tap("grid.title")
    other.sees(f"phrase.saw_{lie}", names=NAMES[target])


def test_the_grid_holds_every_leader_team_vote_and_result(phone, server):
    party = server.party().start()
    leader = party[0].game["leader"]
    party.step()
    party.step(lambda game: {"approve": game["seat"] == 0})
    party.play_until("quest")
    party.step()
    device = phone().become(party[0].invite("Onlooker"))
    device.tap("grid.title")
    rows = device.page.locator(".grid tbody tr")
    for seat in range(5):
        expected = [
            ["Leader"] * (seat == (leader + column) % 5) + ["On the team"] * (seat < 2) + [vote]
            for column, vote in enumerate(["Reject" if seat else "Approve", "Approve"])
        ]
        expect(rows.nth(seat).locator("td")).to_have_text(list(map(", ".join, expected)))
    expect(device.page.locator(".grid .result")).to_have_accessible_name("Success, 0 Fail cards")


def test_the_fifth_vote_comes_with_a_warning(phone, server):
    party = server.party().start()
    device = phone().become(party[0])
    for _ in range(4):
        expect(device.page.get_by_text(device.t("action.last_chance"))).to_have_count(0)
        party.step()
        party.step(lambda _: {"approve": False})
    party.step()
    device.wait_for_phase("vote")
    device.sees("action.last_chance")
