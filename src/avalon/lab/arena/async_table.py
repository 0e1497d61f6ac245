"""Play one game among players who may take their time, with discussion rounds and belief probes.

Without those it is the very game that `table.py` plays, which is kept apart because it is quicker.
"""

import asyncio
from collections.abc import Coroutine, Iterable, Sequence
from dataclasses import dataclass, field
from typing import Any, TypeVar

from avalon.bots.players import Names, Player
from avalon.bots.talk import Level, converses, next_cue
from avalon.engine import Role
from avalon.engine.game import Game
from avalon.lab.arena.measures import Probe
from avalon.lab.arena.table import seat_names

Value = TypeVar("Value")

_DISCUSSED = ("propose", "assassinate")
# In these phases no seat's choice is shown before the last is in.
_SIMULTANEOUS = ("vote", "quest")


@dataclass
class AsyncTable:
    game: Game
    players: Sequence[Player]
    names: Names
    talk: Level
    discussion: int
    is_probed: bool
    probes: list[Probe] = field(default_factory=list)

    async def play_out(self) -> None:
        game = self.game
        while game.waiting:
            board = game.view()
            if board.phase in _DISCUSSED:
                await self._discuss(game.waiting[0])
            await self._converse()
            seats = self._next_to_move()
            for seat in seats:
                await self._say_phrase(seat)
            moves = await together(self.players[seat].move(game.view(seat)) for seat in seats)
            for seat, move in zip(seats, moves, strict=True):
                game.play(seat, move)
            if self.is_probed and game.view().round != board.round:
                await self._probe()

    def _next_to_move(self) -> list[int]:
        """Bots that converse move last. Slow players decide at the same time, where they may."""
        waiting = self.game.waiting
        seats = [seat for seat in waiting if not converses(self.players[seat].bot)] or waiting
        slow = [seat for seat in seats if self.players[seat].waits]
        is_together = seats[0] in slow and self.game.view().phase in _SIMULTANEOUS
        return slow if is_together else [seats[0]]

    async def _discuss(self, first: int) -> None:
        """Whoever has to decide speaks first, and then everyone else, clockwise."""
        for turn in range(self.discussion * len(self.players)):
            seat = (first + turn) % len(self.players)
            player = self.players[seat]
            if self.talk == "off" and converses(player.bot):
                continue
            if line := await player.speak(self.game.view(seat), self.names):
                self.game.say(line)
                await self._converse()

    async def _converse(self) -> None:
        # In a discussion our bots have turns of their own, so out of turn they only answer.
        level: Level = "little" if self.discussion and self.talk == "full" else self.talk
        bots = [player.bot for player in self.players]
        while cue := next_cue(self.game.view(), bots, seat_names(len(bots)), level):
            self.game.say(await self.players[cue.seat].reply(self.game.view(cue.seat), cue))

    async def _say_phrase(self, seat: int) -> None:
        player = self.players[seat]
        if not converses(player.bot) and (said := await player.phrase(self.game.view(seat))):
            self.game.say(said)
            await self._converse()

    async def _probe(self) -> None:
        # It loads NumPy.
        from avalon.lab.arena.probes import before_the_reveal, score

        views = [before_the_reveal(self.game.view(seat)) for seat in range(len(self.players))]
        sides = [view.side for view in views]
        merlin = next((view.seat for view in views if view.role is Role.MERLIN), None)
        asked = zip(self.players, views, strict=True)
        answers = await together(player.believe(view) for player, view in asked)
        for view, given in zip(views, answers, strict=True):
            if given is not None:
                self.probes.append(score(view, given, sides, merlin))


async def together(jobs: Iterable[Coroutine[Any, Any, Value]]) -> list[Value]:
    """Run them at once. The first to fail cancels the rest, and its error is raised as it is."""
    tasks = [asyncio.create_task(job) for job in jobs]
    try:
        return await asyncio.gather(*tasks)
    finally:
        if unfinished := [task for task in tasks if task.cancel()]:
            await asyncio.gather(*unfinished, return_exceptions=True)
