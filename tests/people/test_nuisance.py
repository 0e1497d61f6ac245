import pytest

from harness.servers import eventually
from tests.people.steps import agree, ask_to_return
from tests.sockets import Socket


def texts(member):
    return [line["text"] for line in member.room["chat"] if "text" in line]


def test_a_ban_clears_their_lines_and_keeps_them_out_until_an_admin_lifts_it(server):
    ana, bo, troll = server.friends(["Ana", "Bo", "Troll"])
    bo.send("chat", text="hello")
    troll.send("chat", text="rude")
    last_line = ana.room["chat"][-1]["id"]
    puppet = troll.profile.knock(ana.code, troll.token, name="Puppet")
    assert (puppet.status, bo.attempt("ban", member=3).status) == (200, 403)

    ana.send("make_host", member=2)
    bo.send("ban", member=3)
    assert (texts(ana), troll.request("GET").status) == (["hello"], 401)
    assert [member["name"] for member in ana.room["members"]] == ["Ana", "Bo"]
    assert ana.room["chat"][-1]["id"] > last_line
    assert troll.profile.knock(ana.code, name="Angel").refusal == (403, "banned")
    assert server.profile("x").knock(ana.code, name="TROLL").refusal == (403, "banned")

    assert bo.attempt("unban", member=3).refusal == (403, "admins_only")
    ana.send("unban", member=3)
    assert troll.profile.join(ana.code).id == 3


def test_someone_who_is_removed_does_not_walk_past_the_lock(server):
    ana, left, removed = server.friends(["Ana", "Bo", "Cy"])
    ana.send("lock")
    left.send("leave")
    ana.send("remove", member=3)
    assert left.profile.join(ana.code).id == 2
    assert removed.profile.knock(ana.code).refusal == (403, "room_locked")


def test_a_muted_player_makes_moves_and_nothing_else(server):
    party = server.friends().start()
    party[0].send("mute", member=5)
    party[4].send("leave")
    party[4] = party[4].profile.join(party[0].code)
    for kind, fields in {
        "chat": {"text": "rude"},
        "say": {"phrase": "suspect", "seats": [0]},
        "rename": {"name": "Rude"},
        "pause": {},
        "ask": {"motion": "redeal"},
    }.items():
        assert party[4].attempt(kind, **fields).refusal == (403, "muted"), kind
    assert party[4].profile.me("PATCH", body={"name": "Rude"}).ok()["unchanged"] == [party[0].code]
    party.play_until("quest")
    party[0].send("mute", member=5, muted=False)
    party[4].send("chat", text="sorry")


async def test_a_player_who_is_banned_is_replaced_with_the_tables_consent(server, session):
    party = server.friends().start()
    sockets = [await Socket.of(session, member) for member in party]
    party[4].send("chat", text="rude")
    party[4].send("ask", motion="redeal")
    party[0].send("ban", member=5)
    motion = party[0].room["motion"]
    assert (motion["kind"], motion["voters"], texts(party[0])) == ("replace", [1, 2, 3, 4], [])
    assert party[4].attempt("consent", motion=motion["id"], agree=False).status == 403
    assert party[4].attempt("chat", text="rude").status == 403

    for member in party[1:3]:
        member.send("consent", motion=motion["id"], agree=True)
    assert party[0].room["match"]["seats"][4]["bot"]
    assert await sockets[4].closed() == 4001


async def test_where_the_table_refuses_the_ban_waits_for_the_end_of_the_game(server, session):
    party = server.friends().start()
    sockets = [await Socket.of(session, member) for member in party]
    party[0].send("ban", member=5)
    for member in party[1:3]:
        member.send("consent", motion=1, agree=False)
    party.play_until("assassinate")
    [holder] = party[0].game["waiting"]
    game = party[holder].game
    party[holder].send("assassinate", prompt=game["turn"], target=game["prompt"]["targets"][0])
    assert await sockets[4].closed() == 4001


