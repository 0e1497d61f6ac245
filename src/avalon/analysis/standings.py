"""A running tally of results. It grows with the number of players, and not of games."""

from collections import Counter

from msgspec import Struct, field

from avalon.analysis.ratings import Ratings
from avalon.analysis.results import GameResult
from avalon.engine import Role, Side

RATED_AFTER = 3
MAX_NAMES = 10_000


class Score(Struct):
    wins: int = 0
    of: int = 0

    def add(self, won: bool) -> None:
        self.wins += won
        self.of += 1


class Standing(Struct):
    name: str
    bot: bool
    games: Score = field(default_factory=Score)
    good: Score = field(default_factory=Score)
    evil: Score = field(default_factory=Score)
    roles: dict[str, Score] = {}
    # With the dagger in hand; and as Merlin, when it came to the dagger.
    found_merlin: Score = field(default_factory=Score)
    stayed_hidden: Score = field(default_factory=Score)
    rated_games: int = 0
    rating: int | None = None


class Standings(Struct):
    """`good` is good's wins in all the games. `players` has the most wins first."""

    good: Score
    with_bots: int
    endings: dict[str, int]
    roles: dict[str, Score]
    players: list[Standing]
    # Games in which someone was past the first MAX_NAMES names, and so has no line of their own.
    games_with_unlisted_players: int


class Tally:
    def __init__(self) -> None:
        self._good = Score()
        self._with_bots = 0
        self._unlisted = 0
        self._endings: Counter[str] = Counter()
        self._roles: dict[str, Score] = {}
        self._players: dict[tuple[str, bool], Standing] = {}
        self._ratings = Ratings()

    def add(self, result: GameResult) -> None:
        self._good.add(result.winner is Side.GOOD)
        self._with_bots += any(result.bots)
        self._endings[f"{result.winner}.{result.reason}"] += 1
        players = list(map(self._standing, result.names, result.bots))
        is_rated = all(players) and not any(result.bots) and len(set(result.names)) == len(players)
        self._unlisted += not all(players)
        if is_rated:
            self._ratings.add(result)

        for seat, player in enumerate(players):
            won = result.sides[seat] is result.winner
            self._roles.setdefault(result.roles[seat].value, Score()).add(won)
            if player:
                player.rated_games += is_rated
                _credit(player, result, seat, won)

    def standings(self) -> Standings:
        players = sorted(self._players.values(), key=lambda each: (-each.games.wins, each.games.of))
        for player in players:
            if player.rated_games >= RATED_AFTER:
                player.rating = self._ratings.of(player.name)
        endings = dict(self._endings)
        return Standings(self._good, self._with_bots, endings, self._roles, players, self._unlisted)

    def _standing(self, name: str, bot: bool) -> Standing | None:
        if (name, bot) not in self._players and len(self._players) < MAX_NAMES:
            self._players[name, bot] = Standing(name, bot)
        return self._players.get((name, bot))


def _credit(player: Standing, result: GameResult, seat: int, won: bool) -> None:
    role = result.roles[seat]
    player.games.add(won)
    (player.good if result.sides[seat] is Side.GOOD else player.evil).add(won)
    player.roles.setdefault(role.value, Score()).add(won)
    if result.target is None or result.partner is not None:
        # Nobody was named as Merlin.
        return
    if seat == result.dagger:
        player.found_merlin.add(won)
    if role is Role.MERLIN:
        player.stayed_hidden.add(won)
