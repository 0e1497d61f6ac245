"""Ratings, by openskill's Plackett-Luce model, from games with no bots."""

from collections.abc import Collection, Mapping, Sequence

from msgspec import Struct
from openskill.models import PlackettLuce, PlackettLuceRating

from avalon.analysis.results import GameResult

FIRST_RATING = 1000
_POINTS_PER_MU = 20


# The model's mu and sigma.
Skill = tuple[float, float]


class CurvePoint(Struct):
    """A rating after that many games."""

    games: int
    at: int | None
    rating: int
    uncertainty: int


class Ratings:
    def __init__(self, skills: Mapping[str, Skill] | None = None) -> None:
        """With the `skills` of earlier ratings, it goes on from those."""
        self._model = PlackettLuce()
        self.skills = dict(skills or {})

    def add(self, result: GameResult, players: Sequence[str], rated: Collection[str]) -> None:
        """Weigh a game between these `players`, by seat, and move the ratings of the `rated`."""
        winners = [name for seat, name in enumerate(players) if result.won(seat)]
        losers = [name for seat, name in enumerate(players) if not result.won(seat)]
        size = max(len(winners), len(losers))
        teams = self._model.rate([self._team(winners, size), self._team(losers, size)])
        for names, team in zip((winners, losers), teams, strict=True):
            for name, rating in zip(names, team, strict=False):
                if name in rated:
                    self.skills[name] = rating.mu, rating.sigma

    def skill_of(self, name: str) -> Skill:
        return self.skills.get(name) or (self._model.mu, self._model.sigma)

    def of(self, name: str) -> int:
        mu, _ = self.skill_of(name)
        return round(FIRST_RATING + _POINTS_PER_MU * (mu - self._model.mu))

    def uncertainty_of(self, name: str) -> int:
        """One standard deviation, in rating points."""
        _, sigma = self.skill_of(name)
        return round(_POINTS_PER_MU * sigma)

    def _team(self, names: list[str], size: int) -> list[PlackettLuceRating]:
        # The model adds a team's strengths up, and would expect good to win by its numbers alone.
        # So the smaller team is padded with average players, who also anchor the scale.
        average = [self._model.rating(sigma=0.01) for _ in range(size - len(names))]
        return [self._model.rating(*self.skill_of(name)) for name in names] + average
