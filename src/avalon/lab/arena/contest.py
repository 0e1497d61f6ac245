"""Seat the bots and play the deals. A deal depends only on the seed and its number."""

from collections import Counter
from collections.abc import Generator, Mapping, Sequence
from dataclasses import dataclass
from hashlib import blake2b
from random import Random
from typing import Any, NamedTuple

from avalon.bots import Bot
from avalon.bots.running import BotError, find_bot, name_of
from avalon.bots.talk import LEVELS, Level
from avalon.engine import AvalonError, GameEnded, Reason, Role, Setup, Side
from avalon.engine.deal import Deal, draw
from avalon.engine.game import Game
from avalon.lab.arena.table import play_out
from avalon.records import Record

SIDES_TAKEN = {"good": (Side.GOOD,), "evil": (Side.EVIL,), "both": (Side.GOOD, Side.EVIL)}


class Played(NamedTuple):
    """One game, as it went for the bot that is being judged."""

    winner: Side
    reason: Reason
    # The side that it was dealt.
    side: Side
    won: bool
    won_as: Mapping[Role, bool]
    record: dict[str, Any] | None


class PlayedDeal(NamedTuple):
    """The games of one deal: the bot's, and the baseline's in the same seats."""

    games: Sequence[Played]
    baseline: Sequence[Played]

    @property
    def records(self) -> list[dict[str, Any] | None]:
        return [game.record for game in (*self.games, *self.baseline)]


class Entrant(NamedTuple):
    # In records it tells the entrants apart, even when they are the same bot.
    letter: str
    bot: Bot | str


@dataclass(frozen=True, kw_only=True)
class Contest:
    setup: Setup
    bot: Bot | str
    others: Bot | str
    baseline: Bot | str | None
    side: str | None
    games: int
    seed: int
    recorded: bool
    talk: Level = "full"

    def __post_init__(self) -> None:
        check_count("games", self.games)
        if self.side is not None and self.side not in SIDES_TAKEN:
            message = f"`side` is one of {', '.join(SIDES_TAKEN)}, not {self.side!r}."
            raise invalid_argument(message)
        if self.talk not in LEVELS:
            raise invalid_argument(f"`talk` is one of {', '.join(LEVELS)}, not {self.talk!r}.")
        if self.side == "both" and self.games % 2:
            message = "On both sides each deal is played twice, so `games` must be even."
            raise invalid_argument(message)
        for bot in (self.bot, self.others, self.baseline):
            if bot is not None:
                find_bot(bot)

    @property
    def deals(self) -> int:
        return self.games // 2 if self.side == "both" else self.games

    def play(self, numbers: range) -> Generator[PlayedDeal | BotError, None, None]:
        """Play these deals in order. A bot's fault is yielded last, so no earlier game is lost."""
        try:
            for number in numbers:
                games = self._play_deal(number, Entrant("A", self.bot))
                if self.baseline is None:
                    yield PlayedDeal(games, ())
                else:
                    yield PlayedDeal(games, self._play_deal(number, Entrant("C", self.baseline)))
        except BotError as fault:
            yield fault

    def _play_deal(self, number: int, judged: Entrant) -> list[Played]:
        rng = self._rng(number, "deal")
        deal = draw(self.setup, rng)
        seats = range(self.setup.players)
        if self.side is None:
            places = [[rng.choice(seats)]]
        else:
            places = [
                [seat for seat in seats if deal.roles[seat].side is side]
                for side in SIDES_TAKEN[self.side]
            ]
        return [self._play_game(number, deal, judged, taken) for taken in places]

    def _play_game(self, number: int, deal: Deal, judged: Entrant, taken: list[int]) -> Played:
        seats = range(self.setup.players)
        table = [judged if seat in taken else Entrant("B", self.others) for seat in seats]
        game = Game.from_deal(deal, self.setup.options)
        try:
            bots = [find_bot(entrant.bot) for entrant in table]
            rngs = [self._rng(number, f"seat {seat}") for seat in seats]
            talk_rngs = [self._rng(number, f"talk {seat}") for seat in seats]
            play_out(game, bots, rngs, talk_rngs, self.talk)
        except BotError as fault:
            assert fault.view.seat is not None
            name = name_of(table[fault.view.seat].bot)
            fault.message = f"{name}, deal {number + 1} of seed {self.seed}: {fault.message}"
            fault.record = _record(game, table)
            raise

        end = game.view().latest(GameEnded)
        side = deal.roles[taken[0]].side
        won_as = {deal.roles[seat]: seat in end.winners for seat in taken}
        # A seat wins with the side that it ends on, which need not be the one that it was dealt.
        won = side is end.winner if self.side else won_as[deal.roles[taken[0]]]
        record = _record(game, table) if self.recorded else None
        return Played(end.winner, end.reason, side, won, won_as, record)

    def _rng(self, number: int, use: str) -> Random:
        # Hashed, because a Random's state gives its seed away, and ours would lead to the deal.
        digest = blake2b(f"{self.seed}/{number}/{use}".encode(), digest_size=16).digest()
        return Random(int.from_bytes(digest))


def _record(game: Game, table: Sequence[Entrant]) -> dict[str, Any]:
    seated: Counter[str] = Counter()
    names = []
    for letter, bot in table:
        seated[letter] += 1
        names.append(f"{letter}{seated[letter]} {name_of(bot)}")
    return Record(names, game).to_json()


def check_count(name: str, count: int) -> None:
    if not hasattr(count, "__index__") or count < 1:
        raise invalid_argument(f"`{name}` must be a whole number, 1 or more, not {count!r}.")


def invalid_argument(message: str) -> AvalonError:
    return AvalonError("invalid_arena", message)
