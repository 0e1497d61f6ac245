"""Finding the players whom a spreadsheet or a room's record names, and adding those who are new."""

from contextlib import suppress
from itertools import chain, count

from msgspec.structs import replace

from avalon.clubs.club import MAX_PLAYERS, Club, Player
from avalon.rooms.refusal import RefusedError
from avalon.rooms.text import MAX_NAME, clean_name
from avalon.text.names import name_key


class Roster:
    """A club's players by name, for work on many names at once. `club` has any that were added."""

    def __init__(self, club: Club) -> None:
        self._club = club
        self._by_name = {name_key(player.name): player for player in club.players.values()}
        self._added: list[Player] = []

    @property
    def club(self) -> Club:
        return self._club.with_players(*self._added)

    @property
    def is_full(self) -> bool:
        return len(self._club.players) + len(self._added) >= MAX_PLAYERS

    def named(self, name: str) -> Player | None:
        return self._by_name.get(name_key(name))

    def add(self, name: str, like: Player | None = None) -> Player:
        """Add a player with the details of `like`. A name that is taken gets a number."""
        if self.is_full:
            raise RefusedError("too_many_players", limit=MAX_PLAYERS)
        wanted = _fitted(name)
        numbered = (f"{wanted[: MAX_NAME - 5]} {number}" for number in count(2))
        free = next(each for each in chain([wanted], numbered) if self.named(each) is None)
        player_id = str(self._club.last_player + len(self._added) + 1)
        player = replace(like or Player("", ""), id=player_id, name=free)
        self._by_name[name_key(free)] = player
        self._added.append(player)
        return player


def _fitted(name: str) -> str:
    with suppress(RefusedError):
        return clean_name(name[:MAX_NAME])
    return "?"
