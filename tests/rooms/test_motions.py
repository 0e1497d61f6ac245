"""Members 1 to 5 sit at seats 0 to 4, and member 1 is the host."""

import pytest

from avalon import AvalonError
from avalon.rooms.commands.motions import CloseMotion
from avalon.rooms.room import SERVER
from tests.rooms.evening import Evening


@pytest.fixture
def evening():
    return Evening().start()


def test_more_than_half_can_redeal(evening):
    first = evening.room.play
    evening.send(2, "ask", motion="redeal").agree(3)
    assert evening.room.play is first
    evening.agree(4)
    assert evening.room.play.dealt.id != first.dealt.id
    assert (evening.game()["history"], evening.room.games_finished) == ([], 0)
    assert evening.notices == [("redealt", "")]


def test_a_move_for_the_old_deal_does_not_land_on_the_new(evening):
    old = evening.game()["turn"]
    evening.send(2, "ask", motion="redeal").agree(3, 4)
    leader = evening.game()["leader"] + 1
    assert evening.refusal(leader, "propose", prompt=old, team=[0, 1]) == "too_late"


def test_an_abandoned_game_shows_no_role(evening):
    evening.send(1, "ask", motion="abandon").agree(2, 3)
    assert evening.game() is None


def test_a_motion_falls_when_it_can_no_longer_pass(evening):
    evening.send(1, "ask", motion="redeal")
    assert evening.refusal(2, "ask", motion="abandon") == "motion_open"
    assert evening.refusal(1, "consent", motion=1, agree=True) == "already_moved"
    for member in (2, 3, 4):
        evening.send(member, "consent", motion=1, agree=False)
    assert (evening.room.motion, evening.notices) == (None, [("motion_failed", "")])


def test_a_latecomer_takes_an_empty_seat_by_consent(evening):
    late = evening.join("Late")
    role = evening.game(3)["role"]
    assert evening.refusal(late, "ask", motion="seat", seat=2) == "seat_in_use"
    evening.gone = {3}
    evening.send(late, "ask", motion="seat", seat=2).agree(1, 2)
    assert evening.game(late)["role"] is None
    evening.agree(4)
    assert (evening.game(late)["role"], evening.game(3)["role"]) == (role, None)
    assert evening.notices == [("seat_taken", "Late", "Cy")]
    assert evening.room.seating == (1, 2, late, 4, 5)


def test_the_host_cannot_get_at_a_seat_while_the_others_sleep(evening):
    second_self = evening.join("Not Ana", on_device_of=1)
    evening.gone = {2, 3, 4, 5}
    evening.send(second_self, "ask", motion="seat", seat=2).agree(1)
    assert evening.refusal(second_self, "consent", motion=evening.question.id, agree=True)
    for seat in (1, 2, 3, 4):
        evening.send(1, "ask", motion="bot", seat=seat)
    assert evening.game(second_self)["role"] is None
    assert evening.refusal(second_self, "ask", motion="seat", seat=3) == "too_few_to_vouch"


def test_a_seats_owner_can_refuse(evening):
    evening.gone = {3}
    evening.send(evening.join("Late"), "ask", motion="seat", seat=2)
    assert evening.send(3, "consent", motion=1, agree=False).room.motion is None


def test_whoever_has_held_a_seat_cannot_take_another(evening):
    evening.gone = {3, 4}
    evening.send(evening.join("Late"), "ask", motion="seat", seat=2).agree(1, 2)
    for member in (1, 3):
        assert evening.refusal(member, "ask", motion="seat", seat=3) == "held_a_seat"


def test_a_player_with_a_dead_phone_returns_on_a_friends(evening):
    evening.gone = {1}
    evening.send(2, "make_host", member=2).send(2, "make_host", member=1).send(1, "lock")
    with pytest.raises(AvalonError, match="locked"):
        evening.join("ana")
    evening.join("Ana", on_device_of=2, returning=True)
    evening.agree(2, 3, 4)
    assert (evening.game(1)["seat"], evening.room.host, evening.room.member(1).carrier) == (0, 1, 2)
    assert [member.name for member in evening.room.members].count("Ana") == 1
    assert evening.notices[-1] == ("seat_taken_on_device", "Ana", "Ana", "Bo")


def test_an_impostor_who_is_refused_is_shown_out(evening):
    evening.gone = {1}
    evening.join("Ana", returning=True)
    for member in (2, 3):
        evening.send(member, "consent", motion=1, agree=False)
    assert len(evening.room.members) == 5


@pytest.mark.parametrize(
    "end_the_question",
    [lambda evening: evening.play_until("over"), lambda evening: evening.send(5, "leave")],
    ids=["the game ends", "a voter leaves"],
)
def test_so_is_one_whose_question_lapses_in_a_locked_room(evening, end_the_question):
    evening.gone = {1}
    impostor = evening.send(1, "lock").join("Ana", returning=True)
    end_the_question(evening)
    assert impostor not in [keys.member for keys in evening.room.keys]


def test_one_who_is_given_the_seat_stays_though_a_second_name_is_like_theirs():
    evening = Evening(3)
    ali, _ = evening.join("Ali"), evening.join("All")
    evening.start().gone = {ali}
    evening.join("AlI", returning=True)
    token = evening.room.keys[-1].token
    evening.agree(1, 2, 3)
    assert evening.game(evening.room.keys_with(token).member)["seat"] == 3


def test_a_players_name_opens_only_that_players_seat(evening):
    evening.gone = {1, 2}
    again = evening.join("Ana", returning=True)
    token = evening.room.keys[-1].token
    assert evening.refusal(again, "ask", motion="seat", seat=1) == "not_admitted"
    evening.agree(3, 4)
    assert evening.game(evening.room.keys_with(token).member)["seat"] == 0


def test_nobody_ends_a_game_behind_the_backs_of_those_whose_phones_sleep(evening):
    evening.gone = {2, 3, 4, 5}
    motion = evening.send(1, "ask", motion="abandon").room.motion
    assert (evening.room.running, motion.closes_at) == (True, evening.now + 60_000)
    evening.gone = {3, 4, 5}
    evening.run(SERVER, CloseMotion(motion.id, id="x"))
    assert evening.room.motion.voters == (1, 2)
    assert evening.send(2, "consent", motion=motion.id, agree=False).room.running


def test_a_player_who_leaves_does_not_take_the_tables_motion_with_them(evening):
    evening.send(1, "ask", motion="abandon").agree(2)
    assert evening.send(5, "leave").room.motion.voters == (1, 2, 3, 4)
    assert not evening.send(4, "leave").room.running


def test_an_answer_that_comes_just_after_the_same_decision_is_no_mistake(evening):
    evening.send(1, "ask", motion="redeal").agree(2, 3)
    evening.send(4, "consent", motion=1, agree=True)
    assert evening.refusal(5, "consent", motion=1, agree=False) == "too_late"


def test_a_bot_stands_in_until_the_player_is_back(evening):
    evening.gone = {3}
    evening.send(1, "ask", motion="bot", seat=2).agree(2, 4)
    assert evening.room.match.seats[2].bot
    assert evening.send(3, "resume").room.match.seats[2].bot is None
    assert evening.notices == [("bot_stands_in", "Cy"), ("player_back", "Cy")]


def test_a_player_who_leaves_is_replaced_by_a_bot(evening):
    seat = evening.send(3, "leave").room.match.seats[2]
    assert (seat.member, bool(seat.bot)) == (None, True)
