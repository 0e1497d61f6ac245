"""Two nodes on one PostgreSQL, with one room's members spread over both."""

import asyncio
import json

from harness.servers import Party, eventually, peaceful
from tests.sockets import Socket


def spread(nodes):
    return Party(member.via(nodes[seat % 2]) for seat, member in enumerate(nodes[0].party()))


async def test_members_on_different_nodes_see_each_others_moves_and_presence(nodes, session):
    party = spread(nodes)
    sockets = [await Socket.of(session, member) for member in party]
    await asyncio.gather(*(socket.until(lambda room: room["away"] == []) for socket in sockets))

    async def play(socket):
        while not (game := socket.room["game"]) or not game["winner"]:
            if game and game["prompt"]:
                answer = await socket.send(game["phase"], prompt=game["turn"], **peaceful(game))
                assert answer["type"] == "ack"
            else:
                await socket.receive()

    party.start(options={"lady": True})
    await asyncio.gather(*map(play, sockets))
    assert [socket.room["game"] for socket in sockets] == [member.game for member in party]

    await sockets[1].raw.close()
    await sockets[0].until(lambda room: room["away"] == [2])
    nodes[1].kill()
    await sockets[0].until(lambda room: room["away"] == [2, 4])


def test_a_node_answers_with_what_another_has_just_acknowledged(nodes):
    one, other = nodes
    host = one.host()
    for number in range(10):
        guest = host.via(nodes[number % 2]).invite(f"Guest {number}").via(nodes[1 - number % 2])
        guest.send("chat", id="once", text="hello")
        guest.via(one).send("chat", id="once", text="hello")
        assert len(host.via(other).room["chat"]) == number + 1
        host.send("remove", member=number + 2)
        assert guest.via(other).attempt("chat", text="still here?").refusal == (401, "not_a_member")
    host.request("DELETE").ok()
    assert host.via(other).request("GET").refusal == (404, "no_such_room")


async def test_starts_that_race_on_two_nodes_are_one_deal(nodes, session):
    host = nodes[0].party()[0]
    tabs = [await Socket.of(session, host.via(node)) for node in nodes]
    answers = await asyncio.gather(*(tab.send("start") for tab in tabs))
    assert sorted(answer.get("error", "ack") for answer in answers) == ["ack", "game_running"]


def test_bots_and_timers_act_exactly_once_and_outlive_their_node(nodes, postgres):
    one, other = nodes

    def deal():
        host = one.host()
        for _ in range(4):
            host.send("add_bot")
        host.send("configure", timers=dict.fromkeys(["propose", "vote", "quest"], 1))
        host.send("start")
        return host

    # Both nodes know of one room; of the other, only the node that is about to die.
    known, unknown = deal(), deal()
    eventually(lambda: known.via(other).game["turn"] > 2)
    one.kill()

    def entries(host):
        query = (
            f"SELECT convert_from(facts, 'UTF8') FROM log WHERE room = '{host.code}' ORDER BY seq"
        )
        return list(map(json.loads, postgres.query(one.database, query).splitlines()))

    # More than one turn's worth, so that both a bot and a timer must have acted.
    goals = {host: len(entries(host)) + 8 for host in (unknown, known)}
    eventually(lambda: all(len(entries(host)) >= goal for host, goal in goals.items()))
    for host in goals:
        # Had any move been stored twice, the log would not replay.
        assert host.via(other).game["turn"] > 2
    assert "room_damaged" not in other.log.read_text()


async def test_moves_still_arrive_while_the_listener_is_cut(nodes, postgres, session):
    party = spread(nodes).start()
    socket = await Socket.of(session, party[1])
    url = nodes[0].database
    name = url.rpartition("/")[2]
    listeners = (
        f"FROM pg_stat_activity WHERE application_name = 'avalon listener' AND datname = '{name}'"
    )
    eventually(lambda: postgres.query(url, f"SELECT count(*) {listeners}") == "2")

    # The pools keep their connections, but the listeners cannot come back.
    admin = postgres.url("postgres")
    postgres.query(admin, f"ALTER DATABASE {name} ALLOW_CONNECTIONS false")
    postgres.query(admin, f"SELECT pg_terminate_backend(pid) {listeners}")
    eventually(party[0].attempt("chat", text="anyone there?").ok)
    await socket.until(lambda room: room["chat"])

    postgres.query(admin, f"ALTER DATABASE {name} ALLOW_CONNECTIONS true")
    eventually(lambda: postgres.query(url, f"SELECT count(*) {listeners}") == "2")
    eventually(lambda: socket.room["you"] not in party[0].room["away"])
