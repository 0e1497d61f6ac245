"""Tables that play on through any fault, and keep a ledger of what was acknowledged."""

import asyncio
import http.client
import itertools
import json
import threading
import time
from collections import Counter
from random import Random

from avalon.records import read_game
from avalon.store import open_store
from harness.servers import Server, eventually, peaceful


class Traffic:
    """Any request goes to any node, and a command is repeated under its id until it is answered."""

    def __init__(self, nodes, tables=3):
        self.nodes = nodes
        self.acknowledged = []
        self.troubles = Counter()
        self.parties = [nodes[0].party() for _ in range(tables)]
        self._ids = itertools.count()
        self._stopping = False
        self._failures = []
        self._threads = [threading.Thread(target=self._run, args=(n,)) for n in range(tables)]

    def __enter__(self):
        for thread in self._threads:
            thread.start()
        return self

    def __exit__(self, *_):
        self._stopping = True
        for thread in self._threads:
            thread.join()
        assert self._failures == []

    def wait_for_more(self, count=10):
        goal = len(self.acknowledged) + count
        eventually(lambda: len(self.acknowledged) >= goal or self._failures)

    def _run(self, number):
        party, rng = self.parties[number], Random(number)
        try:
            while not self._stopping:
                self._one_turn(party, rng)
        except InterruptedError:
            pass
        except Exception as error:
            self._failures.append(error)

    def _one_turn(self, party, rng):
        game = self._insist(party[0], rng, "GET", "")["game"]
        if not game or game["winner"]:
            return self._command(party[0], rng, {"type": "start", "options": {"lady": True}})
        for seat in game["waiting"]:
            own = self._insist(party[seat], rng, "GET", "")["game"]
            move = {"approve": rng.random() < 0.7} if own["phase"] == "vote" else peaceful(own)
            self._command(party[seat], rng, {"type": own["phase"], "prompt": own["turn"], **move})
        return None

    def _command(self, member, rng, command):
        command["id"] = f"c{next(self._ids)}"
        self._insist(member, rng, "POST", "/commands", command)
        self.acknowledged.append((member.code, command))

    def _insist(self, member, rng, *request):
        while not self._stopping:
            try:
                answer = member.via(rng.choice(self.nodes)).request(*request)
            except (OSError, http.client.HTTPException):
                self.troubles["no answer"] += 1
            else:
                if answer.status == 200:
                    return answer.ok()
                # Anything else would mean that a move had been lost, or made twice.
                assert answer.refusal == (503, "try_again")
                self.troubles["try_again"] += 1
            time.sleep(0.02)
        raise InterruptedError

    def check(self, log):
        """Kill every node, then look for each acknowledged command in the database itself."""
        for node in self.nodes:
            node.kill()
        database = self.nodes[0].database
        entries, games = asyncio.run(_read(database))
        stored = {(room, seq): (command, facts) for room, seq, command, facts in entries}
        # Each member's joining is one entry, and so is each command.
        seqs = {party[0].code: len(party) for party in self.parties}
        oldest = {code: min(seq for room, seq in stored if room == code) for code in seqs}
        for code, command in self.acknowledged:
            seqs[code] += 1
            if seqs[code] < oldest[code]:
                # It has been pruned. Had it been lost, the later ones would be out of place.
                continue
            command_id, facts = stored[code, seqs[code]]
            assert command_id == command["id"]
            fact = json.loads(facts)[-1]
            if command["type"] == "start":
                assert fact["type"] == "dealt"
            else:
                # A field that was left out, such as the dagger's `partner`, is stored as null.
                move = {k: v for k, v in fact["act"]["move"].items() if v is not None}
                assert move == {k: v for k, v in command.items() if k not in ("id", "prompt")}
        assert all(read_game(json.loads(facts)["record"]).game.outcome for (facts,) in games)
        with Server(database, log=log) as fresh:
            assert all(party[0].via(fresh).game for party in self.parties)
        print(f"{len(self.acknowledged)} commands and {len(games)} games checked; {self.troubles}")


async def _read(database):
    store = await open_store(database)
    try:
        entries = await store.rows("SELECT room, seq, command, facts FROM log")
        return entries, await store.rows("SELECT facts FROM games")
    finally:
        await store.close()
