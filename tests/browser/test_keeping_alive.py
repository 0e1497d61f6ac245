import re

from playwright.sync_api import expect

from harness.servers import answer, eventually, peaceful


def test_a_phone_that_drops_off_in_any_phase_comes_back_without_a_tap(phone, server):
    party = server.party().start(options={"lady": True})
    device, witness = phone().become(party[0]), phone("ko").become(party[1])
    away = re.compile(witness.t("people.away"))
    phases = set()
    while (phase := party[0].game["phase"]) != "over":
        if phase in phases:
            party.step()
            continue
        phases.add(phase)
        device.context.set_offline(True)
        device.sees("room.reconnecting")
        party.step()
        device.wait_for_phase(phase)
        device.context.set_offline(False)
        expect(device.page.locator(".banner.offline")).to_have_count(0)
        if (phase := party[0].game["phase"]) != "over":
            device.wait_for_phase(phase)
            expect(witness.seat(0)).not_to_have_accessible_name(away)
    assert len(phases) == 5
    expect(device.page.locator(".ending")).to_be_attached()


def test_a_socket_that_dies_in_silence_is_noticed_and_its_vote_is_sent_again(phone, server):
    party = server.party().start()
    party.step()
    device = phone()
    wires = []

    def tap_wire(page_end):
        server_end = page_end.connect_to_server()
        wire = {"cut": False}
        wires.append(wire)
        page_end.on_message(lambda frame: wire["cut"] or server_end.send(frame))
        server_end.on_message(lambda frame: wire["cut"] or page_end.send(frame))

    device.page.route_web_socket(re.compile("/socket$"), tap_wire)
    device.become(party[0])
    wires[0]["cut"] = True
    party.step(skip={0})
    device.tap("term.reject")
    device.tap("action.vote")
    device.wait_for_phase("quest")
    assert len(wires) == 2
    assert party[0].game["history"][-1]["approvals"] == [1, 2, 3, 4]


def test_a_vote_cast_while_the_server_is_dead_counts_when_it_returns(phone, own_server):
    party = own_server.party().start()
    party.step()
    party.step(skip={0, 1})
    device = phone(server=own_server).become(party[0])
    own_server.kill()
    device.sees("room.reconnecting")
    device.tap("term.approve")
    device.tap("action.vote")
    own_server.start()
    device.sees("status.vote", names="민수")


def test_two_tabs_are_both_live_and_others_see_when_the_last_closes(phone, server):
    party = server.party().start()
    party.step()
    device, witness = phone().become(party[0]), phone().become(party[1])
    second = device.new_tab()
    second.goto(device.page.url)
    device.play(party[0].game)
    expect(second.get_by_text(device.t("action.voted"))).to_be_visible()
    device.page.close()
    second.close()
    expect(witness.seat(0)).to_have_accessible_name(re.compile("Away"))


def test_a_timer_counts_down_pauses_survives_a_restart_and_moves(phone, own_server):
    party = own_server.party()
    host = phone(server=own_server).become(party[0])
    host.menu("menu.timers")
    host.page.get_by_role("dialog").get_by_label("Team building").select_option(label="10 min")
    host.tap("app.close")
    host.tap("lobby.start")
    expect(host.page.get_by_role("timer")).to_have_text(re.compile(r"9:5\d"))
    host.tap("timers.pause")
    host.sees("notice.paused", name="Ana")
    left = party[0].room["match"]["time_left"]

    party[0].send("configure", timers={"vote": 1})
    party.step()
    own_server.kill()
    own_server.start()
    assert left > 500_000
    assert party[0].room["match"]["paused"]
    party[0].send("pause", paused=False)
    own_server.kill()
    own_server.start()
    host.wait_for_phase("quest")


