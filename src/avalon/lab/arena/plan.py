"""Who sits where in each game of a run. A game depends only on the seed and its number."""

from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Generator, Sequence
from dataclasses import dataclass
from hashlib import blake2b
from random import Random
from typing import Any, NamedTuple

from avalon.bots import Bot
from avalon.bots.models import model_bot
from avalon.bots.players import needs_a_player
from avalon.bots.running import BotError, find_bot, name_of
from avalon.bots.talk import LEVELS, Level
from avalon.engine import AvalonError, GameEnded, Setup
from avalon.engine.deal import Deal
from avalon.engine.game import Game
from avalon.engine.setup import options_on
from avalon.lab.arena.measures import Measures
from avalon.lab.arena.table import play_out
from avalon.records import Record

# With more, a seat could run out of typed lines in a long game.
MAX_DISCUSSION = 5


class Entrant(NamedTuple):
    # In records it tells the entrants apart, even when they are the same bot.
    letter: str
    bot: Bot | str


class Seating(NamedTuple):
    """One game, before it is played. Games and deals are numbered from 0."""

    number: int
    deal_number: int
    deal: Deal
    table: tuple[Entrant, ...]

    def names(self) -> list[str]:
        seated: Counter[str] = Counter()
        names = []
        for letter, bot in self.table:
            seated[letter] += 1
            names.append(f"{letter}{seated[letter]} {name_of(bot)}")
        return names


class Finished(NamedTuple):
    """One game, after it is played."""

    number: int
    end: GameEnded
    record: dict[str, Any] | None = None
    measures: Measures | None = None


@dataclass(frozen=True, kw_only=True)
class Plan(ABC):
    setup: Setup
    games: int
    seed: int
    recorded: bool
    talk: Level = "full"
    discussion: int = 0
    probes: bool = False
    # So many of the first games keep their records in memory, for a report.
    records_kept: int = 0

    def __post_init__(self) -> None:
        check_count("games", self.games)
        if self.talk not in LEVELS:
            raise invalid_argument(f"`talk` is one of {', '.join(LEVELS)}, not {self.talk!r}.")
        if self.discussion not in range(MAX_DISCUSSION + 1):
            message = f"`discussion` is 0 to {MAX_DISCUSSION} rounds, not {self.discussion!r}."
            raise invalid_argument(message)
        for _, bot in self.entrants:
            if not model_bot(bot):
                find_bot(bot)

    @property
    @abstractmethod
    def entrants(self) -> Sequence[Entrant]: ...

    @property
    @abstractmethod
    def deals(self) -> int: ...

    @property
    @abstractmethod
    def games_a_deal(self) -> int: ...

    @abstractmethod
    def seatings(self, deal_number: int) -> list[Seating]:
        """The games of one deal, in order."""

    def settings(self) -> dict[str, Any]:
        """All that must stay the same for a stopped run to go on. The number of games need not."""
        options = self.setup.options
        return {
            "seed": int(self.seed),
            "bots": [name_of(bot) for _, bot in self.entrants],
            "roles": self.setup.deck,
            "options": {name: getattr(options, name) for name in options_on(options)},
            "talk": self.talk,
            "discussion": int(self.discussion),
            "probes": self.probes,
        }

    def seating(self, number: int) -> Seating:
        deal_number, place = divmod(number, self.games_a_deal)
        return self.seatings(deal_number)[place]

    @property
    def has_models(self) -> bool:
        return any(model_bot(bot) for _, bot in self.entrants)

    @property
    def is_plain(self) -> bool:
        """Whether `play` can play it. If not, it takes `concurrent.py`."""
        if self.has_models or self.discussion or self.probes:
            return False
        return not any(needs_a_player(find_bot(bot)) for _, bot in self.entrants)

    def play(self, numbers: range) -> Generator[list[Finished] | BotError, None, None]:
        """Play these deals in order. A bot's fault is yielded last, so no earlier game is lost."""
        try:
            for number in numbers:
                yield [self._play_game(seating) for seating in self.seatings(number)]
        except BotError as fault:
            yield fault

    def needs_record(self, seating: Seating) -> bool:
        return self.recorded or seating.number < self.records_kept

    def rng(self, deal_number: int, use: str) -> Random:
        # Hashed, because a Random's state gives its seed away, and ours would lead to the deal.
        digest = blake2b(f"{self.seed}/{deal_number}/{use}".encode(), digest_size=16).digest()
        return Random(int.from_bytes(digest))

    def seat_rngs(self, seating: Seating, use: str) -> list[Random]:
        return [
            self.rng(seating.deal_number, f"{use} {seat}") for seat in range(self.setup.players)
        ]

    def locate(self, fault: BotError, seating: Seating, game: Game) -> None:
        """Add to a bot's fault which bot it was, and the game so far."""
        assert fault.view.seat is not None
        name, deal = name_of(seating.table[fault.view.seat].bot), seating.deal_number + 1
        fault.message = f"{name}, deal {deal} of seed {self.seed}: {fault.message}"
        fault.record = Record(seating.names(), game).to_json()

    def _play_game(self, seating: Seating) -> Finished:
        game = Game.from_deal(seating.deal, self.setup.options)
        bots = [find_bot(entrant.bot) for entrant in seating.table]
        rngs, talk_rngs = self.seat_rngs(seating, "seat"), self.seat_rngs(seating, "talk")
        try:
            play_out(game, bots, rngs, talk_rngs, self.talk)
        except BotError as fault:
            self.locate(fault, seating, game)
            raise
        record = Record(seating.names(), game).to_json() if self.needs_record(seating) else None
        return Finished(seating.number, game.view().latest(GameEnded), record)


def check_count(name: str, count: int) -> None:
    if not hasattr(count, "__index__") or count < 1:
        raise invalid_argument(f"`{name}` must be a whole number, 1 or more, not {count!r}.")


def invalid_argument(message: str) -> AvalonError:
    return AvalonError("invalid_arena", message)
