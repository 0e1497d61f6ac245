"""`avalon serve --share`, with a stand-in for cloudflared. Nothing here leaves loopback."""

import json
import re
import subprocess
import sys

import psutil
import pytest

from avalon.server import tunnel
from harness.servers import Server, eventually

PUBLIC = "https://four-plain-words-here.trycloudflare.com"
ADDRESS = f"INF |  {PUBLIC}  |"
CONNECTED = "INF Registered tunnel connection connIndex=0"
NO_ADDRESS = 'failed to request quick Tunnel: Post "https://api.trycloudflare.com/tunnel": EOF'

STAND_IN = """#!{python}
import json, os, signal, sys, time
signal.signal(signal.SIGTERM, signal.SIG_IGN if {is_stubborn} else signal.SIG_DFL)
with open({notes!r}, "w") as notes:
    json.dump([os.getpid(), sys.argv[1:]], notes)
print(*{lines!r}, sep="\\n", file=sys.stderr, flush=True)
time.sleep({seconds})
"""


class StandIn:
    def __init__(self, folder):
        self.program = folder / "cloudflared"
        self.notes = folder / "notes.json"

    def prints(self, *lines, seconds=120, is_stubborn=False):
        values = {"lines": lines, "seconds": seconds, "is_stubborn": is_stubborn}
        script = STAND_IN.format(python=sys.executable, notes=str(self.notes), **values)
        self.program.write_text(script)
        self.program.chmod(0o755)

    @property
    def started(self):
        """Its process id and its arguments."""
        return json.loads(eventually(lambda: self.notes.exists() and self.notes.read_text()))

    def visitor(self):
        """Sends requests where the tunnel would forward them."""
        through = Server("")
        through.port = int(re.fullmatch(r"http://127\.0\.0\.1:(\d+)", self.started[1][-1])[1])
        return through


@pytest.fixture
def cloudflared(tmp_path, monkeypatch):
    # Only this folder is searched, so a real cloudflared can never be started.
    monkeypatch.setenv("PATH", str(tmp_path))
    return StandIn(tmp_path)


def share(tmp_path, *flags):
    command = [sys.executable, "-m", "avalon", "serve", "--share", "--lang", "en", *flags]
    command += ["--host", "127.0.0.1", "--port", "0", "--database", str(tmp_path / "avalon.db")]
    return subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True)


@pytest.mark.parametrize("is_stubborn", [False, True])
def test_the_link_is_the_public_one_and_the_tunnel_ends_with_the_server(
    cloudflared, tmp_path, is_stubborn
):
    cloudflared.prints(ADDRESS, CONNECTED, is_stubborn=is_stubborn)
    with Server(tmp_path / "avalon.db", "--share") as server:
        assert server.request("GET", "/api/site").ok() == {
            "url": PUBLIC,
            "local_urls": [],
            "hall": False,
        }
        headers = {"Host": PUBLIC.removeprefix("https://"), "Origin": PUBLIC}
        made = cloudflared.visitor().request("POST", "/api/players", {"name": "Ana"}, None, headers)
        assert "Secure" in made.headers["Set-Cookie"]
        server.process.terminate()
        assert server.process.wait() == 0
    assert not psutil.pid_exists(cloudflared.started[0])
    printed = server.log.read_text()
    assert f"ready at {PUBLIC}" in printed
    assert "changes at each start" in printed


def test_a_visitor_through_it_cannot_pass_for_this_machine_or_for_another_visitor(
    cloudflared, tmp_path
):
    cloudflared.prints(ADDRESS, CONNECTED)
    with Server(tmp_path / "avalon.db", "--share", limits=True) as server:
        through = cloudflared.visitor()
        disguise = {"Host": "localhost", "X-Forwarded-For": "127.0.0.1"}
        assert through.request("GET", "/metrics", headers=disguise).status == 404
        assert server.request("GET", "/metrics").status == 200

        def guess(way_in, forwarded):
            headers = {"X-Forwarded-For": forwarded}
            return way_in.request("GET", "/api/rooms/CFHJKM/door", headers=headers).status

        # Cloudflare appends the visitor's real address to whatever they claimed.
        assert 429 in {guess(through, f"10.0.0.{n}, 192.0.2.1") for n in range(80)}
        assert guess(through, "192.0.2.2") == 404
        # On the usual port nobody is believed, so the host's own allowance is what counts.
        assert guess(server, "192.0.2.1") == 404


def test_a_tunnel_that_dies_is_reported_and_the_server_goes_on(cloudflared, tmp_path):
    cloudflared.prints(ADDRESS, CONNECTED, seconds=0)
    with Server(tmp_path / "avalon.db", "--share") as server:
        eventually(lambda: "tunnel_ended" in server.log.read_text())
        assert server.request("GET", "/healthz").status == 200


@pytest.mark.parametrize(
    ("lines", "flags", "cause"),
    [
        (None, [], "Install it"),
        ([NO_ADDRESS], [], "failed to request quick Tunnel"),
        ([ADDRESS, CONNECTED], ["--public-url", "https://a.example"], "leave out --public-url"),
    ],
)
def test_when_there_is_no_tunnel_it_says_why(cloudflared, tmp_path, lines, flags, cause):
    if lines:
        cloudflared.prints(*lines, seconds=0)
    process = share(tmp_path, *flags)
    printed, complaint = process.communicate()
    assert process.returncode == 2
    assert cause in complaint
    assert "ready at" not in printed


async def test_an_address_that_never_connects_is_not_given_out(cloudflared, monkeypatch):
    cloudflared.prints(ADDRESS, "ERR Unable to establish connection")
    monkeypatch.setattr(tunnel, "START_SECONDS", 3)
    with pytest.raises(tunnel.TunnelError, match=r"share\.timed_out"):
        async with tunnel.tunnel_to(1):
            pass


def test_stopping_while_it_connects_leaves_no_tunnel_behind(cloudflared, tmp_path):
    cloudflared.prints(ADDRESS)
    process = share(tmp_path)
    process_id, _ = cloudflared.started
    process.terminate()
    process.communicate()
    assert process.returncode == 0
    assert not psutil.pid_exists(process_id)
