"""Our own record format, as docs/records.md describes it."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from datetime import datetime
from typing import Annotated, Any, Literal

import msgspec

from avalon.engine import Assassinate, AvalonError, Move, Options, Propose, Role, Said
from avalon.engine.deal import Deal, dagger_seats
from avalon.engine.game import Game
from avalon.engine.moves import whole_number
from avalon.engine.piles import LoyaltyCard, PlotCard
from avalon.engine.roles import parse_role
from avalon.engine.rules.checks import ShowSide, ShowSidePrompt
from avalon.engine.setup import BASE_OPTIONS, options_on
from avalon.engine.stated import Stated
from avalon.engine.talk import Talk, Typed
from avalon.records import codec
from avalon.records.errors import RecordError

VERSION = 1


class Shift(msgspec.Struct, frozen=True):
    """So many of a seat's moves in a row were made by this person, or by a bot in their name."""

    seat: int
    name: str
    bot: bool
    moves: Annotated[int, msgspec.Meta(ge=0)]


FallbackCause = Literal["failed", "late", "invalid", "budget"]


class Fallback(msgspec.Struct, frozen=True):
    """A language model's call came to nothing, so a bot made the seat's move or line instead."""

    seat: int
    # How many events the history had by then.
    moment: Annotated[int, msgspec.Meta(ge=0)]
    cause: FallbackCause
    what: Literal["move", "line"] = "move"
    by: Literal["expert", "random"] = "expert"


class Origin(msgspec.Struct, frozen=True, omit_defaults=True):
    """What a room or another program knows of one of its games, beyond the moves."""

    id: str | int | None = None
    ended_at: datetime | None = None
    # The seats that were dealt to bots.
    bot_seats: tuple[int, ...] = ()
    # In order, for the seats that changed hands.
    shifts: tuple[Shift, ...] = ()
    void: bool = False
    # Some players checked others' sides, but the log that this came from cannot show them here.
    checks_left_out: bool = False
    fallbacks: tuple[Fallback, ...] = ()


@dataclass(frozen=True)
class Record:
    """A game, finished or not, and the names of its players by seat."""

    players: Sequence[str]
    game: Game
    origin: Origin = field(default_factory=Origin)

    def to_json(self, *, texts: bool = True) -> dict[str, Any]:
        """Without `texts`, a typed line keeps what was heard in it, but not its words."""
        game = self.game
        _check_names(self.players, game.roles)
        record = record_json(self.players, game.deal, game.view().options, game.played, texts=texts)
        return record | origin_json(self.origin)


def origin_json(origin: Origin) -> dict[str, Any]:
    fields: dict[str, Any] = msgspec.json.decode(codec.encode(origin))
    return fields


def record_json(
    players: Sequence[str],
    deal: Deal,
    options: Options,
    played: Iterable[tuple[int, Move | Talk | Stated]],
    *,
    texts: bool = True,
) -> dict[str, Any]:
    moves: list[dict[str, Any]] = []
    talk: list[dict[str, Any]] = []
    for seat, act in played:
        fields = {"seat": seat, "type": act.type, **vars(act)}
        if isinstance(act, Typed):
            line = {"seat": seat, "text": act.text if texts else ""}
            heard = [_plain(vars(phrase)) for phrase in act.heard]
            talk.append({"after": len(moves), **line, **({"heard": heard} if heard else {})})
        elif isinstance(act, Said):
            del fields["type"]
            talk.append({"after": len(moves), **_plain(fields)})
        elif isinstance(act, Stated):
            moves.append(_plain({"type": act.type, **vars(act)}))
        elif isinstance(act, Propose):
            moves.append(_plain(fields if options.targeting else fields | {"quest": None}))
        elif isinstance(act, Assassinate):
            moves.append(_plain(fields))
        else:
            moves.append(fields)

    record = {
        "format": "avalon",
        "version": VERSION,
        "players": list(players),
        "roles": [role.value for role in deal.roles],
        "leader": deal.leader,
        "assassin": deal.dagger,
        "loyalty": list(deal.loyalty) or None,
        "plot": list(deal.plot) or None,
        "edition": deal.edition if deal.edition > 1 else None,
        "delusions": {role.value: list(seats) for role, seats in deal.delusions} or None,
        "disguise": deal.disguise.value if deal.disguise else None,
        "options": _options_json(options),
        "moves": moves,
        "talk": talk or None,
    }
    return {key: value for key, value in record.items() if value is not None}


def _options_json(options: Options) -> dict[str, Any]:
    """An add-on is written only when it is on, so that any release can read a base-box game."""
    return {name: getattr(options, name) for name in (*BASE_OPTIONS, *options_on(options))}


def _plain(fields: dict[str, Any]) -> dict[str, Any]:
    given = {key: value for key, value in fields.items() if value is not None}
    plain: dict[str, Any] = msgspec.json.decode(codec.encode(given))
    return plain


