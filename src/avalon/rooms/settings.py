"""What the host chooses, and the deck that it comes to for the people now seated."""

from functools import lru_cache
from typing import Annotated, Literal

from msgspec import Meta, Struct

from avalon.bots.talk import Level
from avalon.engine import InvalidSetupError, Options, Role, Setup, Side
from avalon.engine.advice import RECOMMENDED_ROLES, Remark, remarks, tilt
from avalon.engine.setup import DEFAULT_ROLES
from avalon.engine.table import MIN_PLAYERS
from avalon.inference.decks import results_of

Seconds = Annotated[int, Meta(ge=1, le=3600)]


class Timers(Struct, frozen=True, forbid_unknown_fields=True):
    """How long each phase may last. None is no limit."""

    propose: Seconds | None = None
    vote: Seconds | None = None
    quest: Seconds | None = None
    examine: Seconds | None = None
    # Also the guess at the Untrustworthy Servant, which evil confer over just as much.
    assassinate: Seconds | None = None
    # Every other phase that an add-on brings.
    add_on: Seconds | None = None

    def of(self, phase: str) -> int | None:
        if phase == "recruit":
            return self.assassinate
        seconds: int | None = getattr(self, phase, self.add_on)
        return seconds


class Settings(Struct, frozen=True, cache_hash=True):
    # The special roles; or the recommended deck, which follows the number of players.
    roles: tuple[Role, ...] | Literal["recommended"] = DEFAULT_ROLES
    options: Options = Options()
    timers: Timers = Timers()
    # Whether screens explain each step as it comes.
    guided: bool = False
    # Whether players may ask what their own view lets them deduce.
    coach: bool = False
    # Whether the seats are shuffled before each game.
    shuffle: bool = False
    # Whether each newcomer waits until the host lets them in.
    approve_newcomers: bool = False
    # How much bots say. They listen all the same.
    bot_talk: Level = "full"
    # Whether people play under aliases, in shuffled seats, until the game ends.
    anonymous: bool = False

    def special_roles(self, players: int) -> tuple[Role, ...]:
        if self.roles == "recommended":
            return RECOMMENDED_ROLES[max(players, MIN_PLAYERS)]
        return self.roles

    def setup(self, players: int) -> Setup:
        return Setup.for_table(players, self.special_roles(players), self.options)


class Problem(Struct, frozen=True):
    error: str
    details: dict[str, int | str]


class DeckPreview(Struct, frozen=True):
    """The next game's deck with advice on it, or why there can be no such deck."""

    roles: tuple[Role, ...]
    cards: tuple[Role, ...] = ()
    tilt: Side | None = None
    remarks: tuple[Remark, ...] = ()
    # Real games with these cards, and the percentage that good won, if there are enough.
    games: int = 0
    good_wins: int | None = None
    problem: Problem | None = None


@lru_cache(maxsize=1024)
def preview(settings: Settings, seated: int) -> DeckPreview:
    players = max(seated, MIN_PLAYERS)
    roles = settings.special_roles(players)
    try:
        setup = settings.setup(players)
    except InvalidSetupError as error:
        return DeckPreview(roles, problem=Problem(error.code, error.details))
    notes = remarks(setup)
    if settings.roles == "recommended":
        notes = tuple(note for note in notes if note != "many_specials")
    return DeckPreview(roles, setup.deck, tilt(setup), notes, *results_of(setup.deck))
