"""Where something cannot go on, the screen says why, and offers the way forward."""

import json

import pytest
from playwright.sync_api import expect

from tests.games import sample_record


def fail_once(device, address):
    device.page.route(address, lambda route: route.abort(), times=1)


def test_play_again_says_why_the_deck_no_longer_fits(phone, server):
    party = server.party(list("ABCDEFG"))
    party[0].send("configure", roles=["merlin", "assassin", "morgana", "mordred"])
    party.start().play_until("over")
    party[6].send("leave")
    device = phone("ko").become(party[0])
    problem = party[0].room["deck"]["problem"]
    expect(device.button("ending.again")).to_be_disabled()
    reason = device.page.get_by_text(device.t(f"error.{problem['error']}", **problem["details"]))
    expect(reason).to_be_in_viewport()
    device.tap("ending.change")
    expect(reason).to_be_in_viewport()


def test_a_pause_in_a_phase_with_no_limit_shows_no_time(phone, server):
    party = server.party()
    party[0].send("configure", timers={"propose": 600})
    party.start()[0].send("pause")
    device = phone().become(party[0])
    expect(device.page.get_by_role("timer")).to_contain_text(":")
    party.step()
    expect(device.page.get_by_role("timer")).to_have_text(device.t("status.paused"))


def test_the_coach_can_be_asked_again(phone, server):
    party = server.party()
    party[0].send("configure", coach=True)
    device = phone().become(party.start()[0])
    fail_once(device, "**/coach")
    device.tap("coach.title")
    device.sees("error.offline")
    device.tap("request.retry")
    expect(device.page.locator(".chances")).to_have_count(4)


def test_a_reviews_reader_can_try_again_and_is_called_to_the_next_game(phone, server):
    party = server.party().start()
    party.play_until("over")
    device = phone(size=(360, 640)).become(party[1])
    fail_once(device, "**/api/reviews/*")
    device.row("review.title").click()
    device.tap("request.retry")
    device.sees("review.suspicion")
    notice = device.page.get_by_text(device.t("review.game_begun"))
    expect(notice).to_have_count(0)

    device.button("review.download").scroll_into_view_if_needed()
    party.start()
    expect(notice).to_be_in_viewport()
    device.row("review.to_game").click()
    device.wait_for_phase("propose")


def test_the_same_file_can_be_picked_again(phone, tmp_path):
    file = tmp_path / "game.json"
    file.write_text(json.dumps(sample_record()))
    device = phone().open("/review")
    fail_once(device, "**/api/reviews?*")
    picker = device.page.locator("input[type=file]")
    picker.set_input_files(file)
    device.sees("error.offline")
    # A browser reports a pick only if it differs from what the input holds.
    expect(picker).to_have_value("")
    picker.set_input_files(file)
    device.sees("review.suspicion")


@pytest.mark.parametrize("size", [20, 3_000_000])
def test_a_photo_of_any_size_is_refused_as_not_being_games(phone, size):
    device = phone("ko").open("/review")
    photo = b"\xff\xd8\xff\xe0\x00\x10JFIF" + b"\x9c" * size
    file = {"name": "photo.jpg", "mimeType": "image/jpeg", "buffer": photo}
    device.page.locator("input[type=file]").set_input_files(file)
    expect(device.page.get_by_role("alert")).to_have_text(device.t("review.refused.file"))
    expect(device.page.get_by_label(device.t("review.pick_game"))).to_have_count(0)
