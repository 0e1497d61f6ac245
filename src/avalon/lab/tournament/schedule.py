"""A tournament's plan: mixed tables, with every deal played once for each rotation of its seats."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import ceil
from string import ascii_uppercase

from avalon.bots import Bot
from avalon.bots.running import name_of
from avalon.engine.deal import draw
from avalon.lab.arena.plan import Entrant, Plan, Seating, invalid_argument


@dataclass(frozen=True, kw_only=True)
class Schedule(Plan):
    agents: Sequence[Bot | str]

    def __post_init__(self) -> None:
        names = [name_of(agent) for agent in self.agents]
        if len(names) < 2 or len(set(names)) < len(names):
            raise invalid_argument("A tournament takes two or more agents, each named once.")
        super().__post_init__()
        if self.records_kept < 0:
            raise invalid_argument(f"`report_games` must be 0 or more, not {self.records_kept}.")
        if self.deals < self._deals_a_round:
            least = self._deals_a_round * self.setup.players
            raise invalid_argument(f"To seat {len(names)} agents, `games` must be {least} or more.")

    @property
    def entrants(self) -> list[Entrant]:
        return [Entrant(_letters(index), agent) for index, agent in enumerate(self.agents)]

    @property
    def deals(self) -> int:
        return ceil(self.games / self.games_a_deal)

    @property
    def games_a_deal(self) -> int:
        return self.setup.players

    def seatings(self, deal_number: int) -> list[Seating]:
        """Whoever is at the table plays every role of the deal once, so luck in it cancels out."""
        deal = draw(self.setup, self.rng(deal_number, "deal"))
        table = self._table(deal_number)
        first = deal_number * self.games_a_deal
        return [
            Seating(first + turn, deal_number, deal, (*table[turn:], *table[:turn]))
            for turn in range(len(table))
        ]

    @property
    def _deals_a_round(self) -> int:
        """A round is the fewest deals that can seat every agent."""
        return ceil(len(self.agents) / self.setup.players)

    def _table(self, deal_number: int) -> list[Entrant]:
        """Each round deals out the agents in a new order, and from the top again to fill up."""
        round_number, place = divmod(deal_number, self._deals_a_round)
        entrants, players = self.entrants, self.setup.players
        self.rng(round_number, "agents").shuffle(entrants)
        table = [entrants[(place * players + seat) % len(entrants)] for seat in range(players)]
        self.rng(deal_number, "seats").shuffle(table)
        return table


def _letters(index: int) -> str:
    """A to Z, and then AA, AB and so on."""
    before, last = divmod(index, len(ascii_uppercase))
    return (_letters(before - 1) if before else "") + ascii_uppercase[last]
