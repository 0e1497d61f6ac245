import pytest
from msgspec.structs import replace

from avalon import AvalonError
from avalon.rooms.commands.moves import TimeOut
from avalon.rooms.room import SERVER
from avalon.rooms.schedule import schedule
from tests.rooms.evening import Evening

EVERY_PHASE = dict.fromkeys(["propose", "vote", "quest", "examine", "assassinate"], 30)


def timed(seed=0):
    evening = Evening(seed=seed).send(1, "configure", timers=EVERY_PHASE)
    return evening.start(options={"lady": True})


def run_out(evening):
    evening.now = evening.room.match.deadline
    evening.run(SERVER, TimeOut(evening.game()["turn"], id="x"))


def test_there_is_no_deadline_unless_the_host_sets_one():
    assert schedule(Evening().start().room, 1) == []


def test_time_does_not_run_out_early_or_while_paused():
    evening = timed()
    evening.now += 10_000
    with pytest.raises(AvalonError):
        evening.run(SERVER, TimeOut(1, id="x"))
    evening.send(2, "pause")
    assert (evening.room.match.time_left, schedule(evening.room, 1)) == (20_000, [])
    evening.now += 500_000
    evening.send(3, "pause", paused=False)
    assert evening.room.match.deadline == evening.now + 20_000


def test_a_pause_lasts_into_the_next_turn():
    evening = timed().send(2, "pause")
    evening.step()
    assert (evening.room.match.deadline, evening.room.match.time_left) == (None, 30_000)


def test_time_outs_play_the_same_game_whatever_the_roles():
    histories = {}
    for seed in range(30):
        evening = timed(seed)
        evening.rng.seed(0)
        leader = evening.game()["leader"]
        while evening.game()["phase"] != "assassinate":
            run_out(evening)
        history = evening.game()["history"][:-1]
        assert histories.setdefault(leader, history) == history
        assert evening.game()["quests"].count("success") == 3
        run_out(evening)
        assert evening.game()["winner"]


def test_a_time_out_keeps_the_leaders_draft_and_the_votes_already_cast():
    evening = timed()
    leader = evening.game()["leader"]
    picked = (leader + 3) % 5
    evening.send(leader + 1, "pick", prompt=1, team=[picked])
    run_out(evening)
    assert evening.game()["team"] == sorted([leader, picked])
    evening.send(1, "vote", prompt=2, approve=False)
    run_out(evening)
    assert evening.game()["history"][-1]["approvals"] == [1, 2, 3, 4]


def test_a_bots_delay_does_not_depend_on_its_role():
    delays = {}
    for seed in range(30):
        evening = Evening(seed=seed).start()
        leader = evening.game()["leader"]
        while (game := evening.game())["phase"] != "assassinate":
            seats = tuple(replace(seat, bot="logic") for seat in evening.room.match.seats)
            pending = schedule(
                replace(evening.room, match=replace(evening.room.match, seats=seats)), 1
            )
            assert pending == delays.setdefault((leader, game["turn"]), pending) != []
            evening.step()
