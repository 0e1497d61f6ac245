"""Talk on the table: read beside the board, said from a seat, cited, corrected and reviewed."""

import pytest
from playwright.sync_api import expect

from harness.servers import answer, eventually, peaceful
from harness.stacked import stacked_server
from tests.browser.layout import layout_faults
from tests.people.steps import play_out, sabotage

SMALL_PHONE, LAPTOP = (360, 640), (1280, 720)
# Headless Chromium has no voices, so one is lent to it. The test ends each utterance.
A_KOREAN_VOICE = """
    window.spoken = [];
    window.SpeechSynthesisUtterance = class { constructor(text) { this.text = text; } };
    speechSynthesis.getVoices = () => [{lang: "ko_KR", localService: true}];
    speechSynthesis.speak = (utterance) => utterance.text && spoken.push(utterance);
    Object.defineProperty(speechSynthesis, "speaking", {get: () => spoken.length > 0});
"""


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with stacked_server(tmp_path_factory.mktemp("stacked") / "avalon.db") as running:
        yield running


@pytest.fixture
def voting(server):
    """A table that is voting on quest 2. Quest 1 has failed, with Ana and Dev on it."""
    party = server.party().start()
    party.step(lambda game: {"team": [0, 3]})
    party.step()
    party.step(lambda game: {"success": game["side"] == "good"})
    party.step()
    return party


def last_talk(member):
    return member.game["history"][-1]


def last_line(device):
    return device.page.get_by_role("log").locator(".chat-line").last


def with_bots(server):
    """Ana sits last, so that a bot leads."""
    host = server.host("Ana")
    for _ in range(4):
        host.send("add_bot")
    host.send("arrange", seating=host.room["seating"][::-1])
    return host


@pytest.mark.parametrize("size", [SMALL_PHONE, LAPTOP])
def test_talk_hides_neither_the_board_nor_the_vote(phone, voting, size):
    device = phone(size=size).become(voting[0])
    page = device.page
    if size == SMALL_PHONE:
        device.row("chat.title").click()
    for number in range(12):
        voting[1 + number % 4].send("chat", text=f"Line {number}. " + "Blah. " * 8)
    voting[2].send("say", phrase="against_team")

    expect(last_line(device)).to_contain_text(device.t("phrase.against_team"))
    expect(page.locator('.bubble[data-speaker="2"]')).to_have_text(device.t("phrase.against_team"))
    expect(page.locator('.bubble[data-speaker="2"]')).to_be_visible()
    assert device.t("chat.said.against_team") in device.seat(2).get_attribute("aria-label")
    in_sight = [last_line(device), device.button("action.vote"), page.get_by_role("textbox")]
    for part in [*in_sight, page.locator(".seals"), *page.locator(".seat").all()]:
        expect(part).to_be_in_viewport(ratio=0.95)
    assert layout_faults(page) == []
    expect(page.locator("dialog, .toast")).to_have_count(0)


def test_a_reader_who_has_scrolled_back_is_left_there(phone, voting):
    for number in range(20):
        voting[1].send("chat", text=f"Line {number}.")
    device = phone(size=SMALL_PHONE).become(voting[0])
    log = device.page.get_by_role("log")
    expect(last_line(device)).to_be_in_viewport()
    log.hover()
    device.page.mouse.wheel(0, -5000)
    expect(log.get_by_text("Line 0.")).to_be_in_viewport()
    voting[1].send("chat", text="One more.")
    expect(last_line(device)).to_contain_text("One more.")
    expect(log.get_by_text("Line 0.")).to_be_in_viewport()


def test_two_taps_speak_of_a_player_or_of_the_team(phone, voting):
    device = phone(size=SMALL_PHONE).become(voting[1])
    for phrase, seats in [("suspect", [3]), ("against_team", [])]:
        device.seat(3).click()
        device.tap(f"phrase.{phrase}", names="Dev")
        expect(device.page.get_by_role("dialog")).to_have_count(0)
        assert (last_talk(voting[0])["phrase"], last_talk(voting[0])["seats"]) == (phrase, seats)


def test_a_reason_is_offered_only_if_true_and_a_tap_on_it_shows_the_quest(phone, voting):
    speaker, reader = phone().become(voting[1]), phone("ko").become(voting[4])
    speaker.seat(3).click()
    speaker.unfold("chat.reason.add")
    speaker.tap("reason.on_failed_quest", name="Dev", quest=1)
    speaker.tap("phrase.suspect", names="Dev")
    expect(last_line(reader)).to_contain_text(reader.t("phrase.suspect", names="Dev"))
    assert last_talk(voting[0])["reason"] == {"kind": "on_failed_quest", "seat": 3, "quest": 1}

    last_line(reader).locator(".reason").click()
    sheet = reader.page.get_by_role("dialog")
    expect(sheet).to_contain_text(reader.t("story.quest_ended.fail", quest=1, count=1))
    expect(sheet.locator(".cited-row th")).to_have_text("Dev")
    expect(sheet.locator("thead .cited-column")).to_have_text("1")
    reader.tap("chat.reply", name="민수")
    reader.tap("phrase.agree", names="민수")
    expect(last_line(speaker)).to_contain_text(speaker.t("phrase.agree", names="민수"))

    speaker.seat(2).click()
    speaker.unfold("chat.reason.add")
    speaker.sees("reason.hunch")
    expect(speaker.button("reason.on_failed_quest", name="さくら", quest=1)).to_have_count(0)


