"""Twin anonymous games, which differ only in who is in which seat, must give the same bytes.

What happens at the table is scripted by seat, and what happens in the room by person. So whatever
ties a seat to its person makes the twins differ.
"""

import itertools
import json
from random import Random
from types import SimpleNamespace

import pytest

from avalon import Deal
from avalon.live import clock
from avalon.live.presence import Presence
from avalon.rooms import views
from avalon.rooms.commands import lobby, members, moves, requests, talk
from avalon.server.access import tokens
from avalon.server.config import Config
from avalon.server.run import running
from harness.servers import peaceful
from tests.sockets import Socket

NAMES = ("Ana", "Bo", "Cy", "Dev", "Eli", "Onlooker")
ONLOOKER = 5
DEAL = Deal(("merlin", "servant", "servant", "assassin", "minion"))
# By viewer, the person in each seat in each twin. Ana owns the room and hosts it. The viewer has
# seat 2 if they have one, and everyone else changes places.
TWINS = {
    0: ((1, 2, 0, 3, 4), (4, 3, 0, 1, 2)),
    2: ((0, 1, 2, 3, 4), (4, 0, 2, 1, 3)),
    ONLOOKER: ((0, 1, 2, 3, 4), (4, 2, 3, 0, 1)),
}


@pytest.fixture
def transcript(tmp_path, monkeypatch, session):
    databases = (tmp_path / f"{number}.db" for number in itertools.count())

    async def run(order, viewer):
        time = SimpleNamespace(now=1_800_000_000)
        frozen = SimpleNamespace(time_ns=lambda: time.now * 10**9)
        secrets = (f"secret-{number}" for number in itertools.count())
        monkeypatch.setattr(clock, "time", frozen)
        monkeypatch.setattr(tokens, "secrets", Predictable(secrets))
        monkeypatch.setattr(lobby, "draw", lambda *_: DEAL)
        monkeypatch.setattr(lobby, "_shuffled", lambda *_: tuple(person + 1 for person in order))
        database = str(next(databases))
        config = Config(host="127.0.0.1", port=0, database=database, rate_limits=False, hall=True)
        async with running(config, Random(0)) as server:
            evening = Evening(session, server, time, order, viewer)
            await evening.gather()
            await evening.play()
            return evening

    return run


class Predictable:
    def __init__(self, secrets):
        self.token_urlsafe = lambda _: next(secrets)
        self.choice = Random(0).choice


