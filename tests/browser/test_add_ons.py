"""The add-ons, on a server with a stacked deck."""

import re
from collections import Counter

import pytest
from playwright.sync_api import expect

from avalon import Game, Move, Options, Role
from avalon.engine.piles import plot_pile
from avalon.records.codec import KINDS
from harness.servers import answer, eventually
from harness.stacked import EVERY_SWITCH, MASKS, eager, stacked_server
from scripts.screenshots import CROWD
from tests.browser.test_finish import assert_own_seat_is_clear, assert_seats_are_apart, inspect
from tests.browser.test_whole_games import GUESTS, moved_on

NAMES = ["Ana", *(name for _, name in GUESTS)]


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with stacked_server(tmp_path_factory.mktemp("stacked") / "avalon.db") as running:
        yield running


def assert_seat_shows(device, seat, key):
    expect(device.seat(seat)).to_have_accessible_name(re.compile(re.escape(device.t(key))))


def test_excalibur_lancelots_plot_cards_and_the_lady_together(phone, server):
    party = server.party(NAMES)
    locales = ["en-GB", *(locale for locale, _ in GUESTS)]
    phones = [
        phone(locale, size=(360, 640), reduced_motion="reduce").become(member)
        for locale, member in zip(locales, party, strict=True)
    ]
    host, holder, lancelot = phones[:3]

    host.row("add_ons.title").click()
    host.row("preset.sword").click()
    holder.sees("option.excalibur")
    for search, entry in (("LANCELOT good", "set.good_lancelot"), ("plot", "option.plot")):
        host.page.get_by_role("searchbox").fill(search)
        host.row(entry).click()
        expect(host.row(entry)).to_have_attribute("aria-pressed", "true")
    host.tap("pass.done")
    expect(host.button("lobby.start")).to_be_disabled()
    for role in ("percival", "morgana"):
        host.tap(f"role.{role}")
        expect(host.button(f"role.{role}")).to_have_attribute("aria-pressed", "false")
    switch = host.page.get_by_role("switch", name=re.compile("^" + host.t("option.lady")))
    switch.click()
    expect(switch).to_be_checked()
    host.tap("lobby.start")
    eventually(lambda: party[0].game)
    assert party.roles() == ["merlin", "servant", "good_lancelot", "assassin", "evil_lancelot"]

    def policy(game):
        moves = {"assassinate": {"target": 0}, "king_returns": {"choice": "pass"}}
        return moves.get(game["phase"]) or eager(game, flips=0)

    while not (board := party[0].game)["winner"]:
        if board["phase"] == "ambush":
            assert_seat_shows(host, 2, "plot.ambush")
            assert_seat_shows(host, 1, "effect.excalibur")
        if board["phase"] == "assassinate":
            card = lancelot.read_role()
            assert lancelot.t("story.side_changed.evil") in card
            assert lancelot.t("story.card_seen", quest=1, name="Ana", card="成功") in card
            assert phones[4].t("story.saw_good", name="Ana") in phones[4].read_role()
            expect(host.page.get_by_role("img", name="Round 3: Switch")).to_be_visible()
        for seat in board["waiting"]:
            phones[seat].play(party[seat].game, policy)
        eventually(lambda turn=board["turn"]: moved_on(party[0].game, turn))

    for device in phones:
        device.skip_reveals()
        device.sees("ending.evil.assassination")
    host.sees("ending.switched", evil="さくら", good="지은")
    lancelot.sees("ending.won")
    phones[4].sees("ending.lost")

    host.row("review.title").click()
    ambush = [event["type"] for event in board["history"]].index("plot_played") + 1
    host.page.get_by_role("slider").fill(str(ambush))
    host.sees("review.glimpse", name="さくら", what="Success")
    expect(host.page.locator(".review-seats .emblem").nth(2)).to_have_class("emblem good")
    host.page.get_by_role("slider").fill(str(len(board["history"])))
    expect(host.page.locator(".review-seats .emblem").nth(2)).to_have_class("emblem evil")


def test_every_other_prompt_is_answered_by_tapping(phone, server):
    party = server.party(CROWD).start(roles=MASKS, options=EVERY_SWITCH)
    device = phone("ko", size=(360, 640), reduced_motion="reduce")
    # The other tests here tap these.
    tapped = {"propose", "vote", "quest", "examine", "show_side", "trap"}
    tapped |= {"give_plot", "give_excalibur", "king_returns", "ambush"}
    while not (board := party[0].game)["winner"]:
        for seat in board["waiting"]:
            game = party[seat].game
            if game["phase"] in tapped:
                answer(party[seat], game, eager)
                continue
            tapped.add(game["phase"])
            device.become(party[seat])
            assert_own_seat_is_clear(device)
            if game["phase"] == "take_plot":
                inspect(device)
                assert_seats_are_apart(device)
            device.play(game, eager)
            eventually(lambda turn=game["turn"]: moved_on(party[0].game, turn))

    # test_shelf.py taps these.
    assert tapped | {"watch", "hide_result"} == set(KINDS[Move])
    device.skip_reveals()
    device.sees("ending.evil.lovers")
    device.sees("ending.won")
    expect(device.page.get_by_role("img", name=device.t("ending.target"))).to_have_count(2)
    expect(device.page.get_by_role("img", name=device.t("grid.cancelled"))).to_have_count(2)
    expect(device.page.locator(".grid tfoot tr").first.locator("td").first).to_have_text("10")


