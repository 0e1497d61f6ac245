"""Someone who has only the code learns no secret and destroys nothing."""

import pytest

from tests.people.steps import agree, ask_to_return, wait_until_gone
from tests.sockets import Socket


def with_bots(party):
    for _ in range(5 - len(party)):
        party[0].send("add_bot", bot="logic")
    return party


@pytest.mark.parametrize("group", ["friends", "party"], ids=["profiles", "guests"])
def test_a_stranger_who_comes_to_host_an_empty_room_cannot_touch_its_record(server, group):
    party = getattr(server, group)().start()
    party.play_until("over")
    review = f"/api/reviews/{party[0].room['review']}"

    stranger = server.profile("Stranger").join(party[0].code)
    stranger.insist("make_host", member=stranger.id)
    assert stranger.request("DELETE").refusal == (403, "admins_only")
    for kind, fields in {
        "void": {"game": 1},
        "merge": {"person": 2, "into": 3},
        "unban": {"member": 2},
        "make_admin": {"member": stranger.id},
        "make_owner": {"member": stranger.id},
        "remove": {"member": 1},
        "ban": {"member": 1},
    }.items():
        assert stranger.attempt(kind, **fields).status == 403, kind
    wait_until_gone(stranger, 5)
    assert stranger.attempt("ban", member=5).refusal == (403, "admins_only")

    # Nor by letting himself in as the owner.
    impostor = ask_to_return(server, stranger.code, "Ana", server.profile("Ana"))
    agree(stranger)
    assert (impostor.id, impostor.room["rank"]) == (1, None)
    assert impostor.request("DELETE").status == 403
    assert impostor.attempt("rename", name="Loser").refusal == (403, "not_confirmed")

    owner = party[0].profile.join(party[0].code) if party[0].profile else party[0]
    assert (owner.room["rank"], impostor.request("GET").status) == ("owner", 401)
    owner.send("make_host", member=1)
    assert server.request("GET", review).status == 200


def test_a_room_that_all_its_guests_have_left_does_not_go_to_the_next_who_comes(server):
    party = server.party().start()
    party.play_until("over")
    stranger = party[0].invite("Stranger")
    for member in party:
        member.send("leave")
    assert (stranger.room["host"], stranger.room["owner"]) == (stranger.id, None)
    assert stranger.request("DELETE").status == 403


@pytest.mark.parametrize("locked", [True, False])
def test_nobody_gets_the_seat_of_someone_who_plays_alone_with_bots(server, locked):
    [ana] = with_bots(server.friends(["Ana"])).start()
    ana.send("lock", locked=locked)
    role = ana.game["role"]
    stranger = ask_to_return(server, ana.code, "Ana")
    request = stranger.room["motion"]["id"]
    assert stranger.attempt("consent", motion=request, agree=True).status == 403
    assert (stranger.game, stranger.room["host"]) == (None, None)
    assert (ana.game["role"], ana.room["host"]) == (role, ana.id)
    ana.send("consent", motion=request, agree=False)
    assert stranger.request("GET").status == 401


def test_a_stranger_cannot_end_a_sleeping_players_game_without_giving_her_time(server):
    [ana] = with_bots(server.friends(["Ana"])).start()
    stranger = ana.invite("Stranger")
    stranger.insist("make_host", member=stranger.id)
    stranger.send("ask", motion="abandon")
    ana.send("consent", motion=ana.room["motion"]["id"], agree=False)
    assert (ana.room["motion"], ana.game["winner"]) == (None, None)


async def test_whoever_asks_at_a_locked_door_sees_nothing_and_blocks_nothing(server, session):
    party = server.friends().start()
    party[0].send("lock")
    party[1].send("chat", text="a private joke")
    code = party[0].code

    for name in ("Dev", "Nobody"):
        refusal = server.request("POST", f"/api/rooms/{code}/members", {"name": name}).refusal
        assert refusal == (403, "room_locked")
    right, wrong = (party[0].invite(name, returning=True) for name in ("dev", "zed"))
    sockets = [await Socket.of(session, each) for each in (right, wrong)]
    assert server.profile("Dev").door(code)["names"] == []

    def without_what_they_sent(asker):
        room = asker.room
        request = room.pop("motion")
        assert room.pop("requests") == [request]
        assert (len(room.pop("members")), request["voters"], request["seat"]) == (1, [], None)
        return room | {"you": None}

    assert without_what_they_sent(right) == without_what_they_sent(wrong)
    assert (right.room["chat"], right.room["match"]) == ([], None)
    for path in ("/history", "/history.jsonl", "/history.csv", "/coach"):
        assert right.request("GET", path).refusal == (403, "not_admitted")
    assert right.attempt("chat", text="hi").refusal == (403, "not_admitted")

    party[1].send("ask", motion="redeal")
    assert [request["name"] for request in party[0].room["requests"]] == ["Dev"]
    assert party[0].room["motion"]["kind"] == "redeal"
    party.step()
    for socket in sockets:
        await socket.settle()
        assert len(socket.frames) == 1