class Evening:
    def __init__(self, session, server, time, order, viewer):
        self.session, self.server, self.time = session, server, time
        self.url = f"http://127.0.0.1:{server.port}"
        self.order, self.viewer = order, viewer
        self.keys, self.tokens, self.sockets = [], [], []
        self.ids = map(str, itertools.count())
        self.code = ""
        self.answers = []

    async def call(self, person, method, path, body=None, with_token=True):
        headers = {"Avalon-Player": self.keys[person]} if person is not None else {}
        if with_token and person is not None and person < len(self.tokens):
            headers["Authorization"] = f"Bearer {self.tokens[person]}"
        url = self.url + path.replace("ROOM", f"/api/rooms/{self.code}")
        async with self.session.request(method, url, json=body, headers=headers) as response:
            answer = response.status, await response.read()
        if person in (self.viewer, None):
            self.answers.append((path, *answer))
        return answer

    async def ok(self, *request, **more):
        status, body = await self.call(*request, **more)
        assert status == 200, body
        return json.loads(body)

    async def attempt(self, person, kind, **fields):
        command = {"id": next(self.ids), "type": kind, **fields}
        return await self.call(person, "POST", "ROOM/commands", command)

    async def send(self, person, kind, /, **fields):
        status, body = await self.attempt(person, kind, **fields)
        assert status == 200, body
        await self.sockets[self.viewer].settle()

    async def at_seat(self, seat, /, kind, **fields):
        await self.send(self.order[seat], kind, **fields)

    @property
    def room(self):
        return self.sockets[self.viewer].room

    async def gather(self):
        for person, name in enumerate(NAMES):
            self.keys.append((await self.ok(None, "POST", "/api/players", {"name": name}))["key"])
            path = "ROOM/members" if person else "/api/rooms"
            body = {"name": name, "watching": person == ONLOOKER}
            joined = await self.ok(person, "POST", path, body)
            self.code = self.code or joined["code"]
            self.tokens.append(joined["token"])
            self.sockets.append(await self.connect(person))
        await self.send(1, "chat", text="Hello before the game")
        await self.send(0, "configure", anonymous=True)
        await self.send(0, "start")

    async def connect(self, person):
        return await Socket.open(self.session, self.url, self.code, self.tokens[person])

    async def disconnect(self, person):
        live = self.server.service.registry.rooms[self.code]
        await self.sockets[person].raw.close()
        while person + 1 in live.presence.connected():
            await self.sockets[self.viewer].settle()

    async def play(self):
        await self.talk()
        await self.turn()
        await self.motions()
        await self.probe()
        await self.comings_and_goings()
        await self.turn()
        await self.turn()
        await self.probe()
        await self.leave()
        await self.probe()
        await self.sockets[self.viewer].settle()
        self.seen = [*self.sockets[self.viewer].frames, *self.answers]

        await self.at_seat(1, "ask", motion="abandon")
        await self.at_seat(2, "consent", motion=self.room["motion"]["id"], agree=True)
        if self.room["motion"]:
            await self.at_seat(4, "consent", motion=self.room["motion"]["id"], agree=True)
        for socket in self.sockets:
            await socket.raw.close()

    async def turn(self):
        games = [(await self.ok(person, "GET", "ROOM"))["game"] for person in self.order]
        for seat, game in enumerate(games):
            if game["prompt"]:
                await self.at_seat(seat, game["phase"], prompt=game["turn"], **peaceful(game))

    async def talk(self):
        for seat in range(5):
            await self.at_seat(seat, "chat", text=f"I trust Ana, said seat {seat}")
            await self.at_seat(seat, "say", phrase="suspect", seats=[(seat + 1) % 5])
        await self.at_seat(0, "pick", prompt=self.room["game"]["turn"], team=[1])
        await self.at_seat(3, "pause")
        await self.at_seat(0, "pause", paused=False)
        for seat in self.room["match"]["seats"]:
            for muted in (True, False):
                await self.attempt(0, "mute", member=seat["member"], muted=muted)

    async def motions(self):
        await self.at_seat(0, "ask", motion="redeal")
        for seat, agree in ((1, True), (3, False), (4, False), (2, False)):
            await self.at_seat(seat, "consent", motion=self.room["motion"]["id"], agree=agree)
        await self.at_seat(3, "ask", motion="bot", seat=3)
        await self.at_seat(3, "resume")

    async def comings_and_goings(self):
        await self.send(1, "rename", name="Bob")
        await self.ok(3, "PATCH", "/api/players/me", {"name": "Devi"})
        link = (await self.ok(4, "POST", "ROOM/links"))["link"]
        moved = await self.ok(4, "POST", "ROOM/members", {"link": link}, with_token=False)
        self.tokens[4] = moved["token"]
        self.sockets[4] = await self.connect(4)

        asleep = [person for person in (0, 1) if person != self.viewer]
        for person in asleep:
            await self.disconnect(person)
        self.time.now += 30
        await self.attempt(self.viewer, "make_host", member=self.viewer + 1)
        await self.probe(by_seat=False)
        for person in asleep:
            self.sockets[person] = await self.connect(person)

    async def leave(self):
        await self.at_seat(0, "leave")
        await self.ok(self.order[3], "DELETE", "/api/players/me")

    async def probe(self, by_seat=True):
        """Look in every other way, and try whatever a person can be made the subject of."""
        viewer = self.viewer
        await self.sockets[viewer].settle()
        for path in ("", "/door", "/blocks", "/history", "/history.csv", "/history.jsonl"):
            await self.call(viewer, "GET", f"ROOM{path}")
        for path in ("/api/players/me/export", "/api/hall/me", "/api/hall/ladder"):
            await self.call(viewer, "GET", path)
        await self.call(None, "GET", "ROOM/door")
        again = await self.connect(viewer)
        await again.raw.close()
        self.answers += again.frames

        for person, name in enumerate(each["name"] for each in self.room["members"][:5]):
            for returning in (True, False):
                await self.call(
                    None, "POST", "ROOM/members", {"name": name, "returning": returning}
                )
            for kind in ("mute", "ban", "remove"):
                await self.attempt(viewer, kind, member=person + 1)
        for seat, holder in enumerate(self.room["match"]["seats"]):
            alias = {"member": holder["member"]}
            for kind in ("ban", "remove", "make_host", "make_admin"):
                await self.attempt(viewer, kind, **alias)
            await self.call(viewer, "POST", "ROOM/blocks", alias)
            await self.call(viewer, "POST", "ROOM/reports", alias | {"complaint": "spam"})
            for motion in ("replace", "seat", "bot") if by_seat and seat == 1 else ():
                await self.attempt(viewer, "ask", motion=motion, seat=seat)