def test_on_one_phone_forced_choices_look_free_and_whoever_learns_is_handed_it(phone, server):
    deck = ["merlin", "servant", "cleric", "trickster", "lunatic"]
    party = server.party(NAMES).start(roles=deck, options={"trapper": True})
    device = phone(reduced_motion="reduce").become(party[0], party[2], party[4])

    def take(seat, asked=False):
        if asked:
            device.tap("pass.to", name=NAMES[seat])
        device.tap("pass.take", name=NAMES[seat])

    # Merlin taps Evil, and the Cleric is shown the truth.
    take(0, asked=True)
    device.play(party[0].game, lambda game: {"choice": "evil"})
    for seat in (0, 2, 4):
        take(seat, asked=seat == 0)
        assert ("Ana was shown to you as good" in device.read_role()) == (seat == 2)
        device.tap("pass.done")

    # The Lunatic taps Success, and the leader finds a Fail in the trap.
    party.step(lambda game: {"team": [1, 3, 4]})
    party.step()
    party.step(skip=[4])
    device.wait_for_phase("quest")
    take(4, asked=True)
    device.play(party[4].game)
    device.play(eventually(lambda: party[0].game["prompt"] and party[0].game), trapping(4))
    expect(device.page.locator(".reveal .flip")).to_have_count(2)
    take(0, asked=True)
    assert device.t("story.card_seen", quest=1, name=NAMES[4], card="Fail") in device.read_role()


def test_a_plot_cards_check_is_reported_at_a_tap_and_the_clerics_by_anyone(phone, server):
    party = server.party(CROWD).start(roles=MASKS, options={"plot": True})
    party.play_until("show_your_true_nature", eager)
    party.step(lambda game: {"target": 5})
    party.step(eager)
    device = phone(reduced_motion="reduce").become(party[5])
    device.tap("side.evil")
    expect(device.page.locator(".report")).to_have_count(0)

    device.row("chat.title").click()
    device.tap("chat.say")
    device.unfold("chat.more")
    device.tap("chat.opening.saw_good")
    expect(device.page.locator(".phrases .chip:enabled bdi")).to_have_text([CROWD[0], CROWD[2]])
    device.page.locator(".phrases").get_by_text(CROWD[0]).click()
    device.page.locator(".phrases .primary").click()
    eventually(lambda: party[0].game["history"][-1].get("phrase") == "saw_good")
    said = [(each["phrase"], each["seats"]) for each in party[0].game["history"][-2:]]
    assert said == [("saw_evil", [2]), ("saw_good", [0])]


def trapping(seat):
    return lambda game: {"target": seat}


def test_the_rules_agree_with_the_engine(phone, server):
    deck = ["merlin", "good_lancelot", "untrustworthy_servant", "tristan", "isolde", "servant"]
    deck += ["assassin", "evil_lancelot", "brute", "oberon"]
    party = server.party(CROWD)
    device = phone().become(party[0])
    device.tap("rules.title")
    rules = device.page.locator(".rules")

    def entries(part):
        read = "all => all.map(one => [one.closest('li').dataset.guide, one.textContent])"
        return dict(rules.locator(f"li[data-guide] {part}").evaluate_all(read))

    for variant in (1, 3):
        options = {"lancelot": variant, "plot": True, "trapper": True}
        party[0].send("configure", roles=deck, options=options)
        expect(rules.locator("[data-guide=variant] h3")).to_have_text(
            device.t(f"variant.{variant}")
        )
        game = Game(10, roles=deck, options=Options(**options))
        hints = entries(".hint:not(.source)")
        for seat, role in enumerate(game.roles):
            view = game.view(seat)
            seen = {game.roles[other] for other in view.sees.evil}
            seen |= {secret.role for secret in view.secrets if secret.type == "role_seen"}
            assert {each for each in Role if device.t(f"role.{each}.short") in hints[role]} == seen

    for card, copies in Counter(plot_pile(view.setup)).items():
        assert f"{copies} in the pile" in hints[card]
    sizes = rules.locator(".sizes tbody td").last.inner_text()
    assert tuple(map(int, re.findall(r"\d", sizes))) == view.team_sizes
    assert device.t("ruling.trapper") in entries(".ruling")["trapper"]
    expect(rules).to_contain_text(device.t("rules.add_ons"))
    expect(rules).not_to_contain_text(device.t("rules.excalibur"))
