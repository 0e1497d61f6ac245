"""Play many games at once in one process, for bots that spend their time waiting."""

import asyncio
from collections import deque
from collections.abc import Callable
from dataclasses import dataclass, field

from avalon.bots import BOTS
from avalon.bots.models import model_bot
from avalon.bots.models.players import HybridPlayer, ModelPlayer
from avalon.bots.models.prompt_files import Prompts
from avalon.bots.models.questions import Questions
from avalon.bots.players import Player
from avalon.bots.running import BotError, find_bot
from avalon.engine import GameEnded
from avalon.engine.game import Game
from avalon.lab.arena.async_table import AsyncTable, together
from avalon.lab.arena.calls import Calls
from avalon.lab.arena.measures import Measures
from avalon.lab.arena.model_seat import ModelSeat
from avalon.lab.arena.plan import Finished, Plan, Seating
from avalon.lab.arena.run_files import RunFiles
from avalon.prose import player_names
from avalon.records import Record
from avalon.records.record import Origin
from avalon.text import Translator

# The last games of a run all start together, up to so many for each call that may be in flight.
# If they went on starting one by one, the very last would play alone and leave the endpoint idle.
_LAST_GAMES_A_SLOT = 2.5


@dataclass
class ConcurrentGames:
    plan: Plan
    files: RunFiles
    prompts: Prompts
    slots: asyncio.Semaphore
    # None if no model plays.
    calls: Calls | None
    on_finished: Callable[[Finished], None]
    _unstarted: deque[int] = field(default_factory=deque)

    async def play(self, numbers: list[int], at_once: int, is_capped: bool) -> None:
        self._unstarted.extend(numbers)
        # Under a cap, it is better to finish a few games than to begin many.
        last = 0 if is_capped or not self.calls else int(_LAST_GAMES_A_SLOT * (at_once - 1))
        await together(self._play_in_turn(last) for _ in range(min(at_once, len(numbers))))

    async def _play_in_turn(self, last: int) -> None:
        unstarted = self._unstarted
        while unstarted:
            taken = [unstarted.popleft()]
            if len(unstarted) <= last:
                taken += unstarted
                unstarted.clear()
            await together(self._play_game(self.plan.seating(number)) for number in taken)

    async def _play_game(self, seating: Seating) -> None:
        plan = self.plan
        game = Game.from_deal(seating.deal, plan.setup.options)
        players, models = self._seat(seating)
        names = [(name,) for name in player_names(game.view(), None, self._translator)]
        table = AsyncTable(game, players, list(names), plan.talk, plan.discussion, plan.probes)
        try:
            await table.play_out()
        except BotError as fault:
            plan.locate(fault, seating, game)
            raise

        fallbacks = [each for model in models.values() for each in model.fallbacks]
        origin = Origin(fallbacks=tuple(sorted(fallbacks, key=lambda each: each.moment)))
        record = None
        if plan.needs_record(seating):
            record = Record(seating.names(), game, origin).to_json()
        measures = Measures({seat: model.usage for seat, model in models.items()}, table.probes)
        self.on_finished(Finished(seating.number, game.view().latest(GameEnded), record, measures))

    def _seat(self, seating: Seating) -> tuple[list[Player], dict[int, ModelSeat]]:
        plan, questions = self.plan, Questions(self.prompts)
        rngs = zip(plan.seat_rngs(seating, "seat"), plan.seat_rngs(seating, "talk"), strict=True)
        players: list[Player] = []
        models = {}
        for seat, (rng, talk_rng) in enumerate(rngs):
            bot = seating.table[seat].bot
            named = model_bot(bot)
            if named is None:
                players.append(Player(find_bot(bot), rng, talk_rng, self.slots))
                continue
            assert self.calls
            place = {"seed": int(plan.seed), "game": seating.number + 1, "seat": seat, "bot": bot}
            model = models[seat] = ModelSeat(self.calls, named.model, place, self.files.add_call)
            if named.is_hybrid:
                players.append(HybridPlayer(questions, model.ask, rng, talk_rng))
            else:
                # Not the expert, whose wins would be put down to the model.
                players.append(ModelPlayer(questions, model.ask, BOTS["random"], rng))
        return players, models

    @property
    def _translator(self) -> Translator:
        return Translator(self.prompts.language)
