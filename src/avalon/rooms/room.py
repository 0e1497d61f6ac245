"""A room. Snapshots store these types as they stand, so a new field needs a default."""

from typing import Literal

from msgspec import Struct

from avalon.engine import Phrase, Role
from avalon.rooms.play import Play
from avalon.rooms.refusal import RefusedError
from avalon.rooms.settings import Settings

MAX_MEMBERS = 60

# The member id under which the server itself acts, for bots and timers.
SERVER = 0

Notice = Literal[
    "seat_taken",
    "seat_taken_on_device",
    "seat_moved",
    "seat_moved_to_device",
    "bot_stands_in",
    "player_back",
    "new_host",
    "redealt",
    "game_abandoned",
    "motion_failed",
    "time_ran_out",
    "paused",
    "resumed",
]
MotionKind = Literal["redeal", "abandon", "seat", "bot"]


class Member(Struct, frozen=True):
    id: int
    name: str
    bot: str | None = None
    # A shared screen: it has no name, never sits, and is sent nothing private.
    screen: bool = False
    # The member whose device this one plays on, if not their own.
    carrier: int | None = None

    @property
    def is_person(self) -> bool:
        return self.bot is None and not self.screen


class Keys(Struct, frozen=True):
    """The hashes of a member's token, and of their link for moving to another device."""

    member: int
    token: str
    link: str | None = None


class Seat(Struct, frozen=True):
    name: str
    member: int | None
    # The bot that plays the seat: its owner, or a stand-in.
    bot: str | None = None
    # Whether its secrets have been shown on a second device or to a second person.
    handed_over: bool = False


class Draft(Struct, frozen=True):
    """The team as the leader has it so far."""

    team: tuple[int, ...] = ()
    quest: int | None = None


class Match(Struct, frozen=True):
    """The public facts about a game that are the room's rather than the rules'."""

    number: int
    seats: tuple[Seat, ...]
    draft: Draft | None = None
    # Times are in milliseconds since 1970. While paused there is `time_left`, and no deadline.
    deadline: int | None = None
    paused: bool = False
    time_left: int | None = None


class Motion(Struct, frozen=True):
    """A question to the table, which more than half of its voters must agree to."""

    id: int
    kind: MotionKind
    by: int
    voters: tuple[int, ...]
    opened_at: int
    seat: int | None = None
    yes: tuple[int, ...] = ()
    no: tuple[int, ...] = ()


class Line(Struct, frozen=True, omit_defaults=True):
    """A line of chat: typed `text`, a set `phrase` about `names`, or a `notice` from the room."""

    id: int
    name: str
    text: str | None = None
    phrase: Phrase | None = None
    notice: Notice | None = None
    names: tuple[str, ...] = ()
    role: Role | None = None


class Room(Struct, frozen=True):
    code: str
    host: int | None = None
    members: tuple[Member, ...] = ()
    keys: tuple[Keys, ...] = ()
    # Who sits where in the next game, clockwise.
    seating: tuple[int, ...] = ()
    settings: Settings = Settings()
    locked: bool = False

    # The game that is running, or the one that ended last: its public and its secret half.
    match: Match | None = None
    play: Play | None = None
    turn_opened_at: int = 0
    # The seats that have taken back a vote in this turn, in the order that they did so.
    retracted: tuple[int, ...] = ()
    # The members who hold or have held a seat in that game.
    seat_holders: tuple[int, ...] = ()
    motion: Motion | None = None

    chat: tuple[Line, ...] = ()
    # What onlookers say while a game runs.
    gallery: tuple[Line, ...] = ()

    # Counters, so that no id is used twice in a room's life.
    last_member: int = 0
    last_motion: int = 0
    last_turn: int = 0
    games_dealt: int = 0
    games_finished: int = 0

    @property
    def running(self) -> bool:
        return self.play is not None and self.play.state.board.winner is None

    def member(self, member_id: int) -> Member:
        for member in self.members:
            if member.id == member_id:
                return member
        raise RefusedError("no_such_member")

    def seat_of(self, member_id: int) -> int | None:
        """The member's seat in the current or last game."""
        for index, seat in enumerate(self.match.seats if self.match else ()):
            if seat.member == member_id:
                return index
        return None

    def is_playing(self, member_id: int) -> bool:
        return self.running and self.seat_of(member_id) is not None

    def game(self) -> tuple[Match, Play]:
        """The running game, for commands that need one."""
        if self.match is None or self.play is None:
            raise RefusedError("no_game")
        if not self.running:
            raise RefusedError("game_over")
        return self.match, self.play
