"""Entering a game that was played with the box, and correcting or voiding any result."""

import hashlib
from datetime import date
from typing import Annotated

from msgspec import Meta, Struct
from msgspec.structs import replace

from avalon.analysis.results import GameResult
from avalon.analysis.sheets import check_game
from avalon.clubs.club import MAX_RESULTS, Access, Club, Player, require
from avalon.clubs.commands.base import ClubCommand, Context, Outcome, Reads
from avalon.clubs.results import Correction, Result, renamed
from avalon.engine import AvalonError, Reason, Role, Side
from avalon.engine.roles import DAGGER_ORDER, ROGUES
from avalon.rooms.refusal import RefusedError

MAX_CORRECTIONS = 50
# In milliseconds: how long whoever entered a result can change it without being an admin.
OWN_ENTRY_OPEN_FOR = 15 * 60_000

# A game that is entered for an earlier day is put at eight in the evening.
_EVENING = 15 * 3_600_000
_EARLIEST_DAY = date(2000, 1, 1)

ResultId = Annotated[str, Meta(pattern="^[0-9a-f]{24,32}$")]


class EnteredSeat(Struct, frozen=True):
    """`player` is null for a bot. `side` is for one who changed sides, or whose role is unknown."""

    player: str | None
    role: Role | None = None
    side: Side | None = None


class EnteredGame(Struct, frozen=True):
    """`target` is the seat that the dagger named by mistake. `day` is by default today."""

    seats: list[EnteredSeat]
    winner: Side
    reason: Reason | None = None
    target: int | None = None
    day: date | None = None


class EnterResult(ClubCommand, frozen=True, tag="enter_result"):
    needs = Access.MEMBER

    game: EnteredGame

    def reads(self, club: Club, context: Context) -> Reads:
        return Reads(ids=[_id_of_entry(context)])

    def decide(self, club: Club, context: Context) -> Outcome:
        if context.results:
            return Outcome(club)
        if club.result_count >= MAX_RESULTS:
            raise RefusedError("too_many_results", limit=MAX_RESULTS)
        result_id, played_at = _id_of_entry(context), _moment(club, self.game.day, context.now)
        game = replace(_checked(club, self.game), id=result_id, ended_at=played_at)
        result = Result(result_id, played_at, "box", game, context.caller.id, context.now)
        return Outcome(replace(club, result_count=club.result_count + 1), [result])


class CorrectResult(ClubCommand, frozen=True, tag="correct_result"):
    """Say again what happened. With no `day`, the result keeps its own."""

    needs = Access.MEMBER

    result: ResultId
    game: EnteredGame

    def reads(self, club: Club, context: Context) -> Reads:
        return Reads(ids=[self.result])

    def decide(self, club: Club, context: Context) -> Outcome:
        result = _result_to_change(context)
        old, new = result.game, _checked(club, self.game)
        if _story(new) == _story(old):
            # Only the players differ, so all else that is known of the game still holds.
            new = replace(old, names=new.names, bots=new.bots)
        left_early = old.left_early if len(new.names) == len(old.names) else ()
        left_early = tuple(None if player in new.names else player for player in left_early)
        new = replace(new, id=old.id, ended_at=old.ended_at, void=old.void, left_early=left_early)

        old_day = None if old.ended_at is None else club.day_of(old.ended_at)
        redates = self.game.day not in (None, old_day)
        if redates:
            result = replace(result, played_at=_moment(club, self.game.day, context.now))
            new = replace(new, ended_at=result.played_at)
        return _corrected(club, result, new, context)._replace(redates=redates)


class VoidResult(ClubCommand, frozen=True, tag="void_result"):
    """Leave a result out of every ladder, or count it again."""

    needs = Access.MEMBER

    result: ResultId
    void: bool = True

    def reads(self, club: Club, context: Context) -> Reads:
        return Reads(ids=[self.result])

    def decide(self, club: Club, context: Context) -> Outcome:
        result = _result_to_change(context)
        if not self.void:
            # Two of its players may have been merged while it was void.
            check_possible(club, result.game)
        return _corrected(club, result, replace(result.game, void=self.void), context)


