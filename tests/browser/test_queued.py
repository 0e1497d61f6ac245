"""On a slow or broken connection every tap counts, and the screen says what is still queued."""

import re

from playwright.sync_api import expect

from harness.servers import eventually


class Wire:
    """A device's sockets, whose frames can be held up on the way out or lost on the way back."""

    def __init__(self, device):
        self.held = None
        self.loses_answers = False
        self.sockets = 0
        device.page.route_web_socket(re.compile("/socket$"), self._connect)

    def _connect(self, page_end):
        server_end = page_end.connect_to_server()
        self.sockets += 1
        self.loses_answers = False

        def outward(frame):
            if self.held is None:
                server_end.send(frame)
            else:
                self.held.append((server_end, frame))

        page_end.on_message(outward)
        server_end.on_message(lambda frame: self.loses_answers or page_end.send(frame))

    def hold(self):
        self.held = []

    def release(self):
        held, self.held = self.held, None
        for server_end, frame in held:
            server_end.send(frame)


def switch(device, key):
    return device.page.get_by_role("switch", name=re.compile("^" + device.t(key)))


def wait_for_answers(device):
    expect(device.page.locator("[aria-busy=true], .queued")).to_have_count(0)


def vote(device, key):
    device.tap(key)
    device.tap("action.vote")


def test_settings_that_are_changed_before_any_answer_all_count(phone, server):
    host = server.party()[0]
    device = phone()
    wire = Wire(device)
    device.become(host)
    device.page.get_by_text(device.t("deck.more")).click()

    wire.hold()
    for role in ("percival", "oberon", "morgana", "oberon"):
        device.tap(f"role.{role}")
    for option in ("lady", "targeting"):
        switch(device, f"option.{option}").click()
    for phase in ("propose", "vote"):
        device.page.get_by_label(device.t(f"timers.{phase}"), exact=True).select_option("10 min")
    expect(switch(device, "option.lady")).to_be_checked()
    expect(switch(device, "option.lady")).to_have_attribute("aria-busy", "true")
    wire.release()
    wait_for_answers(device)

    eventually(lambda: host.room["settings"]["timers"]["vote"])
    settings = host.room["settings"]
    assert set(settings["roles"]) == {"merlin", "assassin", "percival", "morgana"}
    assert (settings["options"]["lady"], settings["options"]["targeting"]) == (True, True)
    assert (settings["timers"]["propose"], settings["timers"]["vote"]) == (600, 600)


def test_a_role_tapped_straight_after_recommended_is_added_to_that_deck(phone, server):
    host = server.party(list("ABCDEFG"))[0]
    host.send("configure", roles="recommended")
    recommended = set(host.room["deck"]["roles"])
    host.send("configure", roles=[])
    device = phone()
    wire = Wire(device)
    device.become(host)
    wire.hold()
    device.tap("deck.recommended")
    device.tap("role.oberon")
    wire.release()
    wait_for_answers(device)
    assert set(host.room["deck"]["roles"]) == recommended ^ {"oberon"}


def test_the_last_vote_confirmed_offline_is_the_one_that_counts(phone, server):
    party = server.party().start()
    party.step()
    device = phone().become(party[0])
    device.context.set_offline(True)
    device.sees("room.reconnecting")
    for key in ("term.approve", "term.reject"):
        vote(device, key)
        expect(device.page.locator(".queued")).to_have_text(
            f"{device.t('action.queued')} {device.t(key)}"
        )
    # Whichever vote now arrives first is the last one in.
    party.step(skip={0})
    device.context.set_offline(False)
    device.wait_for_phase("quest")
    assert party[0].game["history"][-1]["approvals"] == [1, 2, 3, 4]
    expect(device.page.locator(".toast.error")).to_have_count(0)


def test_a_stored_vote_is_seen_and_changed_even_if_the_answer_is_lost(phone, server):
    party = server.party().start()
    party.step()
    device = phone()
    wire = Wire(device)
    device.become(party[0])
    vote(device, "term.approve")
    device.tap("action.change_vote")
    device.sees("action.stored", move="Approve")
    vote(device, "term.reject")
    device.sees("action.voted")
    assert party[0].game["answer"]["approve"] is False

    device.tap("action.change_vote")
    wire.loses_answers = True
    vote(device, "term.approve")
    expect(device.button("action.sending")).to_be_visible()
    device.sees("action.voted")
    assert wire.sockets == 2
    assert party[0].game["answer"]["approve"] is True


def test_a_change_that_comes_after_the_last_vote_says_so(phone, server):
    party = server.party().start()
    party.step()
    party.step(skip={1})
    device = phone(reduced_motion="reduce")
    wire = Wire(device)
    device.become(party[0]).tap("action.change_vote")
    wire.hold()
    vote(device, "term.reject")
    party.step()
    wire.release()
    expect(device.page.locator(".toast.error")).to_have_text(device.t("error.too_late"))


def test_other_moves_are_shown_as_queued_but_a_quest_card_stays_face_down(phone, server):
    party = server.party().start()
    leader = party[0].game["leader"]
    team = sorted([leader, (leader + 1) % 5])
    names = ", ".join(party[0].room["match"]["seats"][seat]["name"] for seat in team)
    device = phone(reduced_motion="reduce").become(party[leader])

    def play_offline(move, words):
        device.context.set_offline(True)
        device.play(party[leader].game, lambda _: move)
        expect(device.page.locator(".actions")).to_contain_text(device.t("action.queued"))
        expect(device.page.locator(".queued b")).to_have_text(words)
        expect(device.page.locator(".actions button")).to_have_count(0)
        device.context.set_offline(False)
        wait_for_answers(device)

    play_offline({"team": team}, [device.t("action.team", names=names)])
    party.step()
    device.wait_for_phase("quest")
    play_offline({"success": False}, [])
    device.sees("action.played")
