import asyncio
import json
import socket

from benchmarks.server.wire import Wire
from harness.servers import Server
from tests.sockets import Socket


async def stalled_reader(member):
    """A socket that is let in and then never reads again, as a frozen phone's."""
    raw = socket.socket()
    raw.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 2048)
    raw.connect(("127.0.0.1", member.server.port))
    admitted = asyncio.Event()
    wire = Wire(member.code, member.token, lambda _: admitted.set())
    await asyncio.get_running_loop().create_connection(lambda: wire, sock=raw)
    await admitted.wait()
    wire.transport.pause_reading()
    return wire


async def test_a_stalled_reader_is_dropped_and_holds_nobody_up(server, session):
    party = server.party().start()
    talker = await Socket.of(session, party[0])
    stalled = await stalled_reader(party[1])
    await talker.until(lambda room: 2 not in room["away"])
    sent = 0
    while 2 not in talker.room["away"]:
        assert (await talker.send("chat", text="🙂" * 500))["type"] == "ack"
        talker.frames.clear()
        sent += 1
        assert sent < 5000
    stalled.transport.abort()
    assert party[1].room["chat"][-1]["id"] == sent
    party.play_until("over")


async def test_sigterm_tells_clients_and_is_not_held_up_by_one_that_stalls(
    database, tmp_path, session
):
    with Server(database, log=tmp_path / "log") as server:
        party = server.party().start()
        listener = await Socket.of(session, party[0])
        stalled = await stalled_reader(party[1])
        for _ in range(200):
            await listener.send("chat", text="🙂" * 500)
        server.process.terminate()
        assert await listener.closed() == 1012
        assert await asyncio.to_thread(server.process.wait, 30) == 0
        stalled.transport.abort()
    logged = [
        json.loads(line) for line in server.log.read_text().splitlines() if line.startswith("{")
    ]
    assert {line["level"] for line in logged} == {"info"}