async def test_a_player_who_has_been_replaced_cannot_walk_back_into_the_seat(server, session):
    party = server.friends().start()
    sockets = [await Socket.of(session, member) for member in party[:4]]
    party[0].send("ask", motion="replace", seat=4)
    party[4].send("leave")
    for member in party[1:3]:
        member.send("consent", motion=1, agree=True)
    back = party[4].profile.join(party[0].code)
    assert (back.game["seat"], back.attempt("resume").status) == (None, 403)
    await sockets[0].settle()


async def test_a_refused_motion_cannot_be_asked_again_at_once(server, session):
    party = server.friends().start()
    sockets = [await Socket.of(session, member) for member in party]
    party[4].send("ask", motion="redeal")
    for member in party[:3]:
        member.send("consent", motion=1, agree=False)
    assert party[4].attempt("ask", motion="redeal").refusal == (409, "asked_recently")
    party[4].send("ask", motion="abandon")
    party[4].send("consent", motion=2, agree=False)
    assert party[4].attempt("ask", motion="abandon").refusal == (409, "asked_recently")
    party[0].send("ask", motion="redeal")
    await sockets[0].until(lambda room: room["motion"] and room["motion"]["by"] == 1)


def test_notices_never_push_out_what_people_have_said(server):
    party = server.friends().start()
    party[0].send("chat", text="remember this")
    for toggle in range(160):
        party[4].send("pause", paused=toggle % 2 == 0)
    assert texts(party[1]) == ["remember this"]


async def test_a_host_who_mutes_everyone_and_goes_does_not_end_the_evening(server, session):
    ana, bo, cy = server.friends(["Ana", "Bo", "Cy"])
    stranger = ana.invite("Stranger")
    stranger.insist("make_host", member=stranger.id)
    stranger.send("lock")
    present = [await Socket.of(session, member) for member in (bo, cy)]
    for member in (2, 3):
        stranger.send("mute", member=member)

    bo.insist("make_host", member=2)
    assert bo.attempt("mute", member=2, muted=False).refusal == (403, "admins_only")
    bo.send("mute", member=3, muted=False)
    bo.send("make_host", member=3)
    cy.send("mute", member=2, muted=False)
    await present[0].settle()
    assert present[0].room["muted"] == []


async def test_a_muted_member_does_not_take_over_while_anyone_else_could(server, session):
    ana, bo, cy = server.friends(["Ana", "Bo", "Cy"])
    ana.send("mute", member=2)
    present = await Socket.of(session, cy)
    eventually(lambda: bo.attempt("make_host", member=2).refusal == (403, "muted"))
    await present.settle()


@pytest.mark.parametrize("group", ["friends", "party"], ids=["profiles", "guests"])
@pytest.mark.parametrize("place", [1, 3], ids=["the owner's", "a player's"])
def test_whoever_let_himself_into_anothers_place_is_put_out_of_it(server, group, place):
    party = getattr(server, group)().start()
    party.play_until("over")
    ana, admin, absent = party[0], party[1], party[place - 1]
    ana.send("make_admin", member=2)
    stranger = server.profile("Stranger").join(ana.code)
    stranger.insist("make_host", member=stranger.id)
    name = stranger.room["members"][place - 1]["name"]
    impostor = ask_to_return(server, ana.code, name, stranger.profile)
    agree(stranger)

    admin.send("make_host", member=2)
    admin.send("lock")
    admin.send("mute", member=place)
    assert impostor.attempt("chat", text="rude").refusal == (403, "muted")
    if place == 1:
        assert admin.attempt("ban", member=1).refusal == (403, "protected")
    admin.send("remove", member=place)
    assert impostor.request("GET").status == 401
    assert stranger.profile.door(ana.code)["you"] != name
    if absent.profile:
        assert absent.profile.join(ana.code).id == place
    owner = ana.profile.join(ana.code) if ana.profile else ana
    assert owner.room["rank"] == "owner"
