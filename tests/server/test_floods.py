"""One visitor sends far too much. benchmarks/flood.py measures what that costs the others."""

import asyncio
import json
import time
from collections import Counter

import aiohttp
import psutil
import pytest

from avalon.bots.models.settings import ModelOffer
from avalon.engine import AvalonError
from avalon.live.model_runner import ModelRunner
from avalon.live.room import LiveRoom
from avalon.server.access.pacing import Pacing
from avalon.server.turns import Turns
from avalon.server.workers import MAX_REVIEWS_WAITING
from benchmarks.server.wire import CONTINUATION, HANDSHAKE, PING, PONG, TEXT, frame
from harness.servers import Server, eventually
from harness.slow_game import slow_game
from tests.games import sample_log
from tests.sockets import Socket

CLOSE = 0x8


@pytest.fixture(scope="module")
def guarded(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("floods") / "avalon.db", limits=True) as server:
        yield server


async def answers_to(member, data, greet=True):
    """Send it all at once on a new socket. Returns each frame's opcode and data, to the close."""
    reader, writer = await asyncio.open_connection("127.0.0.1", member.server.port)
    writer.write(HANDSHAKE.format(path=f"/api/rooms/{member.code}/socket").encode())
    await reader.readuntil(b"\r\n\r\n")
    writer.write(frame(json.dumps({"token": member.token}).encode()) * greet + data)
    frames = []
    async with asyncio.timeout(60):
        while not frames or frames[-1][0] != CLOSE:
            first, size = await reader.readexactly(2)
            size = int.from_bytes(await reader.readexactly(2)) if size == 126 else size
            frames.append((first & 0x0F, await reader.readexactly(size)))
    writer.transport.abort()
    return frames


@pytest.mark.parametrize(
    "one",
    [frame(b"x"), frame(b'{"type": "ping"}'), frame(b"", PING), frame(b"", PONG)],
    ids=["junk", "page's ping", "ping", "pong"],
)
async def test_a_socket_that_floods_is_closed_long_before_all_of_it_is_answered(guarded, one):
    party = guarded.party()
    *answers, (_, refusal), (_, code) = await answers_to(party[1], one * 100_000)
    assert (json.loads(refusal)["error"], int.from_bytes(code)) == ("too_fast", 1013)
    assert len(answers) < 5000
    party[0].send("chat", text="still here")


async def test_commands_past_the_limit_are_refused_by_id_before_the_socket_is_closed(guarded):
    commands = (json.dumps({"id": str(n), "type": "lock"}).encode() for n in range(5000))
    frames = await answers_to(guarded.host(), b"".join(map(frame, commands)))
    answers = [json.loads(data) for kind, data in frames if kind == TEXT and b'"id":"' in data]
    assert [answer["id"] for answer in answers] == [str(n) for n in range(len(answers))]
    counts = Counter(answer.get("error", "ack") for answer in answers)
    assert counts.keys() == {"ack", "too_fast"}
    assert min(counts.values()) >= 500


async def test_only_a_few_pings_are_answered_before_a_token(guarded):
    frames = await answers_to(guarded.host(), frame(b"", PING) * 100_000, greet=False)
    assert [kind for kind, _ in frames] == [PONG] * 10 + [TEXT, CLOSE]


async def test_a_ping_gets_its_own_data_back(guarded, session):
    host = guarded.host()
    socket = await Socket.open(session, guarded.url, host.code, host.token, autoping=False)
    await socket.raw.ping(b"anyone?")
    message = await socket.raw.receive(timeout=30)
    assert (message.type, message.data) == (aiohttp.WSMsgType.PONG, b"anyone?")


async def test_a_large_read_is_parsed_whole_and_in_order(guarded):
    def fragment(opcode, payload):
        return bytes([opcode]) + frame(payload)[1:]

    command = fragment(TEXT, b'{"id": "long", ') + fragment(CONTINUATION, b"") * 100_000
    command += frame(b'"type": "add_bot"}', CONTINUATION)
    frames = await answers_to(guarded.host(), command + frame((1000).to_bytes(2), CLOSE))
    assert frames[-2] == (TEXT, b'{"type":"ack","id":"long"}')


async def test_requests_that_must_wait_are_all_answered_and_a_member_goes_first(guarded, session):
    host, order = guarded.host(), []

    async def get(path, **headers):
        async with session.get(guarded.url + path, headers=headers) as response:
            order.append((path, response.status))

    flood = [asyncio.create_task(get("/api/site")) for _ in range(900)]
    await flood[50]
    await get(f"/api/rooms/{host.code}", Authorization=f"Bearer {host.token}")
    await asyncio.gather(*flood)
    assert {status for _, status in order} == {200}
    assert order[-1][0] == "/api/site"


