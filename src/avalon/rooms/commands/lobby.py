"""Between games: seats, bots, the deck, and the start."""

from itertools import count
from typing import Any, Literal

from msgspec.structs import replace

from avalon.bots import BOTS, DEFAULT_BOT
from avalon.bots.models import model_bot
from avalon.bots.talk import Level
from avalon.engine import Role, Setup
from avalon.engine.deal import draw
from avalon.engine.roles import PLAIN_ROLES, in_deck_order, parse_role
from avalon.engine.table import MAX_PLAYERS, MIN_PLAYERS
from avalon.records import codec
from avalon.rooms.access import device_owner
from avalon.rooms.aliases import ALIAS_NAMES
from avalon.rooms.commands.base import Command, Context, notice, require_host, require_no_game
from avalon.rooms.facts import Fact
from avalon.rooms.facts.anonymous import AliasSet
from avalon.rooms.facts.game import Dealt, SeatingSet, SettingsSet
from avalon.rooms.facts.people import MemberGone, MemberSet
from avalon.rooms.refusal import RefusedError
from avalon.rooms.room import MAX_MEMBERS, Alias, Member, Room, Seat
from avalon.rooms.settings import Timers
from avalon.rooms.text import free_name, look_alike

# Finished games are kept for good, so this bounds what a room can store.
MAX_GAMES = 20_000

_BOT_NAMES = (
    "Gawain",
    "Elaine",
    "Kay",
    "Lynette",
    "Bors",
    "Enid",
    "Gareth",
    "Lionel",
    "Tor",
    "Nimue",
)


class Sit(Command, frozen=True, tag="sit"):
    """Take a seat for the next game, or give it up. The host may do so for any `member`."""

    seated: bool = True
    member: int | None = None

    def decide(self, room: Room, context: Context) -> list[Fact]:
        require_no_game(room)
        member = room.member(context.member if self.member is None else self.member)
        if member.id != context.member:
            require_host(room, context)
        if self.seated == (member.id in room.seating):
            return []
        if not self.seated:
            others = tuple(other for other in room.seating if other != member.id)
            return [MemberGone(member.id) if member.bot else SeatingSet(others)]
        if member.screen:
            raise RefusedError("screen_cannot")
        return [_seat(room, member.id)]


class Arrange(Command, frozen=True, tag="arrange"):
    """Put the seated members in this order, clockwise."""

    seating: tuple[int, ...]

    def decide(self, room: Room, context: Context) -> list[Fact]:
        require_host(room, context)
        require_no_game(room)
        if sorted(self.seating) != sorted(room.seating):
            raise RefusedError("seating_changed")
        return [] if self.seating == room.seating else [SeatingSet(self.seating)]


class Shuffle(Command, frozen=True, tag="shuffle"):
    """Put the seated members in a random order."""

    def decide(self, room: Room, context: Context) -> list[Fact]:
        require_host(room, context)
        require_no_game(room)
        return [SeatingSet(_shuffled(room, context))]


class AddBot(Command, frozen=True, tag="add_bot"):
    bot: str | None = None

    def decide(self, room: Room, context: Context) -> list[Fact]:
        require_host(room, context)
        require_no_game(room)
        kind = DEFAULT_BOT if self.bot is None else self.bot
        if kind not in (*BOTS, *context.models):
            raise RefusedError("unknown_bot", bots=", ".join([*BOTS, *context.models]))
        if len(room.members) >= MAX_MEMBERS:
            raise RefusedError("room_full", limit=MAX_MEMBERS)
        bot = Member(room.last_member + 1, _free_name(room), bot=kind)
        named = model_bot(kind)
        notices = [notice("model_seated", bot.name, named.model)] if named else []
        return [MemberSet(bot), _seat(room, bot.id), *notices]


