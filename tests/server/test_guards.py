import asyncio
import json
import re
from pathlib import Path

import aiohttp
import pytest

from avalon.live import registry
from avalon.server.access import limits
from avalon.server.config import Config
from avalon.server.run import running
from harness.servers import Member, Server
from tests.games import ROOT
from tests.sockets import Socket


@pytest.fixture
def guarded(tmp_path):
    with Server(tmp_path / "avalon.db", limits=True) as server:
        yield server


@pytest.mark.parametrize(
    ("body", "refusal"),
    [
        (b'{"name": "' + b"a" * 20_000 + b'"}', (413, "too_large")),
        (b'{"name": "Ana", "x": ' + b"[" * 9 + b"]" * 9 + b"}", (400, "too_deep")),
        (b'{"x": ' + b"[" * 8000 + b"]" * 8000 + b"}", (400, "too_deep")),
        (b'{"name": "\xff"}', (400, "invalid_request")),
        (b'{"name": "\\ud800"}', (400, "invalid_request")),
        (b'{"name": 7}', (400, "invalid_request")),
        (b"", (400, "invalid_request")),
        (b"{}", (400, "name_empty")),
        (b'{"name": "' + b"a" * 25 + b'"}', (400, "name_too_long")),
    ],
    ids=range(9),
)
def test_a_bad_body_is_refused_with_its_cause(server, body, refusal):
    assert server.request("POST", "/api/rooms", body).refusal == refusal


def test_chat_has_a_limit_that_brackets_do_not_trip(server):
    host = server.host()
    host.send("chat", text="[{" * 250)
    assert host.attempt("chat", text="a" * 501).refusal == (400, "chat_too_long")
    assert host.attempt("chat", id="\0", text="a").refusal == (400, "invalid_request")


async def test_an_oversized_frame_closes_only_its_own_socket(server, session):
    host = server.host()
    big, other = await Socket.of(session, host), await Socket.of(session, host)
    await big.raw.send_str("a" * 20_000)
    assert await big.closed() == 1009
    assert (await other.send("add_bot"))["type"] == "ack"


async def test_a_member_has_only_so_many_sockets(server, session):
    host = server.host()
    sockets = [await Socket.of(session, host) for _ in range(limits.MAX_SOCKETS_PER_MEMBER + 1)]
    assert [socket.first.get("error") for socket in sockets[-2:]] == [None, "too_many_sockets"]


async def test_another_sites_page_cannot_open_a_socket(server, session):
    host = server.host()
    assert (await Socket.open(session, server.url, host.code, host.token, origin=server.url)).room
    for origin in ("http://other.invalid", "null", f"{server.url}0"):
        with pytest.raises(aiohttp.WSServerHandshakeError, match="403"):
            await Socket.open(session, server.url, host.code, host.token, origin=origin)


def test_pages_carry_a_strict_policy(server):
    policy = server.request("GET", "/").headers["Content-Security-Policy"]
    assert policy.startswith("default-src 'none'; script-src 'self';")
    assert not re.search(r"unsafe|\*", policy)
    hostile = server.request("GET", "/", headers={"Host": "a; script-src *"})
    assert "*" not in hostile.headers["Content-Security-Policy"]


async def test_ten_friends_behind_one_address_meet_no_limit(guarded, session):
    for _ in range(20):
        assert Member(guarded, "CFHJKM", "typo").request("GET").status == 404
    party = guarded.party([f"Friend {letter}" for letter in "ABCDEFGHJK"])
    for member in party * 5:
        assert (await Socket.of(session, member)).room
        member.send("chat", text="hello")
    for _ in range(3):
        party.start().play_until("over")


def guess(server, **headers):
    return server.request(
        "POST", "/api/rooms/CFHJKM/members", {"name": "x"}, headers=headers
    ).status


def test_guessing_codes_is_cut_off_but_members_play_on(guarded):
    host = guarded.host()
    # Forged addresses do not help: no proxy is trusted.
    statuses = [guess(guarded, **{"X-Forwarded-For": f"192.0.2.{n}"}) for n in range(70)]
    assert (statuses[59], statuses[-1]) == (404, 429)
    right = guarded.request("POST", f"/api/rooms/{host.code}/members", {"name": "x"})
    assert (right.refusal, right.headers["Retry-After"]) == ((429, "too_fast"), "5")
    assert Member(guarded, host.code, "guess").request("GET").status == 429
    host.send("add_bot")


def test_behind_a_trusted_proxy_each_visitor_has_their_own_limit(tmp_path):
    with Server(tmp_path / "avalon.db", "--trusted-proxies", "127.0.0.1", limits=True) as server:
        forged = [guess(server, **{"X-Forwarded-For": f"10.0.0.{n}, 192.0.2.1"}) for n in range(70)]
        assert (forged[-1], guess(server, **{"X-Forwarded-For": "192.0.2.2"})) == (429, 404)


