"""A room driven directly, with no server: commands in, the next room out."""

from random import Random

import msgspec
import pytest

from avalon import AvalonError
from avalon.rooms import storage
from avalon.rooms.commands import Context, outcome, read_command
from avalon.rooms.commands.entry import Join
from avalon.rooms.room import SERVER, Room
from avalon.rooms.views import own_view, shared_view, whole_view
from harness.servers import peaceful


class Evening:
    def __init__(self, players=5, seed=0):
        self.room = Room("CFHJKM")
        self.now = 1_000_000
        self.gone = set()
        self.log = []
        self.rng = Random(seed)
        for name in ["Ana", "Bo", "Cy", "Dev", "Eli", "Fay", "Gus", "Hal", "Ivy", "Jo"][:players]:
            self.join(name)

    def run(self, member, command):
        context = Context(member, self.now, self.rng, self.gone.__contains__)
        facts, self.room = outcome(command, self.room, context)
        self.log.append((self.now, storage.encode_facts(facts)))

    def join(self, name, on_device_of=SERVER, **more):
        token = f"token {len(self.log)}"
        self.run(on_device_of, Join(token, name, id="join", **more))
        return self.room.keys_with(token).member

    def send(self, sender, kind, **fields):
        self.run(sender, read_command({"id": "x", "type": kind, **fields}))
        return self

    def refusal(self, sender, kind, **fields):
        with pytest.raises(AvalonError) as error:
            self.send(sender, kind, **fields)
        return error.value.code

    def start(self, **fields):
        return self.send(self.room.host, "start", **fields)

    def view(self, member):
        view = whole_view(shared_view(self.room, (), False), own_view(self.room, member))
        return msgspec.json.decode(msgspec.json.encode(view))

    def game(self, member=1):
        return self.view(member)["game"]

    def step(self, policy=peaceful):
        games = {member.id: self.game(member.id) for member in self.room.members}
        for member, game in games.items():
            if game["prompt"]:
                self.send(member, game["phase"], prompt=game["turn"], **policy(game))

    def play_until(self, phase):
        while self.room.play.state.board.phase != phase:
            self.step()
        return self

    def agree(self, *members):
        for member in members:
            self.send(member, "consent", motion=self.question.id, agree=True)

    @property
    def question(self):
        return self.room.motion or self.room.requests[0]

    @property
    def notices(self):
        return [(line.notice, line.name, *line.names) for line in self.room.chat if line.notice]
