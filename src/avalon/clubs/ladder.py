"""The ladder: ratings and their curves, the best at each role, partners, and decks.

It knows players only by the ids in the results, so it serves any set of results, a club's or not.
A `LadderBuilder` can be saved and resumed, so that a new game costs no replay of the old ones.
"""

from collections.abc import Iterable, Iterator, Mapping
from heapq import nlargest
from itertools import combinations
from typing import NamedTuple

from msgspec import Struct
from msgspec.structs import astuple

from avalon.analysis.history import EVENING_GAP
from avalon.analysis.ratings import CurvePoint, Ratings, Skill
from avalon.analysis.results import GameResult
from avalon.analysis.standings import Score, Standing, Standings, Tally, credited
from avalon.clubs.results import Result, after_merges, players_in
from avalon.engine import Role, Side
from avalon.inference.decks import deck_key

# Raise it when a ladder would come out differently, and those that are stored are made again.
EDITION = 1

_MOST_CURVE_POINTS = 64
_BEST_LISTED = 3
_PAIRS_LISTED = 10
_DECKS_LISTED = 60
# With fewer, a record at a role or with a partner says nothing.
_FEWEST_GAMES = 2


class Span(NamedTuple):
    """Which results a ladder counts, and whose they are. Times are in milliseconds since 1970."""

    # What it is stored under: a season's id, or nothing for all time.
    key: str = ""
    start: int = 0
    end: int = 2**62
    # By player: the other player whom their games count for.
    merges: Mapping[str, str] = {}
    # Among strangers nearly every pair is new, and keeping them all would swamp the rest.
    counts_pairs: bool = True


class Rung(Struct):
    """A player's line. They have no `place` and no `rating` until they have played enough.

    `uncertainty` is one standard deviation. `change` is since the latest evening began.
    """

    player: str
    games: Score
    place: int | None = None
    rating: int | None = None
    uncertainty: int | None = None
    change: int | None = None


class Feat(Struct):
    """The wins of one player at a role, or of two on the same side."""

    players: list[str]
    score: Score


class DeckScore(Struct):
    """Good's wins at a table of this size with these special roles, the Assassin aside."""

    players: int
    roles: list[Role]
    good: Score


class Ladder(Struct):
    good: Score
    rungs: list[Rung]
    best: dict[str, list[Feat]]
    pairs: list[Feat]
    decks: list[DeckScore]


class Career(Struct):
    """One player's part of a ladder. `partners` has those whom they win most with first."""

    rung: Rung
    standing: Standing
    curve: list[CurvePoint]
    partners: list[Feat]


# For a `Feat`. A large club has 20,000 pairs to rank, and tuples are quicker to make.
_Candidate = tuple[tuple[str, ...], Score]


class _SavedPoint(CurvePoint, array_like=True):
    """Curves are most of a saved ladder, and this form is a third of the size."""


class _Tallies(Struct):
    curves: dict[str, list[_SavedPoint]] = {}
    # By player, and by each partner whose id sorts after theirs.
    pairs: dict[str, dict[str, Score]] = {}
    decks: dict[str, Score] = {}
    # The ratings, as they were when it began, of those who played on the latest evening.
    before_evening: dict[str, int] = {}
    last_played_at: int = -1


class SavedLadder(Struct):
    standings: Standings
    skills: dict[str, Skill]
    tallies: _Tallies


