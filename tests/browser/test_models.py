"""Language models in the lobby and the review, and a tournament's report."""

import pytest
from playwright.sync_api import expect

from avalon.bots import BOTS
from avalon.lab.tournament import tournament
from avalon.text import Translator
from harness.mock_model import MockModel
from harness.servers import Server
from tests.models.test_live import played_out

TRICK = "</script><img src=x onerror=alert(1)><!--"


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    database = tmp_path_factory.mktemp("models") / "avalon.db"
    with (
        MockModel(script=lambda body: 500) as mock,
        Server(database, "--models", "qwen3:8b", "--model-url", mock.url) as running,
    ):
        yield running


def test_a_host_seats_a_model_the_table_is_told_and_the_review_owns_up(server, phone):
    party = server.party(("Ana", "Bo", "Cy", "Dev"))
    host, guest = phone().become(party[0]), phone("ko-KR", size=(360, 640)).become(party[1])
    kind = host.t("bot.kind.model", model="qwen3:8b")
    host.page.get_by_label(host.t("lobby.bot_kind")).select_option(label=kind)
    host.tap("lobby.add_bot")
    expect(guest.page.get_by_text(guest.t("bot.told", models="qwen3:8b"))).to_be_visible()
    guest.page.close()

    host.open("/")
    _, moves = played_out(party.start())
    host.open(f"/review/{party[0].room['review']}")
    said = host.t("review.fallback.expert", name="Gawain", count=moves)
    expect(host.page.locator(".fallbacks")).to_contain_text(f"{said} The call failed.")


def test_a_report_needs_no_other_file_and_opens_its_games(browser, tmp_path):
    def tricky(view, rng):
        return BOTS["logic"](view, rng)

    tricky.__name__, tricky.speak = TRICK, lambda view, rng: TRICK
    tricky.believe = lambda view, rng: ([0.4] * 5, [0.2] * 5)
    report, t = tmp_path / "report.html", Translator("ja")
    how = {"games": 5, "seed": 1, "discussion": 1, "probes": True, "language": "ja"}
    tournament([tricky, "logic"], **how, report=report, report_games=2)

    page, loaded, errors = browser.new_page(viewport={"width": 360, "height": 640}), [], []
    page.on("request", lambda request: loaded.append(request.url))
    page.on("pageerror", errors.append)
    page.goto(report.as_uri())
    expect(page.get_by_role("img", name=t("tournament.rating"))).to_contain_text(TRICK)
    assert page.evaluate("document.documentElement.scrollWidth") == 360
    page.get_by_role("link", name=t("tournament.game", number=2)).click()
    expect(page.locator(".transcript")).to_contain_text(TRICK)
    expect(page.locator("#standings")).to_be_hidden()
    page.go_back()
    expect(page.locator(".review")).to_have_count(0)
    assert (loaded, errors, page.locator("img").count()) == ([report.as_uri()], [], 0)
    page.close()
