"""A club on a real server, as one visitor talks to it over HTTP."""

import csv
import io
import uuid
from base64 import b64encode
from datetime import date, timedelta
from random import Random

from avalon.engine import Options, Setup
from avalon.engine.advice import RECOMMENDED_ROLES

FIVE_ROLES = ("merlin", "percival", "servant", "assassin", "morgana")


class ClubVisitor:
    """Someone with a profile, or with the key of a link, or with both or neither."""

    def __init__(self, server, club, profile=None, key=None):
        self.server = server
        self.club = club
        self.profile = profile
        self.key = key

    @classmethod
    def founder(cls, server, name="Ana", club="Camelot", **more):
        profile = server.profile(name)
        founded = profile.request("POST", "/api/clubs", {"name": club, **more}).ok()
        return cls(server, founded["id"], profile)

    def request(self, method, path="", body=None):
        headers = {"Avalon-Player": self.profile.key} if self.profile else {}
        return self.server.request(method, f"/api/clubs/{self.club}{path}", body, self.key, headers)

    def get(self, path=""):
        return self.request("GET", path).ok()

    def attempt(self, kind, command_id=None, **fields):
        body = {"id": command_id or uuid.uuid4().hex, "command": {"type": kind, **fields}}
        return self.request("POST", "/commands", body)

    def send(self, kind, **fields):
        self.attempt(kind, **fields).ok()

    def via(self, server):
        return ClubVisitor(server, self.club, self.profile, self.key)

    def invited(self, name):
        """A new profile that has the invitation, and has not joined."""
        profile = self.server.profile(name)
        return ClubVisitor(self.server, self.club, profile, self.get()["invitation"])

    def invite(self, name, **body):
        visitor = self.invited(name)
        visitor.request("POST", "/members", body).ok()
        return ClubVisitor(self.server, self.club, visitor.profile)

    def reader(self):
        self.send("configure", open_standings=True)
        return ClubVisitor(self.server, self.club, key=self.get()["standings_key"])

    @property
    def id(self):
        return self.get()["you"]

    @property
    def ids(self):
        """Of all the club's players, by name."""
        return {player["name"]: player["id"] for player in self.get()["players"]}

    def game(self, names, winner="good", reason="quests", roles=FIVE_ROLES, **more):
        """As `enter_result` takes it. A name that is new is added to the club."""
        for name in set(names) - set(self.ids):
            self.send("add_player", name=name)
        ids = self.ids
        seats = [{"player": ids[n], "role": role} for n, role in zip(names, roles, strict=True)]
        return {"seats": seats, "winner": winner, "reason": reason, **more}

    def enter(self, *names, **more):
        self.send("enter_result", game=self.game(names, **more))

    def upload(self, file, path="/imports", **more):
        content = file.encode() if isinstance(file, str) else file
        body = {"file": b64encode(content).decode(), "file_name": "old.csv", **more}
        return self.request("POST", path, body)

    def results(self):
        return self.get("/results")["results"]

    def rungs(self, season="all"):
        """The ladder's lines, by name and without the ids."""
        standings = self.get(f"/ladder?season={season}")
        return {
            standings["names"][rung.pop("player")]: rung for rung in standings["ladder"]["rungs"]
        }

    def scores(self, season="all"):
        games = {name: rung["games"] for name, rung in self.rungs(season).items()}
        return {name: (each["wins"], each["of"]) for name, each in games.items()}


def made_up_sheet(names, games, first_day=date(2024, 1, 4), on_a_day=6, days_apart=7, seed=1):
    """A CSV file of games among these people, of whom the earlier in the list win more often."""
    rng = Random(seed)
    text = io.StringIO()
    writer = csv.writer(text)
    writer.writerow(["Date", "Game", "Name", "Role", "Winner"])
    for number in range(games):
        size = min(len(names), rng.choice([5, 6, 7, 7, 8, 9, 10]))
        deck = Setup.for_table(size, RECOMMENDED_ROLES[size], Options()).deck
        seats = list(zip(rng.sample(range(len(names)), size), deck, strict=True))
        lead = sum((0.5 - p / len(names)) * (1 if role.side == "good" else -1) for p, role in seats)
        winner = "Good" if rng.gauss(lead, 1) > 0 else "Evil"
        day = first_day + timedelta(days=number // on_a_day * days_apart)
        writer.writerows([day, number + 1, names[p], role.value, winner] for p, role in seats)
    return text.getvalue()