class LadderBuilder:
    def __init__(self, span: Span, saved: SavedLadder | None = None) -> None:
        self._merges = span.merges
        self._counts_pairs = span.counts_pairs
        self._ratings = Ratings(saved.skills if saved else None)
        self._tally = Tally(self._ratings, saved.standings if saved else None)
        self._tallies = saved.tallies if saved else _Tallies()

    @property
    def last_played_at(self) -> int:
        """Ratings depend on the order of games, so only a later result can be added."""
        return self._tallies.last_played_at

    def add(self, result: Result) -> None:
        tallies, game = self._tallies, after_merges(result.game, self._merges)
        is_new_evening = result.played_at - tallies.last_played_at > EVENING_GAP
        tallies.last_played_at = result.played_at
        if game.void:
            return
        if is_new_evening:
            tallies.before_evening.clear()
        before = {player: self._ratings.skill_of(player) for player in players_in(game)}
        for player in before:
            tallies.before_evening.setdefault(player, self._ratings.of(player))
        self._tally.add(game)
        for player, skill in before.items():
            if self._ratings.skill_of(player) != skill:
                self._extend_curve(player, game.ended_at)
        if self._counts_pairs:
            self._count_pairs(game)
        if not any(game.bots) and (deck := _deck_of(game)):
            tallies.decks.setdefault(deck, Score()).add(game.winner is Side.GOOD)

    def saved(self) -> SavedLadder:
        return SavedLadder(self._tally.standings(), self._ratings.skills, self._tallies)

    def ladder(self) -> Ladder:
        standings = self._tally.standings()
        people = _people_in(standings)
        best = {
            role.value: feats
            for role in Role
            if (feats := _best(_at_role(people, role), _BEST_LISTED))
        }
        pairs = _best(self._pairs(), _PAIRS_LISTED)
        return Ladder(standings.good, self._rungs(people), best, pairs, self._decks())

    def career(self, player: str) -> Career:
        people = _people_in(self._tally.standings())
        standing = next((each for each in people if each.name == player), Standing(player, False))
        rungs = (rung for rung in self._rungs(people) if rung.player == player)
        own_pairs = (pair for pair in self._pairs() if player in pair[0])
        partners = _as_feats(sorted(own_pairs, key=_merit, reverse=True))
        curve = [CurvePoint(*astuple(point)) for point in self._tallies.curves.get(player, [])]
        return Career(next(rungs, Rung(player, Score())), standing, curve, partners)

    def _extend_curve(self, player: str, at: int | None) -> None:
        """A curve has evenly spaced points and the latest one. When it is full, half of them go."""
        curve = self._tallies.curves.setdefault(player, [])
        games = curve[-1].games + 1 if curve else 1
        spacing = curve[0].games if curve else 1
        if curve and curve[-1].games % spacing:
            curve.pop()
        if len(curve) == _MOST_CURVE_POINTS:
            del curve[::2]
        rating, uncertainty = self._ratings.of(player), self._ratings.uncertainty_of(player)
        curve.append(_SavedPoint(games, at, rating, uncertainty))

    def _count_pairs(self, game: GameResult) -> None:
        stayed = [credit for credit in credited(game) if not (credit.bot or credit.has_left)]
        for side in Side:
            team = sorted({each.name for each in stayed if game.sides[each.seat] is side})
            # A Rogue wins alone, so no pair shares his win.
            won = side is game.winner and game.reason != "rogue"
            for one, other in combinations(team, 2):
                partners = self._tallies.pairs.setdefault(one, {})
                partners.setdefault(other, Score()).add(won)

    def _rungs(self, people: list[Standing]) -> list[Rung]:
        people = sorted(people, key=lambda each: (each.rating is None, -(each.rating or 0)))
        rungs: list[Rung] = []
        for place, standing in enumerate(people, start=1):
            player, rating = standing.name, standing.rating
            if rating is None:
                rungs.append(Rung(player, standing.games))
                continue
            is_tied = bool(rungs) and rungs[-1].rating == rating
            before = self._tallies.before_evening.get(player)
            rung = Rung(
                player,
                standing.games,
                place=rungs[-1].place if is_tied else place,
                rating=rating,
                uncertainty=self._ratings.uncertainty_of(player),
                change=None if before is None else rating - before,
            )
            rungs.append(rung)
        return rungs

    def _pairs(self) -> Iterator[_Candidate]:
        for one, partners in self._tallies.pairs.items():
            for other, score in partners.items():
                if score.of >= _FEWEST_GAMES:
                    yield (one, other), score

    def _decks(self) -> list[DeckScore]:
        most_played = sorted(self._tallies.decks.items(), key=lambda each: -each[1].of)
        decks = []
        for key, good in most_played[:_DECKS_LISTED]:
            players, *roles = key.split()
            decks.append(DeckScore(int(players), list(map(Role, roles)), good))
        return decks


def _people_in(standings: Standings) -> list[Standing]:
    """Ties go by id, so that a ladder which was resumed is the same as one made in one go."""
    people = (each for each in standings.players if not each.bot)
    return sorted(people, key=lambda each: (-each.games.wins, each.games.of, each.name))


def _deck_of(game: GameResult) -> str | None:
    """None if the result does not say what every role was."""
    known = [role for role in game.roles if role]
    return deck_key(known) if len(known) == len(game.names) else None


def _at_role(people: list[Standing], role: Role) -> list[_Candidate]:
    scores = ((each.name, each.roles.get(role.value, Score())) for each in people)
    return [((player,), score) for player, score in scores if score.of >= _FEWEST_GAMES]


def _best(candidates: Iterable[_Candidate], count: int) -> list[Feat]:
    winning = (each for each in candidates if each[1].wins)
    return _as_feats(nlargest(count, winning, key=_merit))


def _as_feats(candidates: Iterable[_Candidate]) -> list[Feat]:
    return [Feat(list(players), score) for players, score in candidates]


def _merit(candidate: _Candidate) -> tuple[float, int]:
    """Three imagined wins and losses each, so that two lucky games do not top a long good run."""
    _, score = candidate
    return (score.wins + 3) / (score.of + 6), score.of