class _Header(msgspec.Struct):
    format: Literal["avalon"]
    version: int


class _Body(msgspec.Struct):
    players: list[str]
    roles: list[str]
    leader: int
    moves: list[Any]
    assassin: int | None = None
    loyalty: tuple[LoyaltyCard, ...] | None = None
    plot: tuple[PlotCard, ...] | None = None
    edition: int = 1
    delusions: dict[Role, tuple[int, ...]] | None = None
    disguise: Role | None = None
    options: dict[str, Any] | None = None
    talk: list[dict[str, Any]] | None = None


class _Timed(msgspec.Struct):
    after: int


def read_record(fields: dict[str, Any]) -> Record:
    """Replay a record. The first thing wrong with it raises RecordError."""
    try:
        version = msgspec.convert(fields, _Header).version
        if version != VERSION:
            message = f"The record is of version {version}; this program reads version {VERSION}."
            raise RecordError("unknown_version", message)
        body = msgspec.convert(fields, _Body)
        origin = msgspec.convert(fields, Origin)
        talk = _talk_by_move(body)
    except msgspec.ValidationError as error:
        raise RecordError("invalid_record", f"The record is malformed: {error}.") from None

    game = _start(body)
    seats_named = [shift.seat for shift in origin.shifts] + [each.seat for each in origin.fallbacks]
    for seat in (*origin.bot_seats, *seats_named):
        if seat not in range(len(body.players)):
            message = f"The record says who played seat {seat}, but has no such seat."
            raise RecordError("invalid_record", message)
    for index, move in enumerate(body.moves):
        _say_all(game, talk[index], index)
        _play(game, move, index)
    _say_all(game, talk[len(body.moves)], len(body.moves))
    return Record(tuple(body.players), game, origin)


def _talk_by_move(body: _Body) -> defaultdict[int, list[Talk]]:
    talk: defaultdict[int, list[Talk]] = defaultdict(list)
    for line in body.talk or ():
        after = msgspec.convert(line, _Timed).after
        if not 0 <= after <= len(body.moves):
            message = f"Talk comes after {after} moves, but there are {len(body.moves)}."
            raise RecordError("invalid_record", message)
        talk[after].append(_read_talk(line))
    return talk


def _read_talk(line: dict[str, Any]) -> Talk:
    given = {key: value for key, value in line.items() if value is not None}
    # A phrase with a `text` beside it has always been read as that phrase.
    if "text" in given and "phrase" not in given:
        return codec.convert(given, Typed)
    return codec.convert(given, Said)


def _check_names(players: Sequence[str], roles: Sequence[str]) -> None:
    if len(players) != len(roles):
        message = f"The record has {len(players)} players but {len(roles)} roles."
        raise RecordError("invalid_record", message)


def _start(body: _Body) -> Game:
    _check_names(body.players, body.roles)
    try:
        roles = tuple(map(parse_role, body.roles))
        dagger = _striker(roles, body.moves) if body.assassin is None else body.assassin
        options = codec.read_options(body.options or {})
        piles = body.loyalty or (), body.plot or ()
        delusions = tuple((body.delusions or {}).items())
        deal = Deal(roles, body.leader, dagger, *piles, body.edition, delusions, body.disguise)
        return Game.from_deal(deal, options)
    except AvalonError as error:
        raise RecordError(error.code, error.message) from None


def _striker(roles: tuple[Role, ...], moves: list[Any]) -> int | None:
    """Where a record leaves open which of several minions held the dagger, its moves may tell."""
    for move in moves:
        if isinstance(move, dict) and move.get("type") == "assassinate":
            return next((seat for seat in dagger_seats(roles) if seat == move.get("seat")), None)
    return None


def _play(game: Game, fields: Any, index: int) -> None:
    try:
        move = codec.read_stated(fields) or codec.read_move(fields)
        if Role.TRICKSTER in game.roles and not isinstance(move, ShowSide):
            _show_only_side(game)
        if isinstance(move, Stated):
            game.settle(move)
        else:
            game.play(whole_number(fields.get("seat"), "seat"), move)
    except AvalonError as error:
        raise RecordError(error.code, error.message, index) from None


def _show_only_side(game: Game) -> None:
    """Only a live table needs to ask those who have no choice, so a record may leave them out."""
    for seat in game.waiting:
        prompt = game.view(seat).prompt
        if isinstance(prompt, ShowSidePrompt) and len(prompt.choices) == 1:
            game.play(seat, ShowSide(prompt.choices[0]))


def _say_all(game: Game, lines: list[Talk], after: int) -> None:
    for said in lines:
        try:
            game.say(said)
        except AvalonError as error:
            raise RecordError(error.code, f"In the talk after {after} moves: {error}") from None
