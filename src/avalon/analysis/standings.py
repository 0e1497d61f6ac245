"""A running tally of results. It grows with the number of players, and not of games."""

from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from msgspec import Struct, field

from avalon.analysis.ratings import Ratings
from avalon.analysis.results import GameResult
from avalon.engine import Side
from avalon.text.names import name_key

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
    # As another good player, when it came to the dagger: how often it struck them instead.
    drew_dagger: Score = field(default_factory=Score)
    endings: dict[str, Score] = {}

    def credit(self, result: GameResult, seat: int, has_left: bool) -> None:
        role, side = result.roles[seat], result.sides[seat]
        won = result.won(seat)
        self.games.add(won)
        (self.good if side is Side.GOOD else self.evil).add(won)
        if role:
            self.roles.setdefault(role.value, Score()).add(won)
        if result.reason:
            self.endings.setdefault(_ending(result), Score()).add(won)
        if (result.dagger is None and result.target is None) or result.partner is not None:
            # Nobody was named as Merlin.
            return
        if seat == result.dagger and result.own_strike and not has_left:
            self.found_merlin.add(won)
        if role and role.is_merlin:
            self.stayed_hidden.add(seat != result.target)
        elif side is Side.GOOD and result.target is not None:
            self.drew_dagger.add(seat == result.target)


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
    def __init__(self, ratings: Ratings | None = None, so_far: Standings | None = None) -> None:
        """Given the ratings and the standings of an earlier tally, it goes on from those."""
        so_far = so_far or Standings(Score(), 0, {}, {}, [], 0)
        self._good = so_far.good
        self._with_bots = so_far.with_bots
        self._unlisted = so_far.games_with_unlisted_players
        self._endings = Counter(so_far.endings)
        self._roles = so_far.roles
        self._players = {(name_key(each.name), each.bot): each for each in so_far.players}
        self._ratings = ratings or Ratings()

    def add(self, result: GameResult) -> None:
        if result.void:
            return
        self._good.add(result.winner is Side.GOOD)
        self._with_bots += any(result.bots)
        if result.reason:
            self._endings[_ending(result)] += 1
        for seat, role in enumerate(result.roles):
            if role:
                self._roles.setdefault(role.value, Score()).add(result.won(seat))

        entries = list(credited(result))
        players = [self._standing(entry.name, entry.bot) for entry in entries]
        self._unlisted += not all(players)
        rated = self._rate(result) if all(players) else set()
        for entry, player in zip(entries, players, strict=True):
            if player:
                player.rated_games += not entry.bot and name_key(entry.name) in rated
                player.credit(result, entry.seat, entry.has_left)

    def standings(self) -> Standings:
        players = sorted(self._players.values(), key=lambda each: (-each.games.wins, each.games.of))
        for player in players:
            if player.rated_games >= RATED_AFTER:
                player.rating = self._ratings.of(name_key(player.name))
        endings = dict(self._endings)
        return Standings(self._good, self._with_bots, endings, self._roles, players, self._unlisted)

    def _standing(self, name: str, bot: bool) -> Standing | None:
        key = name_key(name), bot
        if key not in self._players and len(self._players) < MAX_NAMES:
            self._players[key] = Standing(name, bot)
        return self._players.get(key)

    def _rate(self, result: GameResult) -> set[str]:
        """Move the ratings that this game counts for, and return whose they are."""
        leavers = _leavers(result)
        if any(is_bot and seat not in leavers for seat, is_bot in enumerate(result.bots)):
            return set()
        dealt = [name_key(leavers.get(seat, name)) for seat, name in enumerate(result.names)]
        booked = list(map(name_key, result.names))
        if len(set(dealt)) < len(dealt) or len(set(booked)) < len(booked):
            return set()
        # A leaver's loss is rated even where the game is not, or leaving would be a way out of it.
        losers = {dealt[seat] for seat in leavers if not result.won(seat)}
        if losers:
            self._ratings.add(result, dealt, rated=losers)
        if any(result.bots):
            return losers
        self._ratings.add(result, booked, rated=booked)
        return losers | set(booked)


class Credit(NamedTuple):
    seat: int
    name: str
    bot: bool
    has_left: bool


def credited(result: GameResult) -> Iterator[Credit]:
    """Whom a game counts for.

    Someone who left most of their seat's moves to others takes its loss, but not its win.
    """
    leavers = _leavers(result)
    for seat, (name, is_bot) in enumerate(zip(result.names, result.bots, strict=True)):
        if not (is_bot and seat in leavers):
            yield Credit(seat, name, is_bot, has_left=False)
        if seat in leavers and not result.won(seat):
            yield Credit(seat, leavers[seat], False, has_left=True)


def _leavers(result: GameResult) -> dict[int, str]:
    return {seat: name for seat, name in enumerate(result.left_early) if name is not None}


def _ending(result: GameResult) -> str:
    return f"{result.winner}.{result.reason}"
