import asyncio
from random import Random

import pytest

from harness.servers import peaceful
from tests.sockets import Socket


async def test_the_changes_add_up_to_the_room_at_every_move(server, session):
    party = server.party()
    sockets = [await Socket.of(session, member) for member in party]
    rng = Random(1)
    await sockets[0].send("start", options={"lady": True})
    while not (game := party[0].game)["winner"]:
        await asyncio.gather(*(socket.settle() for socket in sockets))
        mover = rng.choice([socket for socket in sockets if socket.room["game"]["prompt"]])
        move = peaceful(mover.room["game"])
        assert (await mover.send(game["phase"], prompt=game["turn"], **move))["type"] == "ack"
        seat = rng.randrange(5)
        await sockets[seat].settle()
        # Who is late depends on the clock, which moves on between the two readings.
        assert sockets[seat].room | {"late": []} == party[seat].room | {"late": []}


async def test_two_tabs_are_one_seat_and_both_are_live(server, session):
    party = server.party().start()
    party.step()
    tabs = [await Socket.of(session, party[2]) for _ in range(2)]
    await tabs[0].send("vote", prompt=2, approve=True)
    await tabs[1].until(lambda room: room["game"]["prompt"] is None)
    assert (await tabs[1].send("vote", prompt=2, approve=False))["error"] == "already_moved"
    await tabs[0].raw.close()
    assert tabs[1].room["you"] not in party[0].room["away"]


async def test_others_see_who_is_away(server, session):
    party = server.party()
    subscriber = await Socket.of(session, party[0])
    assert subscriber.room["away"] == [2, 3, 4, 5]
    second = await Socket.of(session, party[1])
    await subscriber.until(lambda room: room["away"] == [3, 4, 5])
    await second.raw.close()
    await subscriber.until(lambda room: room["away"] == [2, 3, 4, 5])


async def test_onlookers_coming_and_going_do_not_stop_the_start(server, session):
    party = server.party()
    guests = [party[0].invite(f"Guest {letter}") for letter in "ABCD"]
    for guest in guests:
        guest.send("sit", seated=False)
    host, *leaving = [await Socket.of(session, member) for member in (party[0], *guests)]
    departures = [socket.raw.send_json({"id": "x", "type": "leave"}) for socket in leaving]
    answer, *_ = await asyncio.gather(host.send("start"), *departures)
    assert answer["type"] == "ack"
    assert len(party[0].game["deck"]) == 5


async def test_a_removed_member_is_told_and_sent_no_more(server, session):
    party = server.party()
    socket = await Socket.of(session, party[1])
    party[0].send("remove", member=socket.room["you"])
    assert (await socket.receive())["error"] == "not_a_member"
    assert await socket.closed() == 4001


async def test_a_wrong_token_gets_no_room(server, session):
    socket = await Socket.open(session, server.url, server.host().code, "guess")
    assert (socket.first["error"], socket.room) == ("not_a_member", None)
    assert await socket.closed() == 4001


@pytest.mark.parametrize(
    "frame", ["", "{", "[]", "null", '{"type": 7}', '{"id": {}, "type": "start"}']
)
async def test_a_malformed_frame_is_refused_and_the_socket_lives(server, session, frame):
    socket = await Socket.of(session, server.host())
    await socket.raw.send_str(frame)
    assert (await socket.answer())["error"] == "invalid_request"
    assert (await socket.send("add_bot"))["type"] == "ack"