@pytest.mark.parametrize("viewer", TWINS)
async def test_twins_look_the_same_until_the_game_is_over(transcript, viewer):
    one, other = [await transcript(order, viewer) for order in TWINS[viewer]]
    assert one.seen == other.seen
    assert {"unmuted", "bot_stands_in"} <= {line.get("notice") for line in one.room["chat"]}
    # Only now do the two who left go from the room, and they are not the same two.
    assert one.room["match"] is None
    assert one.room["members"] != other.room["members"]


def members_ids_in_the_seats(monkeypatch):
    monkeypatch.setattr(views, "shown_match", lambda room: room.match)


def members_ids_in_a_motion(monkeypatch):
    monkeypatch.setattr(views, "shown_motion", lambda room: room.motion)


def members_ids_in_the_chat(monkeypatch):
    monkeypatch.setattr(talk, "shown_id", lambda room, member: member)


def a_name_in_a_notice(monkeypatch):
    monkeypatch.setattr(moves, "shown_name", lambda room, member: room.member(member).name)


def a_name_in_a_refusal(monkeypatch):
    monkeypatch.setattr(requests, "shown_name", lambda room, member: room.member(member).name)


def a_seat_shown_as_away(monkeypatch):
    def leaky(presence, room):
        return tuple(each.id for each in room.aliases if each.member not in presence.connected())

    monkeypatch.setattr(Presence, "away", leaky)


def a_leaver_named(monkeypatch):
    honest = members.leaving_unseen

    def leaky(room, alias):
        return [*honest(room, alias), members.notice("replaced", room.member(alias.member).name)]

    monkeypatch.setattr(members, "leaving_unseen", leaky)


def the_seating_in_seat_order(monkeypatch):
    honest = lobby._anonymous_deal

    def leaky(room, setup, context):
        return [lobby.SeatingSet(lobby._shuffled(room, context)), *honest(room, setup, context)]

    monkeypatch.setattr(lobby, "_anonymous_deal", leaky)


@pytest.mark.parametrize(
    "plant",
    [
        members_ids_in_the_seats,
        members_ids_in_a_motion,
        members_ids_in_the_chat,
        a_name_in_a_notice,
        a_name_in_a_refusal,
        a_seat_shown_as_away,
        a_leaver_named,
        the_seating_in_seat_order,
    ],
)
async def test_the_same_twins_catch_a_planted_leak(transcript, monkeypatch, plant):
    plant(monkeypatch)
    one, other = [await transcript(order, 2) for order in TWINS[2]]
    assert one.seen != other.seen
