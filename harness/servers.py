"""A real server process on loopback, and members who talk to it over HTTP."""

import http.client
import json
import os
import re
import subprocess
import sys
import time
import uuid
from pathlib import Path
from urllib.parse import quote

ROOT = Path(__file__).parent.parent
PATIENCE = 30


class Server:
    """`avalon serve`. Started again, it has the same port, database and log."""

    def __init__(
        self, database, *flags, log=None, limits=False, pace=0.02, module="harness.seeded"
    ):
        self.database = str(database)
        self.flags = [*flags, "--pace", str(pace), *([] if limits else ["--no-rate-limits"])]
        self.log = Path(log or f"{database}.log")
        self.module = module
        self.port = 0
        self.process = None

    def start(self):
        command = [sys.executable, "-m", self.module, "serve", "--host", "127.0.0.1"]
        command += ["--port", str(self.port), "--database", self.database, "--lang", "en"]
        command += ["--log-level", "info", "--log-format", "json", *self.flags]
        clean = {
            name: value
            for name, value in os.environ.items()
            if not name.startswith("AVALON_") or name == "AVALON_TEST_SEED"
        }
        logged = self.log.stat().st_size if self.log.exists() else 0
        with self.log.open("ab") as log:
            self.process = subprocess.Popen(command, stdout=log, stderr=log, env=clean, cwd=ROOT)

        def started():
            output = self.log.read_bytes()[logged:].decode(errors="replace")
            assert self.process.poll() is None, output
            return re.search(r'"event": "started".*"port": (\d+)', output)

        self.port = int(eventually(started)[1])
        return self

    def kill(self):
        self.process.kill()
        self.process.wait()

    def __enter__(self):
        return self.start()

    def __exit__(self, *_):
        self.kill()

    @property
    def url(self):
        return f"http://127.0.0.1:{self.port}"

    def request(self, method, path, body=None, token=None, headers=None):
        headers = dict(headers or {})
        if token:
            headers["Authorization"] = f"Bearer {token}"
        if body is not None and not isinstance(body, bytes):
            body = json.dumps(body).encode()
        connection = http.client.HTTPConnection("127.0.0.1", self.port, timeout=PATIENCE)
        try:
            connection.request(method, quote(path, safe="/%?=&"), body, headers)
            return Answer(connection.getresponse())
        finally:
            connection.close()

    def host(self, name="Host", **more):
        created = self.request("POST", "/api/rooms", {"name": name, **more}).ok()
        return Member(self, created["code"], created["token"])

    def profile(self, name):
        made = self.request("POST", "/api/players", {"name": name}).ok()
        return Profile(self, name, made["key"], made["recovery"])

    def friends(self, names=("Ana", "민수", "さくら", "Dev", "Eli")):
        """A party whose members each have a `profile`."""
        host = self.profile(names[0]).host()
        return Party([host, *(self.profile(name).join(host.code) for name in names[1:])])

    def party(self, names=("Ana", "민수", "さくら", "Dev", "Eli")):
        host = self.host(names[0])
        return Party([host, *map(host.invite, names[1:])])


class Answer:
    def __init__(self, response):
        self.status = response.status
        self.headers = response.headers
        self.body = response.read()

    def ok(self):
        assert self.status == 200, (self.status, self.body)
        return json.loads(self.body)

    @property
    def refusal(self):
        fields = json.loads(self.body)
        assert fields["message"]
        return self.status, fields["error"]


class Profile:
    """A profile on one device."""

    def __init__(self, server, name, key, recovery):
        self.server = server
        self.name = name
        self.key = key
        self.recovery = recovery

    def request(self, method, path, body=None, token=None):
        return self.server.request(method, path, body, token, {"Avalon-Player": self.key})

    def me(self, method="GET", path="", body=None):
        return self.request(method, f"/api/players/me{path}", body)

    def host(self):
        created = self.request("POST", "/api/rooms", {"name": self.name}).ok()
        return Member(self.server, created["code"], created["token"], self)

    def knock(self, code, token=None, **body):
        path = f"/api/rooms/{code}/members"
        return self.request("POST", path, {"name": self.name, **body}, token)

    def join(self, code, **body):
        return Member(self.server, code, self.knock(code, **body).ok()["token"], self)

    def door(self, code):
        return self.request("GET", f"/api/rooms/{code}/door").ok()

    def on_new_device(self):
        answer = self.server.request("POST", "/api/players/recover", {"recovery": self.recovery})
        return Profile(self.server, self.name, answer.ok()["key"], self.recovery)


class Member:
    def __init__(self, server, code, token, profile=None):
        self.profile = profile
        self.server = server
        self.code = code
        self.token = token

    def request(self, method, path="", body=None):
        return self.server.request(method, f"/api/rooms/{self.code}{path}", body, self.token)

    def invite(self, name, **more):
        path = f"/api/rooms/{self.code}/members"
        joined = self.server.request("POST", path, {"name": name, **more}).ok()
        return Member(self.server, self.code, joined["token"])

    def via(self, server):
        return Member(server, self.code, self.token)

    def attempt(self, kind, **fields):
        return self.request("POST", "/commands", {"id": uuid.uuid4().hex, "type": kind, **fields})

    def send(self, kind, **fields):
        self.attempt(kind, **fields).ok()

    def insist(self, kind, **fields):
        """Send it until the server has given up on whoever has gone."""
        eventually(lambda: self.attempt(kind, **fields).status == 200)

    @property
    def id(self):
        return self.room["you"]

    @property
    def room(self):
        return self.request("GET").ok()

    @property
    def game(self):
        return self.room["game"]


class Party(list):
    """The members of a room, in seating order."""

    def start(self, **fields):
        self[0].send("start", **fields)
        return self

    def roles(self):
        return [member.game["role"] for member in self]

    def step(self, policy=None, skip=()):
        """Answer every prompt of the current turn."""
        turn = self[0].game["turn"]
        for seat, member in enumerate(self):
            game = member.game
            if game["prompt"] and game["turn"] == turn and seat not in skip:
                answer(member, game, policy or peaceful)

    def play_until(self, phase, policy=None):
        while (now := self[0].game["phase"]) != phase:
            assert now != "over", f"the game ended before {phase}"
            self.step(policy)


def answer(member, game, policy):
    member.send(game["prompt"]["type"], prompt=game["prompt"]["id"], **policy(game))


def peaceful(game):
    """Propose the first seats, approve, succeed, and pick the first target."""
    prompt = game["prompt"]
    match prompt["type"]:
        case "propose":
            quest = prompt["quests"][0]
            return {"team": prompt["seats"][: quest["size"]], "quest": quest["quest"]}
        case "vote":
            return {"approve": True}
        case "quest":
            return {"success": True}
    return {"target": prompt["targets"][0]}


def eventually(check, patience=PATIENCE):
    """The first true value of `check`. The limit only keeps a broken test from hanging."""
    give_up = time.monotonic() + patience
    while not (value := check()):
        assert time.monotonic() < give_up, "it never happened"
        time.sleep(0.02)
    return value