def test_a_seat_moves_to_a_new_phone_by_a_private_link(phone, server):
    party = server.party().start()
    role = party.roles()[0]
    old, witness = phone().become(party[0]), phone("ja").become(party[1])
    old.menu("menu.move")
    link = old.page.locator(".private-link .address").inner_text()

    new = phone("ko").open(link.removeprefix(old.origin))
    new.tap("move.confirm")
    witness.sees("notice.seat_moved", name="Ana")
    assert new.t(f"role.{role}") in new.read_role()
    assert "#" not in new.page.url
    old.sees("error.not_a_member")


def test_a_bot_stands_in_and_then_a_latecomer_takes_the_seat(phone, server):
    party = server.party(["Ana", "Bo", "Cy"])
    party[0].send("add_bot")
    party[0].send("add_bot")
    role = party.start()[2].game["role"]
    # A leader's tap on a seat would pick it for the team.
    if (game := party[0].game)["leader"] == 0:
        answer(party[0], game, peaceful)
    ana, bo = phone().become(party[0]), phone("ko").become(party[1])
    late = phone("ja").join(party[0].code, "さくら")

    ana.seat(2).click()
    ana.tap("seat.bot")
    bo.sees("motion.bot", name="Ana", seat="Cy")
    bo.tap("motion.yes")
    late.sees("notice.bot_stands_in", name="Cy")

    late.seat(2).click()
    late.tap("seat.take", name="さくら")
    for player in (ana, bo):
        player.sees("motion.seat", name="さくら", seat="Cy")
        player.tap("motion.yes")
    bo.sees("notice.seat_taken", name="さくら", other="Cy")
    assert late.t(f"role.{role}") in late.read_role()


def test_the_table_votes_to_redeal(phone, server):
    party = server.party().start()
    party.step()
    asker, voter = phone().become(party[1]), phone("ko").become(party[2])
    asker.menu("menu.redeal")
    party[3].send("consent", motion=eventually(lambda: party[3].room["motion"])["id"], agree=True)
    voter.tap("motion.yes")
    asker.sees("notice.redealt")
    asker.wait_for_phase("propose")


def test_hosting_passes_on_and_the_new_host_locks_the_room_but_cannot_delete_it(phone, server):
    host = phone().create("Ana")
    heir = phone("ko").join(host.code, "민수")
    code = host.code
    host.menu("menu.leave")
    host.tap("menu.leave")
    heir.sees("notice.new_host", name="민수")

    heir.tap("menu.title")
    heir.page.get_by_role("switch", name=heir.t("menu.lock")).click()
    eventually(lambda: heir.member.room["locked"])
    expect(heir.row("menu.delete")).to_have_count(0)

    host.open(f"/r/{code}").tap("door.back_in", name="Ana")
    host.menu("menu.delete")
    host.tap("menu.delete")
    heir.sees("error.room_deleted")
    expect(heir.button("door.restore")).to_have_count(0)
    host.tap("door.restore")
    expect(host.page.locator(".lobby")).to_be_visible()


def test_each_role_gets_the_same_alert_on_its_turn(phone, server):
    party = server.party().start()
    team = [party.roles().index(role) for role in ("servant", "minion")]
    party.step(lambda _: {"team": team})
    devices = [phone() for _ in team]
    for device, seat in zip(devices, team, strict=True):
        device.context.add_init_script(RECORD_ALERTS)
        device.become(party[seat]).read_role()
    party.step()
    for device in devices:
        device.wait_for_phase("quest")
        expect(device.page).to_have_title("● Your turn")
    good, evil = (device.page.evaluate("alerts") for device in devices)
    assert good == evil
    assert {kind for kind, _ in good} == {"buzz", "tone"}


RECORD_ALERTS = """
    window.alerts = [];
    navigator.vibrate = (pattern) => alerts.push(["buzz", pattern]);
    const start = OscillatorNode.prototype.start;
    OscillatorNode.prototype.start = function (when) {
        alerts.push(["tone", this.frequency.value]);
        start.call(this, when);
    };
"""
