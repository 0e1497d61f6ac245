"""The lobby's shelf of add-ons, and the screens of the roles with cards and tricks of their own."""

import re

import pytest
from playwright.sync_api import expect

from harness.servers import answer, eventually, peaceful
from harness.stacked import EVERY_TOKEN, SHELF, stacked_server
from scripts.screenshots import CROWD
from tests.browser.test_finish import assert_own_seat_is_clear, inspect
from tests.browser.test_whole_games import moved_on


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with stacked_server(tmp_path_factory.mktemp("stacked") / "avalon.db") as running:
        yield running


def test_the_add_ons_load_only_once_they_are_wanted(phone, server):
    party = server.party(CROWD[:7])
    host, fetched = phone("ja"), []
    host.page.on("request", lambda request: fetched.append(request.url))
    host.become(party[0])
    expect(host.row("add_ons.title")).to_be_visible()
    assert [url for url in fetched if re.search("add_ons|/art-", url)] == []

    host.row("add_ons.title").click()
    inspect(host)
    search = host.page.get_by_role("searchbox")
    search.fill("ｍｅｒｌｉｎ pure")
    host.row("role.merlin_pure").click()
    search.fill(host.t("role.junior_messenger"))
    host.row("set.senior_messenger").click()
    host.page.get_by_role("switch", name=host.t("option.senior_sees_junior")).click()
    inspect(host)
    eventually(lambda: party[0].room["settings"]["options"]["senior_sees_junior"])
    messengers = ["senior_messenger", "junior_messenger", "evil_messenger"]
    assert party[0].room["deck"]["roles"] == ["assassin", *messengers, "merlin_pure"]

    search.fill("gandalf")
    host.sees("add_ons.nothing_found")
    search.fill("")
    host.tap("add_ons.none")
    eventually(lambda: party[0].room["deck"]["roles"] == ["merlin", "assassin"])


def test_the_bots_figure_fills_in_by_itself(phone, server):
    device = phone().become(server.party(CROWD[:5])[1])
    figure = re.compile(r"Among 5 of our bots, good won \d+% of \d+ games")
    expect(device.page.locator(".bot-balance")).to_have_text(figure, timeout=120_000)


def test_the_watch_a_special_card_the_witch_and_a_lone_win(phone, server):
    party = server.party(CROWD).start(roles=SHELF, options=EVERY_TOKEN)
    rogue, witch = (party.roles().index(role) for role in ("good_rogue", "witch"))
    device = phone("ko", size=(360, 640), reduced_motion="reduce")

    def policy(game):
        match game["phase"]:
            case "quest" if game["seat"] == rogue:
                return {"success": True, "card": "rogue"}
            case "hide_result":
                return {"choice": game["prompt"]["choices"][-1]}
        return peaceful(game)

    tapped = set()
    while not (board := party[0].game)["winner"]:
        for seat in board["waiting"]:
            game = party[seat].game
            kind = game["phase"], *(each["kind"] for each in game["badges"])
            actor = {"quest": rogue, "hide_result": witch, "vote": None, "propose": None}
            if kind in tapped or actor.get(game["phase"], seat) != seat:
                answer(party[seat], game, policy)
                continue
            tapped.add(kind)
            device.become(party[seat])
            assert_own_seat_is_clear(device)
            device.play(game, policy)
            eventually(lambda own=party[seat], turn=game["turn"]: has_moved(own.game, turn))

    checks = {kind[1] for kind in tapped if kind[0] == "examine"}
    assert checks == {"witch", "lady_of_the_sea", "sire_of_the_sea"}
    assert "quest_hidden" in [event["type"] for event in board["history"]]
    device.become(party[rogue])
    device.sees("ending.won_alone")
    device.become(party[0])
    device.sees("ending.lost_to_rogue")


def has_moved(game, turn):
    return game["answer"] or moved_on(game, turn)