def is_own_fresh_entry(result: Result, player: Player, now: int) -> bool:
    is_own = result.source == "box" and result.by == player.id
    is_untouched = all(correction.by == player.id for correction in result.corrections)
    return is_own and is_untouched and now - (result.entered_at or 0) < OWN_ENTRY_OPEN_FOR


def check_possible(club: Club, game: GameResult) -> None:
    try:
        check_game(renamed(game, lambda player: club.counted_as(player).name))
    except AvalonError as error:
        facts = error.details | {"reason": error.code, "cause": error.message}
        raise RefusedError("impossible_game", **facts) from None


def _id_of_entry(context: Context) -> str:
    """It follows from the command, so that one sent twice enters one game."""
    command = f"{context.caller.id} {context.caller.profile} {context.command_id}"
    return hashlib.sha256(command.encode(errors="replace")).hexdigest()[:24]


def _moment(club: Club, day: date | None, now: int) -> int:
    # For the hours after midnight, the calendar is a day ahead of the club.
    if day is None or 0 <= (day - club.day_of(now)).days <= 1:
        return now
    if not _EARLIEST_DAY <= day < club.day_of(now):
        raise RefusedError("impossible_day")
    # The count keeps the games of one day in the order in which they were entered.
    return club.start_of(day) + _EVENING + club.result_count


def _checked(club: Club, entered: EnteredGame) -> GameResult:
    seats = entered.seats
    roles = tuple(seat.role for seat in seats)
    sides = tuple(side for seat in seats if (side := seat.side or (seat.role and seat.role.side)))
    if len(sides) < len(seats):
        raise RefusedError("invalid_request", cause="each seat needs a `role` or a `side`")
    has_rogue = any(role in ROGUES and role.side is entered.winner for role in roles if role)
    if entered.reason == "rogue" and not has_rogue:
        raise RefusedError("no_such_rogue")
    target = _target(entered, roles, sides)
    game = GameResult(
        names=tuple(club.player(seat.player).id if seat.player else "" for seat in seats),
        bots=tuple(not seat.player for seat in seats),
        roles=roles,
        sides=sides,
        winner=entered.winner,
        reason=entered.reason,
        dagger=None if target is None else _dagger(roles),
        target=target,
    )
    check_possible(club, game)
    return renamed(game, lambda player: player)


def _target(
    entered: EnteredGame, roles: tuple[Role | None, ...], sides: tuple[Side, ...]
) -> int | None:
    merlin = next((seat for seat, role in enumerate(roles) if role and role.is_merlin), None)
    if entered.reason == "assassination":
        if all(roles) and not any(role and role.traits.dagger_targets for role in roles):
            raise RefusedError("nobody_to_assassinate")
        return merlin
    if entered.target is None or entered.winner is Side.EVIL:
        return None
    if entered.target not in range(len(sides)) or entered.target == merlin:
        raise RefusedError("invalid_request", cause="`target` must be a seat other than Merlin's")
    return entered.target


def _dagger(roles: tuple[Role | None, ...]) -> int | None:
    """The seat that the rules give it to, unless that could be one of several."""
    holder = next((role for role in DAGGER_ORDER if role in roles), None)
    return roles.index(holder) if holder and all(roles) and roles.count(holder) == 1 else None


def _story(game: GameResult) -> object:
    missed = game.target if game.winner is Side.GOOD else None
    return game.roles, game.sides, game.winner, game.reason, missed


def _result_to_change(context: Context) -> Result:
    if not context.results:
        raise RefusedError("no_such_game")
    [result] = context.results
    if not is_own_fresh_entry(result, context.caller, context.now):
        require(context.access, Access.ADMIN)
    return result


def _corrected(club: Club, result: Result, game: GameResult, context: Context) -> Outcome:
    if game == result.game:
        return Outcome(club)
    # Voiding stays possible, or a result could be made permanent by using up its corrections.
    if len(result.corrections) >= MAX_CORRECTIONS and (result.game.void or not game.void):
        raise RefusedError("too_many_corrections", limit=MAX_CORRECTIONS)
    trace = (*result.corrections, Correction(context.caller.id, context.now, result.game))
    return Outcome(club, [replace(result, game=game, corrections=trace)])
