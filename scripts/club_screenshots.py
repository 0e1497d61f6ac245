"""Remake docs/images/clubs.jpg, from a club of made-up games."""

import tempfile
from datetime import date, timedelta
from pathlib import Path

from playwright.sync_api import Browser, sync_playwright

from harness.clubs import ClubVisitor, made_up_sheet
from harness.phones import Phone, launch
from harness.servers import Server
from scripts.screenshots import compose

NAMES = [
    "Ana",
    "민수",
    "さくら",
    "Dev",
    "지우",
    "Eli",
    "ユウキ",
    "小雨",
    "Fay",
    "Gus",
    "Hana",
    "Ivo",
    "Jun",
    "Kofi",
    "Lena",
]
# Each page with its language, and something that shows once it is ready.
PAGES = [("tonight", "en", ".own"), ("ladder", "ko", ".rung"), ("enter", "ja", ".slots")]


def club_at_its_tables(server: Server) -> ClubVisitor:
    owner = ClubVisitor.founder(server, NAMES[0], "Thursday Avalon")
    owner.upload(made_up_sheet(NAMES, 120, date.today() - timedelta(weeks=20))).ok()
    for player in owner.ids.values():
        owner.send("check_in", player=player)
    owner.send("split", round=0, with_box=True)
    return owner


def photograph(browser: Browser, owner: ClubVisitor, folder: Path) -> None:
    for page, language, ready in PAGES:
        phone = Phone(browser, owner.server, language, size=(390, 740), device_scale_factor=2)
        phone.sign_in(owner.profile).open(f"/c/{owner.club}")
        # The first visit announces the table, and the second does not.
        phone.page.locator(".toast").wait_for()
        phone.open(f"/c/{owner.club}/{page}").page.locator(ready).first.wait_for()
        for name in phone.page.locator(".name-picker .button").all()[:3]:
            name.click()
        phone.page.screenshot(path=folder / f"{page}.png")


def main() -> None:
    with tempfile.TemporaryDirectory() as name, sync_playwright() as playwright:
        folder, browser = Path(name), launch(playwright)
        with Server(folder / "avalon.db") as server:
            photograph(browser, club_at_its_tables(server), folder)
        compose(browser, folder, "clubs", [page for page, _, _ in PAGES], 390)


if __name__ == "__main__":
    main()