async def test_addresses_take_turns_and_so_do_the_rooms_of_one_address():
    turns, order = Turns(most_in_a_group=5, most_in_all=8), []

    async def work(address, room):
        async with turns.turn(address, room):
            await asyncio.sleep(0)
            order.append(address + room)

    callers = ["a1"] * 6 + ["a2", "b1", "b1", "c1"]
    ends = await asyncio.gather(*(work(*each) for each in callers), return_exceptions=True)
    refusals = {n: end.code for n, end in enumerate(ends) if isinstance(end, AvalonError)}
    assert refusals == {5: "too_fast", 9: "server_full"}
    assert order == ["a1", "b1", "a2", "b1", "a1", "a1", "a1", "a1"]
    await work("a", "1")


async def test_a_caller_who_gives_up_leaves_its_place_free():
    turns = Turns(most_in_a_group=2, most_in_all=2)

    async def work():
        async with turns.turn("a", "1"):
            return "done"

    async with turns.turn("a", "1"):
        for _ in range(3):
            with pytest.raises(TimeoutError):
                await asyncio.wait_for(work(), 0.001)
    assert await work() == "done"


async def test_slow_uploads_hold_up_no_coach_record_or_review_of_a_played_game(tmp_path, session):
    with Server(tmp_path / "avalon.db", limits=True) as server:
        party = server.party()
        party[0].send("configure", coach=True)
        party.start().play_until("over")
        review = f"/api/reviews/{party[0].room['review']}"
        party.start()
        statuses, file = [], json.dumps(slow_game())

        async def upload():
            async with session.post(f"{server.url}/api/reviews", data=file) as response:
                statuses.append(response.status)

        uploads = [asyncio.create_task(upload()) for _ in range(MAX_REVIEWS_WAITING + 2)]
        await asyncio.wait(uploads, return_when=asyncio.FIRST_COMPLETED)
        for path in ("/coach", "/history"):
            (await asyncio.to_thread(party[1].request, "GET", path)).ok()
        table = [asyncio.to_thread(server.request, "GET", review) for _ in range(10)]
        assert [answer.status for answer in await asyncio.gather(*table)] == [200] * 10

        assert statuses[0] == 429
        assert 1 <= statuses.count(200) < 8
        for each in uploads:
            each.cancel()


def test_the_reviewing_process_is_replaced_if_it_dies_and_ends_with_the_server(own_server):
    def upload():
        return own_server.request("POST", "/api/reviews", sample_log())

    def reviewer():
        children = psutil.Process(own_server.process.pid).children()
        return next(each for each in children if "spawn_main" in " ".join(each.cmdline()))

    upload().ok()
    reviewer().kill()
    assert upload().refusal == (503, "try_again")
    upload().ok()
    second = reviewer()
    own_server.kill()
    eventually(lambda: has_ended(second))


def has_ended(process):
    try:
        return process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


async def test_slow_work_makes_its_own_room_wait_and_no_other_at_that_address():
    pacing = Pacing(enforced=True)
    models = ModelRunner(None, ModelOffer(), pace=1)
    slow, calm = (LiveRoom(code, None, None, 1, models) for code in ("SLOW", "CALM"))

    async def slow_work():
        for _ in range(3):
            until = time.thread_time() + 0.15
            while time.thread_time() < until:
                pass
            await asyncio.sleep(0)
        return "done"

    async def request():
        return await pacing.timed(slow_work(), "home", "SLOW")

    work = asyncio.create_task(request())
    # Time spent waiting for another's work is not one's own.
    assert await pacing.timed(work, "elsewhere", None) == "done"
    turns = [pacing.member("home", slow), pacing.member("home", calm), pacing.other("elsewhere")]
    tasks = [asyncio.create_task(turn) for turn in turns]
    await asyncio.sleep(0)
    assert [task.done() for task in tasks] == [False, True, True]
    tasks[0].cancel()


async def test_timed_work_can_still_be_cancelled():
    async def wait_for_ever():
        try:
            await asyncio.Event().wait()
        except asyncio.CancelledError:
            return "cancelled"

    async def request():
        return await Pacing(enforced=True).timed(wait_for_ever(), "home", None)

    task = asyncio.create_task(request())
    await asyncio.sleep(0)
    task.cancel()
    assert await task == "cancelled"
