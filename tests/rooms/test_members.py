import pytest

from avalon import AvalonError
from avalon.rooms.commands.entry import FollowLink, MakeLink
from avalon.rooms.room import MAX_MEMBERS
from tests.rooms.evening import Evening


def join_refusal(evening, name, **more):
    with pytest.raises(AvalonError) as error:
        evening.join(name, **more)
    return error.value.code


@pytest.mark.parametrize(
    ("typed", "kept"),
    [
        ("  Mary \t Ann ", "Mary Ann"),
        ("\u1106\u1175\u11ab", "민"),
        ("\u202eZoe\x1b\x00", "Zoe"),
        ("👩\u200d🚀", "👩\u200d🚀"),
        ("Z" + "\u0353" * 50, "Z" + "\u0353" * 4),
        ("محمد", "محمد"),
    ],
)
def test_names_are_normalised(typed, kept):
    evening = Evening(0)
    evening.join(typed)
    assert evening.room.members[0].name == kept


@pytest.mark.parametrize("name", ["", "  ", "\u200b", "\u3164", "\u2800", "\u200d", "\u0301"])
def test_an_invisible_name_is_refused(name):
    assert join_refusal(Evening(1), name) == "name_empty"


@pytest.mark.parametrize(
    ("first", "second"),
    [
        ("Ana", "ANA"),
        ("Ana", "Ａｎａ"),
        ("Ana", "A\u200bna"),
        ("Ana", "An\u200da"),
        ("Ana", "Аnа"),
        ("Ana", "A n a"),
        ("Eli", "EIi"),
        ("민수", "민수\u3164"),
        ("Ana", "Ana\u2065"),
        ("Ana", "Ana\U000e0000"),
        ("Ana", "Ana\ufff0\ue000"),
        ("カロ", "力口"),
        ("ケン", "ｹﾝ"),
    ],
)
def test_a_look_alike_name_is_refused(first, second):
    evening = Evening(0)
    evening.join(first)
    assert join_refusal(evening, second) == "name_taken"


def test_names_that_only_resemble_each_other_are_let_in():
    evening = Evening(0)
    for name in ("Jose", "José", "Eli", "Ell", "はな", "ハナ", "ばな", "민수", "민서", "P1", "P10"):
        evening.join(name)
    assert len(evening.room.members) == 11


def test_the_eleventh_watches_and_a_room_has_a_limit():
    evening = Evening(10)
    late = evening.join("Late")
    assert evening.refusal(late, "sit") == "table_full"
    while len(evening.room.members) < MAX_MEMBERS:
        evening.join(f"Guest {len(evening.room.members)}")
    assert (len(evening.room.seating), join_refusal(evening, "More")) == (10, "room_full")


def test_the_host_need_not_play():
    evening = Evening(6).send(1, "sit", seated=False).start()
    assert (evening.game(1)["role"], len(evening.game(1)["deck"])) == (None, 5)


def test_seats_are_dealt_in_the_order_that_the_host_arranged():
    evening = Evening()
    assert evening.refusal(1, "arrange", seating=[1, 2, 3, 4, 4]) == "seating_changed"
    evening.send(1, "arrange", seating=[3, 1, 2, 5, 4]).start()
    assert [evening.game(member)["seat"] for member in range(1, 6)] == [1, 2, 0, 4, 3]


def test_the_recommended_deck_follows_the_number_of_players():
    evening = Evening(6).send(1, "configure", roles="recommended")
    assert "oberon" not in evening.view(1)["deck"]["cards"]
    evening.join("Gus")
    assert "oberon" in evening.start().game()["deck"]


def test_hosting_passes_to_someone_who_is_there():
    evening = Evening()
    evening.gone = {2}
    evening.send(1, "leave")
    assert (evening.room.host, evening.notices) == (3, [("new_host", "Cy")])


def test_the_next_to_enter_an_empty_room_is_its_host():
    evening = Evening(1).send(1, "add_bot").send(1, "leave")
    assert evening.join("Next") == evening.room.host


def test_a_game_is_given_up_when_the_last_device_leaves():
    evening = Evening().start()
    screen = evening.join("", screen=True)
    for member in range(1, 6):
        evening.send(member, "leave")
    assert evening.room.running
    evening.send(screen, "leave")
    assert (evening.room.play, evening.room.games_finished) == (None, 0)


def test_hosting_can_be_taken_only_from_a_host_who_is_gone():
    evening = Evening()
    assert evening.refusal(2, "make_host", member=2) == "host_only"
    evening.gone = {1}
    assert evening.send(2, "make_host", member=2).room.host == 2


def test_a_locked_room_lets_nobody_in():
    evening = Evening().send(1, "lock")
    assert join_refusal(evening, "Stranger") == "room_locked"
    assert evening.send(1, "lock", locked=False).join("Friend")


def test_onlookers_talk_never_reaches_players_or_a_shared_screen():
    evening = Evening().start()
    coach, other = evening.join("Coach"), evening.join("Other")
    screen = evening.join("", screen=True)
    on_a_players_phone = evening.join("Passenger", on_device_of=2)
    carrier = evening.join("Carrier")
    evening.run(3, MakeLink("link", id="x"))
    evening.run(carrier, FollowLink("moved", "link", id="x"))
    kept_from = [1, 2, 3, 4, 5, screen, on_a_players_phone, carrier]
    before = [evening.view(member) for member in kept_from]

    evening.send(coach, "chat", text="It is Cy")
    assert [evening.view(member) for member in kept_from] == before
    assert evening.view(other)["gallery"][0]["text"] == "It is Cy"
    assert evening.refusal(coach, "say", phrase="merlin", seats=[2]) == "not_playing"
    assert (
        evening.send(1, "remove", member=coach).refusal(1, "remove", member=2) == "player_in_game"
    )


def test_the_seats_are_shuffled_by_a_tap_or_before_each_game():
    evening = Evening(10)
    assert evening.refusal(2, "shuffle") == "host_only"
    shuffled = evening.send(1, "shuffle").room.seating
    assert shuffled != tuple(sorted(shuffled)) == tuple(range(1, 11))
    dealt = evening.send(1, "configure", shuffle=True).start().room
    assert tuple(seat.member for seat in dealt.match.seats) == dealt.seating != shuffled


def test_a_private_link_moves_a_seat_once_and_is_announced():
    evening = Evening().start()
    role = evening.game(2)["role"]
    evening.run(2, MakeLink("link", id="x"))
    evening.run(4, FollowLink("new token", "link", id="x"))
    assert [keys.token for keys in evening.room.keys if keys.member == 2] == ["new token"]
    assert evening.game(2)["role"] == role
    assert evening.notices == [("seat_moved_to_device", "Bo", "Dev")]
    with pytest.raises(AvalonError, match="has been used"):
        evening.run(0, FollowLink("third token", "link", id="x"))
