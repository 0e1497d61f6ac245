"""Ratings, by openskill's Plackett-Luce model, from games with no bots."""

from openskill.models import PlackettLuce, PlackettLuceRating

from avalon.analysis.results import GameResult

FIRST_RATING = 1000
_POINTS_PER_MU = 20


class Ratings:
    def __init__(self) -> None:
        self._model = PlackettLuce()
        self._ratings: dict[str, PlackettLuceRating] = {}

    def add(self, result: GameResult) -> None:
        seats = list(zip(result.names, result.sides, strict=True))
        winners = [name for name, side in seats if side is result.winner]
        losers = [name for name, side in seats if side is not result.winner]
        size = max(len(winners), len(losers))
        rated = self._model.rate([self._team(winners, size), self._team(losers, size)])
        for names, team in zip((winners, losers), rated, strict=True):
            self._ratings.update(zip(names, team, strict=False))

    def of(self, name: str) -> int:
        mu = self._ratings[name].mu if name in self._ratings else self._model.mu
        return round(FIRST_RATING + _POINTS_PER_MU * (mu - self._model.mu))

    def _team(self, names: list[str], size: int) -> list[PlackettLuceRating]:
        # The model adds a team's strengths up, and would expect good to win by its numbers alone.
        # So evil is made up to size with average players, who also anchor the scale.
        average = [self._model.rating(sigma=0.01) for _ in range(size - len(names))]
        return [self._ratings.get(name) or self._model.rating() for name in names] + average