def test_a_typed_line_shows_how_it_was_heard_and_its_speaker_corrects_it(phone, voting):
    speaker, reader = phone().become(voting[1]), phone("ja").become(voting[2])

    def both_read(phrase):
        for device in (speaker, reader):
            heard = device.t("chat.heard", phrases=device.t(f"phrase.{phrase}", names="Dev"))
            expect(last_line(device).locator(".heard")).to_have_text(heard)

    speaker.row("chat.title").click()
    speaker.type("chat.message", "<b>purple</b> teapots")
    speaker.tap("chat.send")
    expect(last_line(reader).locator(".typed")).to_have_text("<b>purple</b> teapots")
    last_line(speaker).click()
    speaker.tap("chat.opening.suspect")
    speaker.page.locator(".phrases").get_by_role("button", name="Dev", exact=True).click()
    speaker.tap("phrase.suspect", names="Dev")
    both_read("suspect")

    trust = speaker.t("phrase.trust", names="Dev")
    last_line(speaker).click()
    speaker.tap("chat.correct.instead", phrase=trust)
    both_read("trust")

    last_line(reader).click()
    expect(reader.page.get_by_role("dialog", name="민수")).to_be_visible()
    last_line(speaker).click()
    speaker.tap("chat.correct.remove", phrase=trust)
    expect(last_line(reader).locator(".heard")).to_have_count(0)
    assert last_talk(voting[0])["heard"] == []


def test_a_suggested_team_is_shown_and_answered_with_one_tap(phone, server):
    party = server.party(["Ana", "Ben", "Cy", "Dev"])
    party[0].send("add_bot")
    party.start()
    leader, other = phone().become(party[0]), phone().become(party[1])
    for seat in (2, 0):
        leader.seat(seat).click()
    leader.tap("chat.suggest")
    other.sees("chat.suggested", name="Ana", names="Ana, Cy")
    other.tap("chat.fine")
    expect(other.button("chat.fine")).to_have_attribute("aria-pressed", "true")
    expect(leader.seat(1).locator(".badge.speech")).to_be_visible()
    assert leader.t("chat.said.for_team") in leader.seat(1).get_attribute("aria-label")


def test_the_host_turns_bots_talk_off_and_on_and_they_have_a_word_afterwards(phone, server):
    host = with_bots(server)
    device = phone(reduced_motion="reduce").become(host)
    device.page.get_by_label(device.t("chat.bots")).select_option(label=device.t("chat.bots.off"))
    device.tap("lobby.start")
    device.wait_for_phase("vote")
    device.sees("status.vote.mine", name=host.room["match"]["seats"][0]["name"])
    expect(device.page.get_by_role("log")).to_have_count(0)

    device.tap("menu.title")
    device.page.get_by_label(device.t("chat.bots")).select_option(label=device.t("chat.bots.full"))
    device.tap("app.close")
    expect(last_line(device)).to_be_visible()

    while not (game := host.game)["winner"]:
        if game["prompt"]:
            answer(host, game, peaceful)
        device.page.wait_for_timeout(50)
    device.skip_reveals()
    expect(device.page.locator(".afterwords .chat-line").first).to_be_visible()


def test_the_talk_of_the_last_game_is_not_beside_the_next(phone, voting):
    voting[1].send("say", phrase="suspect", seats=[3])
    play_out(voting, sabotage)
    voting.start()
    voting[2].send("say", phrase="unsure")
    device = phone().become(voting[0])
    expect(device.page.locator(".chat-line")).to_have_text([f"さくら {device.t('phrase.unsure')}"])


def test_a_television_reads_aloud_and_drops_what_it_has_fallen_behind_on(phone, voting):
    screen = phone("ko", size=LAPTOP)
    screen.context.add_init_script(A_KOREAN_VOICE)
    page = screen.open(f"/tv/{voting[0].code}").page
    voting[0].send("say", phrase="unsure")
    screen.sees("phrase.unsure")
    page.get_by_role("switch", name=screen.t("chat.read_aloud")).click()

    phrases = ["for_team", "last_chance", "i_am_good", "against_team"]
    for phrase in phrases:
        voting[3].send("say", phrase=phrase)
    voting[4].send("chat", text="purple teapots")
    expect(last_line(screen)).to_contain_text("purple teapots")
    for _ in phrases:
        page.evaluate("spoken.at(-1).onend()")
    said = [screen.t(f"phrase.{phrase}") for phrase in phrases if phrase != "last_chance"]
    expected = [screen.t("story.said", name="Dev", words=words) for words in said]
    assert page.evaluate("spoken.map(each => each.text)") == expected


def test_the_review_has_the_talk_in_place_and_no_typed_words(phone, voting):
    voting[3].send("say", phrase="claim", role="merlin")
    voting[0].send("say", phrase="claim", role="merlin")
    voting[1].send("chat", text="purple teapots")
    at = len(voting[0].game["history"]) - 1
    voting[1].send("correct", at=at, heard=[{"phrase": "suspect", "seats": [3]}])
    play_out(voting, sabotage)
    device = phone().open(f"/review/{eventually(lambda: voting[0].room['review'])}")

    talk = device.page.locator(".transcript .chat-line:not(.event)")
    expect(talk.locator(".speaker")).to_have_text(["Dev", "Ana", "민수"])
    expect(talk.filter(has_text=device.t("review.talk.untrue"))).to_contain_text(["Dev"])
    expect(talk.last).to_contain_text(device.t("phrase.suspect", names="Dev"))
    assert "teapots" not in device.page.content()
    talk.first.click()
    expect(device.page.locator(".stepper p")).to_contain_text(device.t("claim.merlin"))
    device.page.get_by_label(device.t("review.viewer")).select_option(label="Eli")
    expect(device.page.locator(".tag.untrue")).to_have_count(0)