def test_floods_of_rooms_and_chat_are_cut_off(guarded):
    party = guarded.party()
    assert {party[0].attempt("chat", text="spam").status for _ in range(60)} == {200, 429}
    party[1].send("chat", text="quiet, please")
    party.start()
    made = {guarded.request("POST", "/api/rooms", {"name": "x"}).status for _ in range(70)}
    assert made == {200, 429}


def stored_bytes(server):
    return b"".join(file.read_bytes() for file in Path(server.database).parent.glob("avalon.db*"))


def test_no_token_is_stored_and_no_secret_is_logged(own_server):
    party = own_server.party().start(options={"lady": True})
    link = party[0].request("POST", "/links").ok()["link"]
    party[0].send("chat", text="a private joke")
    party.play_until("assassinate")
    own_server.request(
        "GET", "/", headers={"Authorization": f"Bearer {party[0].token}" + "x" * 9000}
    )

    log = own_server.log.read_text()
    for secret in (link, *(member.token for member in party)):
        assert secret.encode() not in stored_bytes(own_server)
        assert secret not in log
    events = [json.loads(line) for line in log.splitlines() if line.startswith("{")]
    assert "room_created" in [event["event"] for event in events]
    assert not re.search("merlin|servant|minion|assassin|private joke|민수", log)


def finished_and_deleted(server):
    party = server.party(["Rumpelstiltskin", "B", "C", "D", "E"]).start()
    party.play_until("over")
    assert party[1].request("DELETE").refusal == (403, "host_only")
    party[0].request("DELETE").ok()
    return party[0]


async def test_seven_days_after_a_room_is_deleted_nothing_of_it_is_on_disk(tmp_path, monkeypatch):
    server = Server(tmp_path / "avalon.db")
    async with running(Config(host="127.0.0.1", port=0, database=server.database)) as live:
        server.port = live.port
        owner = await asyncio.to_thread(finished_and_deleted, server)
        deleted_at = registry.now()
        for days, is_kept in ((6.9, True), (7.1, False)):
            monkeypatch.setattr(
                registry, "now", lambda days=days: deleted_at + int(days * 86_400_000)
            )
            await live.service.registry.expire()
            assert (b"Rumpelstiltskin" in stored_bytes(server)) == is_kept
        assert (await asyncio.to_thread(owner.request, "POST", "/restore")).status == 404


def test_a_host_header_that_is_no_address_is_refused(server):
    for path in ("/api/site", "/"):
        answer = server.request("GET", path, headers={"Host": "a:b:c"})
        assert answer.refusal == (400, "invalid_request")


def test_a_link_that_a_chat_app_has_added_to_still_opens(server):
    for path in ("/r/CFHJKM/", "/tv/CFHJKM/", "/review/abc/", "/rules/", "/me"):
        assert server.request("GET", path).status == 200


def test_leaving_twice_succeeds(server):
    guest = server.host().invite("Guest")
    for _ in range(2):
        guest.send("leave", id="bye")
    assert guest.attempt("chat", text="boo").refusal == (401, "not_a_member")


def test_moving_to_another_device_does_not_renew_the_allowance_for_chat(guarded):
    host = guarded.host()
    assert {host.attempt("chat", text="spam").status for _ in range(40)} == {200, 429}
    moved = host.invite("", link=host.request("POST", "/links").ok()["link"])
    assert 429 in {moved.attempt("chat", text="spam").status for _ in range(10)}


def left_to_the_bots(server):
    host = server.host()
    for _ in range(4):
        host.send("add_bot", bot="logic")
    host.send("start")
    host.send("leave")
    return host


async def test_idle_rooms_leave_memory_and_empty_ones_expire(database, session, monkeypatch):
    async with running(Config(host="127.0.0.1", port=0, database=database)) as live:
        server = Server(database)
        server.port = live.port
        rooms = live.service.registry
        played = await asyncio.to_thread(lambda: server.party().start()[0])
        empty, watched = [await asyncio.to_thread(server.host) for _ in range(2)]
        socket = await Socket.of(session, watched)
        deserted = await asyncio.to_thread(left_to_the_bots, server)

        await rooms.forget_idle()
        await rooms.expire()
        assert len(rooms.rooms) == 4
        monkeypatch.setattr(
            registry, "now", lambda now=registry.now: now() + registry.EXPIRES_AFTER + 1
        )
        await rooms.forget_idle()
        assert list(rooms.rooms) == [watched.code]
        await rooms.expire()
        members = (played, empty, deserted)
        answers = [await asyncio.to_thread(each.request, "GET") for each in members]
        assert [answer.status for answer in answers] == [200, 404, 404]
        assert await socket.closed() == 4001


def test_health_and_metrics(server):
    server.host().send("add_bot")
    assert server.request("GET", "/healthz").ok() == {"ok": True}
    metrics = server.request("GET", "/metrics").body.decode()
    documented = re.findall(
        r"`(avalon_\w+)`",
        (ROOT / "docs/hosting.md").read_text(encoding="utf-8").partition("## Watching it")[2],
    )
    assert documented
    assert all(f"# TYPE {name} " in metrics for name in documented)
    assert float(re.search(r"^avalon_command_seconds_count (\S+)", metrics, re.MULTILINE)[1]) >= 1
