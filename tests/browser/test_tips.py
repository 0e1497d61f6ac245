from scripts.screenshots import CROWD
from tests.browser.test_finish import assert_own_seat_is_clear, assert_seats_are_apart
from tests.browser.test_stray_taps import stop_time


def test_tips_and_the_fifth_warning_cover_no_seat_at_a_table_of_ten(phone, server):
    party = server.party(CROWD)
    party[0].send("configure", guided=True, coach=True, timers={"propose": 600, "vote": 600})
    party.start(options={"targeting": True})
    device = phone("ja", size=(360, 640), reduced_motion="reduce")

    def check(phase, words):
        device.wait_for_phase(phase)
        device.sees(words)
        assert_own_seat_is_clear(device)
        assert_seats_are_apart(device)

    device.become(party[party[0].game["leader"]]).read_role()
    check("propose", "tip.propose")
    party.step()
    check("vote", "tip.vote")
    device.play(device.member.game)
    check("vote", "action.voted")
    for _ in range(4):
        party.step(lambda _: {"approve": False})
        party.step()
    device.become(party[0])
    check("vote", "action.last_chance")


def test_a_short_tap_on_the_role_button_leaves_the_tip_to_hold_it(phone, server):
    party = server.party()
    party[0].send("configure", guided=True)
    device = phone().become(party.start()[0])
    stop_time(device)
    device.button("card.hold").tap()
    device.page.clock.run_for(1000)
    device.sees("card.keep_holding")
    device.sees("tip.role")
    device.page.clock.resume()
    device.read_role()
    device.sees("tip.propose")
