"""Copying a room's finished games into the club's results."""

import re
from collections.abc import Collection, Mapping, Sequence

from msgspec.structs import replace

from avalon.analysis.results import GameResult
from avalon.clubs.club import Club, Player
from avalon.clubs.commands.base import Outcome
from avalon.clubs.results import Result, players_in, renamed
from avalon.clubs.roster import Roster

# A room's record tells namesakes apart like this: "Ana (2)".
_NAMESAKE_NUMBER = re.compile(r" \(\d+\)$")


def booked(
    club: Club,
    games: Sequence[GameResult],
    profiles: Mapping[str, Collection[str]],
    stored: Collection[Result],
) -> Outcome:
    """`profiles` has the profiles behind each name in the room's record.

    `stored` has those of these games that the club already has. One that was imported from the
    room's spreadsheet is replaced, so that undoing the import leaves it. Any other is kept.
    """
    booking = _Booking(club, profiles)
    kept = {result.id for result in stored if result.source != "import"}
    results = [
        Result(game.id, game.ended_at, "table", booking.with_ids(game))
        for game in games
        if game.id and game.ended_at and game.id not in kept
    ]
    replaced = len(stored) - len(kept)
    club = replace(booking.roster.club, result_count=club.result_count + len(results) - replaced)
    return Outcome(club, results, redates=replaced > 0)


class _Booking:
    def __init__(self, club: Club, profiles: Mapping[str, Collection[str]]) -> None:
        self.roster = Roster(club)
        self._profiles = profiles
        self._by_profile = {each.profile: each for each in club.players.values() if each.profile}

    def with_ids(self, game: GameResult) -> GameResult:
        ids: dict[str, str] = {}
        taken: set[str] = set()
        # Those whom the club knows by their profile come first, ahead of any guest of their name.
        for name in sorted(dict.fromkeys(players_in(game)), key=lambda name: not self._known(name)):
            if player := self._player(name, taken):
                ids[name] = player.id
                taken.add(player.merged_into or player.id)

        # Once the club can hold no more names, a stranger's seat is booked as a bot's.
        bots = tuple(
            bot or name not in ids for name, bot in zip(game.names, game.bots, strict=True)
        )
        left_early = tuple(name if name in ids else None for name in game.left_early)
        return renamed(replace(game, bots=bots, left_early=left_early), ids.__getitem__)

    def _known(self, name: str) -> Player | None:
        players = (self._by_profile.get(profile) for profile in self._profiles.get(name, ()))
        return next(filter(None, players), None)

    def _player(self, name: str, taken: Collection[str]) -> Player | None:
        """A guest goes by their name. A stranger's profile may use only a name that has none."""
        profile = min(self._profiles.get(name, ()), default=None)
        plain_name = _NAMESAKE_NUMBER.sub("", name)
        player = self._known(name)
        if player is None:
            namesake = self.roster.named(plain_name)
            player = namesake if namesake and not (profile and namesake.profile) else None
        if player and (player.merged_into or player.id) not in taken:
            return player
        if self.roster.is_full:
            return None
        new_profile = None if profile in self._by_profile else profile
        player = self.roster.add(plain_name, like=Player("", "", new_profile))
        if new_profile:
            self._by_profile[new_profile] = player
        return player
