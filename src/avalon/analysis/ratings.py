"""Ratings, by openskill's Plackett-Luce model, from games with no bots."""

from collections.abc import Collection, Sequence

from openskill.models import PlackettLuce, PlackettLuceRating

from avalon.analysis.results import GameResult

FIRST_RATING = 1000
_POINTS_PER_MU = 20


class Ratings:
    def __init__(self) -> None:
        self._model = PlackettLuce()
        self._ratings: dict[str, PlackettLuceRating] = {}

    def add(self, result: GameResult, players: Sequence[str], rated: Collection[str]) -> None:
        """Weigh a game between these `players`, by seat, and move the ratings of the `rated`."""
        seats = list(zip(players, result.sides, strict=True))
        winners = [name for name, side in seats if side is result.winner]
        losers = [name for name, side in seats if side is not result.winner]
        size = max(len(winners), len(losers))
        teams = self._model.rate([self._team(winners, size), self._team(losers, size)])
        for names, team in zip((winners, losers), teams, strict=True):
            ratings = zip(names, team, strict=False)
            self._ratings.update((name, rating) for name, rating in ratings if name in rated)

    def of(self, name: str) -> int:
        mu = self._ratings[name].mu if name in self._ratings else self._model.mu
        return round(FIRST_RATING + _POINTS_PER_MU * (mu - self._model.mu))

    def _team(self, names: list[str], size: int) -> list[PlackettLuceRating]:
        # The model adds a team's strengths up, and would expect good to win by its numbers alone.
        # So the smaller team is padded with average players, who also anchor the scale.
        average = [self._model.rating(sigma=0.01) for _ in range(size - len(names))]
        # The model changes the ratings that it is given, so it is given copies.
        known = (self._ratings.get(name) or self._model.rating() for name in names)
        return [self._model.rating(each.mu, each.sigma) for each in known] + average
