"""A room or a game whose stored data is damaged is no dead end."""

import sqlite3
from contextlib import closing

import pytest
from playwright.sync_api import expect

from tests.browser.layout import faults_in_every_script
from tests.faults.test_damage import GARBLED_ENTRY, in_second_game


@pytest.fixture
def server(own_server):
    return own_server


def damage(member, statement):
    member.server.kill()
    with closing(sqlite3.connect(member.server.database)) as database, database:
        database.execute(statement, {"1": member.code})
    member.server.start()


def test_a_player_saves_the_record_and_the_host_repairs_the_room(phone, server):
    party = in_second_game(server)
    host, guest = phone().become(party[0]), phone("ko").become(party[1])
    damage(party[0], GARBLED_ENTRY)

    guest.sees("damaged.ask")
    expect(guest.button("damaged.repair")).to_have_count(0)
    with guest.page.expect_download() as download:
        guest.tap("history.csv")
    assert "さくら" in download.value.path().read_text(encoding="utf-8")
    stranger = phone().open(f"/r/{party[0].code}")
    stranger.sees("damaged.ask")
    expect(stranger.button("history.csv")).to_have_count(0)

    host.sees("damaged.repair")
    assert faults_in_every_script(host.page) == []
    host.tap("damaged.repair")
    host.sees("damaged.repair.about")
    host.tap("damaged.repair")
    for device in (host, guest):
        expect(device.page.locator(".lobby")).to_be_visible()
    stranger.tap("request.retry")
    stranger.sees("join.sit")


def test_the_owner_deletes_a_damaged_room(phone, server):
    party = in_second_game(server)
    damage(party[0], GARBLED_ENTRY)
    owner = phone()
    owner.keep_tokens(party[0]).open(f"/r/{party[0].code}").tap("menu.delete")
    owner.sees("menu.delete.about")
    owner.tap("menu.delete")
    owner.sees("error.room_deleted")


def test_the_record_says_that_a_damaged_game_is_left_out(phone, server):
    party = in_second_game(server)
    party.play_until("over")
    damage(party[0], "UPDATE games SET facts = x'ff' WHERE room = $1 AND number = 1")
    device = phone().become(party[0])
    device.tap("menu.history")
    device.sees("record.damaged", count=1)