class Configure(Command, frozen=True, tag="configure"):
    """Change the settings that are given, and keep the rest."""

    roles: tuple[Role, ...] | Literal["recommended"] | None = None
    options: dict[str, Any] | None = None
    timers: Timers | None = None
    guided: bool | None = None
    coach: bool | None = None
    shuffle: bool | None = None
    approve_newcomers: bool | None = None
    bot_talk: Level | None = None
    anonymous: bool | None = None

    def decide(self, room: Room, context: Context) -> list[Fact]:
        require_host(room, context)
        settings = room.settings
        if self.roles is not None:
            require_no_game(room)
            roles = self.roles if self.roles == "recommended" else _special_roles(self.roles)
            settings = replace(settings, roles=roles)
        if self.options is not None:
            require_no_game(room)
            settings = replace(settings, options=codec.read_options(self.options))
        if self.timers is not None:
            settings = replace(settings, timers=self.timers)
        if self.guided is not None:
            settings = replace(settings, guided=self.guided)
        if self.coach is not None:
            # Or the host could turn it on for a moment, for their own use.
            require_no_game(room)
            settings = replace(settings, coach=self.coach)
        if self.shuffle is not None:
            settings = replace(settings, shuffle=self.shuffle)
        if self.approve_newcomers is not None:
            settings = replace(settings, approve_newcomers=self.approve_newcomers)
        if self.bot_talk is not None:
            settings = replace(settings, bot_talk=self.bot_talk)
        if self.anonymous is not None:
            require_no_game(room)
            settings = replace(settings, anonymous=self.anonymous)
        return [] if settings == room.settings else [SettingsSet(settings)]


class Start(Command, frozen=True, tag="start"):
    """Deal. `roles`, the whole deck, and `options` also become the room's settings."""

    roles: tuple[str, ...] | None = None
    options: dict[str, Any] | None = None

    def decide(self, room: Room, context: Context) -> list[Fact]:
        require_host(room, context)
        require_no_game(room)
        if room.games_finished >= MAX_GAMES:
            raise RefusedError("too_many_games", limit=MAX_GAMES)
        players = len(room.seating)
        if players < MIN_PLAYERS:
            raise RefusedError("too_few_players", needed=MIN_PLAYERS, seated=players)

        settings = room.settings
        if self.options is not None:
            settings = replace(settings, options=codec.read_options(self.options))
        if self.roles is not None:
            if len(self.roles) != players:
                raise RefusedError("deck_size", cards=len(self.roles), players=players)
            deck = Setup(tuple(map(parse_role, self.roles))).deck
            settings = replace(settings, roles=_special_roles(deck))

        if settings.anonymous:
            return [SettingsSet(settings), *_anonymous_deal(room, settings.setup(players), context)]
        seating = _shuffled(room, context) if settings.shuffle else room.seating
        seats = tuple(Seat(each.name, each.id, each.bot) for each in map(room.member, seating))
        dealt = deal(settings.setup(players), seats, context)
        return [SettingsSet(settings), SeatingSet(seating), dealt]


def deal(setup: Setup, seats: tuple[Seat, ...], context: Context) -> Dealt:
    game_id = f"{context.rng.getrandbits(96):024x}"
    return Dealt(game_id, seats, draw(setup, context.rng), setup.options)


def _anonymous_deal(room: Room, setup: Setup, context: Context) -> list[Fact]:
    """The seats are shuffled in secret, so the room's own seating stays as it is."""
    people = [member for member in map(room.member, room.seating) if member.is_person]
    if len({device_owner(room, member.id) for member in people}) < len(people):
        raise RefusedError("anonymous_shared_phone")
    for member in people:
        if context.is_gone(member.id):
            # The one seat that stayed silent would be known for theirs.
            raise RefusedError("anonymous_player_away", name=member.name)

    taken = [member.name for member in room.members]
    names = iter(context.rng.sample(ALIAS_NAMES, len(people)))
    facts: list[Fact] = []
    seats = []
    for index, member in enumerate(map(room.member, _shuffled(room, context))):
        if member.bot:
            seats.append(Seat(member.name, member.id, member.bot))
            continue
        name = free_name(next(names), taken)
        facts.append(AliasSet(Alias(member.id, room.last_member + 1 + index, name)))
        seats.append(Seat(name, member.id, alias=name))
    return [*facts, deal(setup, tuple(seats), context)]


def _shuffled(room: Room, context: Context) -> tuple[int, ...]:
    return tuple(context.rng.sample(room.seating, len(room.seating)))


def _special_roles(roles: tuple[Role, ...]) -> tuple[Role, ...]:
    return in_deck_order(set(roles) - set(PLAIN_ROLES.values()))


def _seat(room: Room, member_id: int) -> Fact:
    if len(room.seating) >= MAX_PLAYERS:
        raise RefusedError("table_full", limit=MAX_PLAYERS)
    return SeatingSet((*room.seating, member_id))


def _free_name(room: Room) -> str:
    names = (f"{name} {turn}" if turn > 1 else name for turn in count(1) for name in _BOT_NAMES)
    taken = [member.name for member in room.members]
    return next(name for name in names if not any(look_alike(name, other) for other in taken))
