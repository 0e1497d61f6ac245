"""Count a tournament's games. The dataclasses are also the JSON that the command prints."""

from collections import Counter, defaultdict
from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np

from avalon.bots.running import name_of
from avalon.engine import Role, Side
from avalon.lab.arena.measures import BeliefScores, MeasuresTally, Usage, total_usage
from avalon.lab.arena.results import Interval, Rate, share_interval
from avalon.lab.arena.run import FinishedDeal
from avalon.lab.tournament.ratings import fit
from avalon.lab.tournament.schedule import Schedule


@dataclass(frozen=True, kw_only=True)
class Agent:
    name: str
    rating: float
    interval: Interval
    # The agents whose ratings are lower by more than the margin of the difference.
    beats: list[str]
    # The games that it played in, its seats in them, and the share of those seats that won.
    games: int
    seats: int
    win_rate: float
    # Of the games in which it had a seat that was dealt this side, or this role.
    sides: Mapping[Side, Rate]
    roles: Mapping[Role, Rate]
    usage: Usage | None
    beliefs: BeliefScores | None


@dataclass(frozen=True, kw_only=True)
class Standings:
    seed: int
    games: int
    # The best first.
    agents: list[Agent]
    good_win_rate: float
    endings: Mapping[str, int]
    usage: Usage | None
    # The file that the report was written to.
    report: str | None = None


class StandingsTally:
    def __init__(self, schedule: Schedule) -> None:
        # The games that came with their records.
        self.recorded: FinishedDeal = []
        self._entrants = schedule.entrants
        self._measures = MeasuresTally()
        self._endings: Counter[str] = Counter()
        # By game, for the ratings.
        self._seats: list[list[int]] = []
        self._good_won: list[bool] = []
        self._deals: list[int] = []
        # By letter and then by "game", "seat", a side or a role: how many were won and lost.
        self._results: defaultdict[tuple[str, str], Counter[bool]] = defaultdict(Counter)

    def add(self, deal: FinishedDeal) -> None:
        for seating, finished in deal:
            end, letters = finished.end, [entrant.letter for entrant in seating.table]
            if finished.record:
                self.recorded.append((seating, finished))
            self._measures.add(letters, finished.measures)
            self._endings[f"{end.winner}.{end.reason}"] += 1
            balance: Counter[str] = Counter()
            won_as: dict[tuple[str, str], bool] = {}
            for seat, (letter, role) in enumerate(zip(letters, seating.deal.roles, strict=True)):
                balance[letter] += 1 if end.sides[seat] is Side.GOOD else -1
                won = seat in end.winners
                self._results[letter, "seat"][won] += 1
                won_as |= {(letter, part): won for part in ("game", role.side, role)}
            for key, won in won_as.items():
                self._results[key][won] += 1
            self._seats.append([balance[letter] for letter, _ in self._entrants])
            self._good_won.append(end.winner is Side.GOOD)
            self._deals.append(seating.deal_number)

    def standings(self, seed: int) -> Standings:
        ratings, margins, difference_margins = fit(
            np.array(self._seats, float), np.array(self._good_won, float), np.array(self._deals)
        )
        usage, beliefs = self._measures.usage(), self._measures.beliefs()
        names = [name_of(bot) for _, bot in self._entrants]
        agents = []
        for index, (letter, _) in enumerate(self._entrants):
            rating, seats = ratings[index], self._results[letter, "seat"]
            rivals = zip(names, ratings, difference_margins[index], strict=True)
            agent = Agent(
                name=names[index],
                rating=rating,
                interval=(rating - margins[index], rating + margins[index]),
                beats=[name for name, other, margin in rivals if rating - other > margin],
                games=self._results[letter, "game"].total(),
                seats=seats.total(),
                win_rate=seats[True] / seats.total(),
                sides={side: rate for side in Side if (rate := self._rate(letter, side))},
                roles={role: rate for role in Role if (rate := self._rate(letter, role))},
                usage=usage.get(letter),
                beliefs=beliefs.get(letter),
            )
            agents.append(agent)
        return Standings(
            seed=seed,
            games=len(self._deals),
            agents=sorted(agents, key=lambda agent: -agent.rating),
            good_win_rate=sum(self._good_won) / len(self._deals),
            endings=dict(sorted(self._endings.items())),
            usage=total_usage(usage.values()) if usage else None,
        )

    def _rate(self, letter: str, part: str) -> Rate | None:
        results = self._results[letter, part]
        wins, games = results[True], results.total()
        if not games:
            return None
        return Rate(games=games, win_rate=wins / games, interval=share_interval(wins, games))
