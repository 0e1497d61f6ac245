"""Whichever phones are lost, those who are there reach the next game under their own names."""

import re

from avalon.cli import main
from harness.servers import Member, Party, eventually
from tests.people.steps import agree, ask_to_return, standings
from tests.sockets import Socket

TEN = ["Ana", "Bo", "Cy", "Di", "Ed", "Flo", "Gus", "Hal", "Ivy", "Jo"]


def after_one_game(party):
    party.start().play_until("over")
    party[0].send("lock")
    return party


def test_a_week_later_on_new_phones_in_a_full_locked_room_with_no_host(server):
    party = after_one_game(server.friends(TEN))
    code = party[0].code

    bo = party[1].profile.on_new_device().join(code, name="")
    bo.insist("make_host", member=bo.id)
    came = Party([bo])
    for name in TEN[2:6]:
        came.append(ask_to_return(server, code, name.lower(), server.profile(name)))
        agree(bo)
    assert [member.id for member in came] == [2, 3, 4, 5, 6]

    for absent in (1, 7, 8, 9, 10):
        bo.send("sit", member=absent, seated=False)
    came.start().play_until("over")
    played = {name: player["games"]["of"] for name, player in standings(bo).items()}
    assert played == {name: 2 if name in TEN[1:6] else 1 for name in TEN}


def test_the_owners_nod_gives_a_place_in_all_their_rooms_but_not_the_profile(server):
    party = after_one_game(server.friends())
    ana, old = party[0], party[1].profile
    also_anas, elsewhere = ana.profile.host(), server.profile("Zoe").host()
    for host in (also_anas, elsewhere):
        old.join(host.code)
        host.send("lock")

    new = server.profile("민수")
    minsu = ask_to_return(server, ana.code, "민수", new)
    agree(ana)
    assert (minsu.id, minsu.room["unconfirmed"]) == (2, [])
    assert party[1].request("GET").status == 401
    assert {room["code"] for room in new.me().ok()["rooms"]} == {ana.code, also_anas.code}
    assert new.me(path="/results").ok()["standing"]["games"]["of"] == 1
    assert eventually(lambda: new.knock(also_anas.code).status == 200)
    assert new.knock(elsewhere.code).refusal == (403, "room_locked")
    assert len(new.me().ok()["devices"]) == len(old.me().ok()["devices"]) == 1

    assert old.join(ana.code).id == 2
    assert minsu.request("GET").status == 401
    assert new.knock(ana.code).refusal == (403, "room_locked")


def test_an_open_room_lists_those_who_are_away_for_a_tap_on_ones_name(server):
    party = server.friends().start()
    party.play_until("over")
    party[4].send("leave")
    door = server.request("GET", f"/api/rooms/{party[0].code}/door").ok()
    assert door["names"] == ["Ana", "민수", "さくら", "Dev", "Eli"]
    assert party[4].profile.door(party[0].code)["you"] == "Eli"


def one_phone_game(server):
    ana = server.profile("Ana").host()
    guests = [ana.profile.knock(ana.code, ana.token, name=name).ok() for name in TEN[1:5]]
    return Party([ana, *(Member(server, ana.code, each["token"]) for each in guests)]).start()


def test_a_one_phone_game_goes_on_from_its_owners_next_phone(server):
    party = one_phone_game(server)
    roles = party.roles()
    answer = party[0].profile.on_new_device().knock(party[0].code).ok()
    tokens = [answer["token"], *answer["guests"]]
    assert Party(Member(server, party[0].code, token) for token in tokens).roles() == roles


def test_and_so_it_does_if_the_lost_phone_is_signed_out_first(server):
    party = one_phone_game(server)
    roles, new_phone = party.roles(), party[0].profile.on_new_device()
    [lost] = (each for each in new_phone.me().ok()["devices"] if not each["is_this_one"])
    new_phone.me("DELETE", f"/devices/{lost['id']}").ok()
    assert {member.request("GET").status for member in party} == {401}
    answer = new_phone.knock(party[0].code).ok()
    tokens = [answer["token"], *answer["guests"]]
    assert Party(Member(server, party[0].code, token) for token in tokens).roles() == roles


def test_with_that_phone_and_every_key_gone_the_game_can_still_be_given_up(server):
    party = one_phone_game(server)
    helper = server.profile("Borrowed phone").join(party[0].code)
    helper.insist("make_host", member=helper.id)
    helper.send("ask", motion="abandon")
    eventually(lambda: helper.game is None)

    bo = ask_to_return(server, helper.code, "Bo", helper.profile)
    agree(helper)
    assert (bo.id, bo.room["host"], len(bo.room["members"])) == (2, 2, 5)


async def test_a_player_whom_a_bot_stands_in_for_has_no_vote(server, session):
    party = server.friends().start()
    sockets = [await Socket.of(session, member) for member in party[:3]]
    party[3].send("ask", motion="bot", seat=3)
    party[0].send("ask", motion="redeal")
    assert party[0].room["motion"]["voters"] == [1, 2, 3, 5]
    new_phone = ask_to_return(server, party[0].code, "Eli")
    assert party[0].room["requests"][0]["voters"] == [1, 2, 3]
    agree(*party[:2])
    assert new_phone.game["seat"] == 4
    await sockets[0].settle()


def test_a_guest_on_a_shared_phone_is_claimed_later_with_their_games(server):
    party = one_phone_game(server)
    party.play_until("over")
    bo, code = server.profile("Bo"), party[0].code
    own = bo.join(code, link=party[1].request("POST", "/links").ok()["link"])
    assert bo.knock(code, own.token).ok()["token"] == own.token
    assert bo.me(path="/results").ok()["standing"]["games"]["of"] == 1
    assert bo.on_new_device().join(code).id == 2
    assert len(party[0].profile.on_new_device().knock(code).ok()["guests"]) == 3


def test_whoever_runs_the_server_hands_a_room_back(server, capsys):
    party = after_one_game(server.friends()).start()
    code = party[0].code
    party[0].request("DELETE").ok()

    assert main(["hand-back", "--database", server.database]) == 0
    assert re.search(rf"{code} .* 1 .*\(deleted\) Ana, 민수", capsys.readouterr().out)
    assert main(["hand-back", "XXXXXX", "--database", server.database]) == 2
    assert main(["hand-back", code.lower(), "--database", server.database]) == 0
    secret = re.search(rf"/r/{code}#owner=(\S+)", capsys.readouterr().out)[1]

    dev = server.profile("Dev")
    other_room = server.host().code
    assert dev.knock(other_room, hand_back=secret).refusal == (401, "link_used")
    owner = dev.join(code, hand_back=secret)
    assert (owner.id, owner.room["rank"], owner.room["host"]) == (4, "owner", 4)
    assert (owner.game, standings(owner)["Dev"]["games"]["of"]) == (None, 1)
    assert server.profile("Thief").knock(code, hand_back=secret).refusal == (401, "link_used")