def test_one_other_player_cannot_vouch_alone_but_can_deal_again(server):
    ana, bo = with_bots(server.friends(["Ana", "Bo"])).start()
    first_game = ana.room["match"]["number"]
    wait_until_gone(ana, 2)
    as_herself = ana.profile.knock(ana.code, name="Bo", returning=True)
    assert as_herself.refusal == (409, "held_a_seat")

    second_tab = ask_to_return(server, ana.code, "Bo", token=ana.token)
    agree(ana)
    assert second_tab.game is None
    ana.send("ask", motion="redeal", request=ana.room["requests"][0]["id"])
    assert second_tab.room["match"]["number"] == first_game + 1
    assert (second_tab.game["seat"], bo.request("GET").status) == (1, 401)


async def test_most_of_those_present_vouch_and_the_waiting_socket_gets_the_seat(server, session):
    party = server.friends().start()
    role = party[4].game["role"]
    present = [await Socket.of(session, member) for member in party[:4]]
    new_phone = ask_to_return(server, party[0].code, "Eli", server.profile("Eli"))
    waiting = await Socket.of(session, new_phone)
    agree(*party[:2])
    assert new_phone.game is None
    agree(party[2])
    await waiting.until(lambda room: room["game"])
    assert (waiting.room["you"], waiting.room["game"]["role"]) == (5, role)
    assert (await waiting.send("chat", text="back"))["type"] == "ack"
    await present[0].until(lambda room: any("text" in line for line in room["chat"]))
    assert present[0].room["away"] == []


def test_a_player_who_leaves_and_rejoins_gets_their_own_seat_and_no_other(server):
    party = with_bots(server.friends(["Ana", "Bo", "Cy", "Di"])).start()
    role = party[3].game["role"]
    party[3].send("leave")
    back = party[3].profile.join(party[0].code, name="Someone else")
    assert (back.id, back.game["seat"], back.game["role"]) == (4, 3, role)
    assert back.attempt("ask", motion="seat", seat=4).refusal == (409, "held_a_seat")

    back.send("leave")
    as_guest = party[0].invite("di")
    assert as_guest.attempt("ask", motion="seat", seat=4).refusal == (409, "held_a_seat")


def test_a_newcomer_waits_for_approval_where_the_host_wants_that(server):
    host = server.profile("Ana").host()
    host.send("configure", approve_newcomers=True)
    welcome, unwelcome = (server.profile(name).join(host.code) for name in ("Bo", "Cy"))
    assert (welcome.room["at_door"], len(host.room["members"])) == (True, 1)
    agree(host)
    assert welcome.room["seating"] == [host.id, welcome.id]
    request = host.room["requests"][0]["id"]
    assert welcome.attempt("consent", motion=request, agree=True).refusal == (403, "host_only")
    host.send("consent", motion=request, agree=False)
    assert unwelcome.request("GET").status == 401
    assert unwelcome.profile.knock(host.code).refusal == (409, "asked_recently")


async def test_a_deleted_room_says_so_and_only_its_owner_brings_it_back(server, session):
    party = server.friends().start()
    party.play_until("over")
    code, review = party[0].code, f"/api/reviews/{party[0].room['review']}"
    party[0].send("make_admin", member=2)
    socket = await Socket.of(session, party[2])
    party[1].request("DELETE").ok()

    told = await socket.answer()
    assert (told["error"], told["details"], await socket.closed()) == (
        "no_such_room",
        {"deleted": 1},
        4001,
    )
    assert b"has been deleted" in party[3].request("GET").body
    assert party[3].profile.knock(code).status == server.request("GET", review).status == 404
    assert party[1].request("POST", "/restore").refusal == (403, "owner_only")
    assert party[1].profile.me().ok()["rooms"] == []

    owner = party[0].profile.on_new_device()
    assert owner.me().ok()["rooms"][0]["erase_at"]
    owner.request("POST", f"/api/rooms/{code}/restore").ok()
    assert server.request("GET", review).status == 200
    assert party.start()[4].game["role"]


@pytest.mark.parametrize("has_profile", [True, False], ids=["profile", "guest"])
@pytest.mark.parametrize("trick", ["leave", "move to another device", "let in another"])
def test_whoever_sits_in_a_guest_owners_place_cannot_cut_off_her_way_back(
    server, has_profile, trick
):
    """Every owner in a database of version 1 is such a guest, until their next visit."""
    party = server.party().start()
    party.play_until("over")
    ana, code = party[0], party[0].code
    stranger = ana.invite("Stranger")
    stranger.insist("make_host", member=stranger.id)
    impostor = ask_to_return(server, code, "Ana", server.profile("Ana") if has_profile else None)
    agree(stranger)

    if trick == "leave":
        impostor.send("leave")
    elif trick == "move to another device":
        impostor = stranger.invite("", link=impostor.request("POST", "/links").ok()["link"])
    else:
        impostor = ask_to_return(server, code, "Ana")
        agree(stranger)
    assert (ana.id, ana.room["rank"], impostor.request("GET").status) == (1, "owner", 401)
