import json

from playwright.sync_api import expect

from avalon.text.narrator import script

# Headless Chromium has no voices, so one is lent to it. The test ends each utterance.
ONE_VOICE = """
    window.spoken = [];
    window.SpeechSynthesisUtterance = class { constructor(text) { this.text = text; } };
    speechSynthesis.getVoices = () => [{lang: "ko_KR", localService: true}];
    speechSynthesis.speak = (utterance) => utterance.text && spoken.push(utterance);
"""


def test_the_night_is_spoken_with_pauses_and_can_be_paused_and_repeated(phone):
    device = phone("ko")
    page = device.page
    device.context.add_init_script(ONE_VOICE)
    page.clock.install()
    device.open("/narrator")
    for role in ("percival", "morgana"):
        device.tap(f"role.{role}")
    page.get_by_label(device.t("narrator.pause_length")).select_option(label="8초")
    calls = [device.t(key) for key in script(["merlin", "assassin", "percival", "morgana"])]
    page.clock.pause_at(page.evaluate("Date.now() / 1000 + 1"))

    def spoken_after(milliseconds):
        page.clock.run_for(milliseconds)
        page.clock.run_for(100)
        return page.evaluate("spoken.map(utterance => utterance.text)")

    def finish_call():
        page.evaluate("spoken.at(-1).onend()")

    device.tap("narrator.begin")
    assert spoken_after(0) == calls[:1]
    finish_call()
    assert spoken_after(7000) == calls[:1]
    assert spoken_after(1000) == calls[:2]
    expect(page.locator(".caption")).to_have_text(calls[1])

    device.tap("timers.pause")
    assert spoken_after(60_000) == calls[:2]
    device.tap("narrator.repeat")
    assert spoken_after(0) == [*calls[:2], calls[1]]
    for _ in calls[1:]:
        finish_call()
        spoken = spoken_after(8000)
    assert spoken[3:] == calls[2:]
    device.tap("pass.done")


def test_with_no_voice_for_the_language_it_says_so_and_shows_the_script(phone):
    device = phone("ja")
    device.context.add_init_script(ONE_VOICE)
    device.open("/narrator").sees("narrator.no_voice")
    device.tap("role.oberon")
    device.page.get_by_text(device.t("add_ons.roles")).click()
    device.tap("role.evil_lancelot")
    device.sees("error.lancelot_alone")
    expect(device.button("narrator.begin")).to_be_disabled()
    device.tap("role.good_lancelot")
    deck = ["merlin", "assassin", "oberon", "good_lancelot", "evil_lancelot"]
    for variant in (1, 3):
        device.tap(f"variant.{variant}")
        calls = [device.t(key) for key in script(deck, variant)]
        expect(device.page.locator(".script li")).to_have_text(calls)
    device.tap("narrator.begin")
    device.tap("app.next")
    expect(device.page.locator(".caption")).to_have_text(calls[1])
    assert device.page.evaluate("spoken") == []


def test_a_line_that_fails_is_tried_again_and_the_voice_is_not_given_up(phone):
    device = phone("ko")
    page = device.page
    device.context.add_init_script(ONE_VOICE)
    device.open("/narrator").tap("narrator.begin")
    calls = [device.t(key) for key in script(["merlin", "assassin"])]
    for attempt in (1, 2, 3):
        page.wait_for_function("count => spoken.length === count", arg=attempt)
        page.evaluate("spoken.at(-1).onerror({error: 'audio-busy'})")
    device.sees("speech.failed")
    expect(page.get_by_text(device.t("narrator.no_voice"))).to_have_count(0)

    device.tap("app.next")
    page.wait_for_function("() => spoken.length === 4")
    assert page.evaluate("spoken.map(({ text }) => text)") == [*[calls[0]] * 3, calls[1]]
    expect(page.get_by_role("alert")).to_have_count(0)


def test_a_voice_can_be_picked_and_heard_and_one_that_is_not_installed_gives_way(phone):
    device = phone("ko")
    page = device.page
    voices = [{"name": name, "voiceURI": name, "lang": "ko_KR"} for name in ("One", "Two")]
    voices = [voice | {"localService": True} for voice in voices]
    listing = f"speechSynthesis.getVoices = () => {json.dumps(voices)};"
    device.context.add_init_script(ONE_VOICE + listing)
    device.open("/narrator")
    page.get_by_label(device.t("voice.label"), exact=True).select_option(label="Two")
    heard = "spoken.map(({ text, voice, lang }) => [text, voice.name, lang])"
    assert page.evaluate(heard) == [[device.t("voice.sample"), "Two", "ko-KR"]]

    page.reload()
    device.tap("narrator.begin")
    page.wait_for_function("() => spoken.at(-1)?.voice.name === 'Two'")
    page.evaluate("spoken.at(-1).onerror({error: 'language-unavailable'})")
    page.wait_for_function("() => spoken.at(-1).voice.name === 'One'")
    assert page.evaluate("spoken.at(-1).text === spoken[0].text")
