"""Importing a spreadsheet: whose names are whose, and which games the club already has."""

import re
from collections import Counter
from collections.abc import Hashable, Mapping, Sequence

from msgspec import Struct
from msgspec.structs import astuple, replace

from avalon.analysis.results import GameResult
from avalon.analysis.sheets import Problem, Sheet, SheetGame
from avalon.clubs.club import MAX_RESULTS, Club, Import, Player
from avalon.clubs.commands.base import Outcome
from avalon.clubs.results import Result, players_in, renamed
from avalon.clubs.roster import Roster
from avalon.engine import Side
from avalon.rooms.refusal import RefusedError
from avalon.text.names import name_key

MAX_IMPORTS = 200

_PROBLEMS_LISTED = 100
_OUR_ID = re.compile("[0-9a-f]{24,32}")


class SheetName(Struct):
    """A name in the new games, and the player that it stands for if the club has them already."""

    name: str
    games: int
    player: str | None


class SheetProblem(Struct):
    """Why a game was left out. The message `sheet.CODE` words it. `tab` is empty for CSV."""

    row: int
    tab: str
    code: str
    facts: dict[str, int | str]


class ImportReport(Struct):
    """`games` are new, and `known` are in the club already. `problems` has the first hundred."""

    games: int
    good_wins: int
    known: int
    first_at: int | None
    last_at: int | None
    names: list[SheetName]
    problems: list[SheetProblem]
    problem_count: int


def imported(
    club: Club,
    sheet: Sheet,
    matches: Mapping[str, str | None],
    stored: Sequence[Result],
    batch: Import,
) -> tuple[Outcome, ImportReport]:
    """A preview is this same work, with the outcome thrown away.

    `matches` gives a name to a player, or with None to a new one. Others go by their spelling.
    """
    names = _Names(club, matches, batch.id)
    sheet_games = [(_id_of(each), each) for each in sheet.games]
    stored_ids, sheet_ids = {result.id for result in stored}, {key for key, _ in sheet_games}
    # The same game may have been played at a table, or come in a file of another shape.
    others = Counter(_essence(club, result.game) for result in stored if result.id not in sheet_ids)

    results: list[Result] = []
    problems, known = list(sheet.problems), 0
    for result_id, each in sheet_games:
        game = _in_utc(club, each.result)
        if result_id in stored_ids:
            known += 1
        elif problem := _problem(club, names, game, each, batch.at):
            problems.append(problem)
        elif game.ended_at and others[essence := _essence(club, game, names)]:
            others[essence] -= 1
            known += 1
        else:
            stored_ids.add(result_id)
            game = replace(renamed(game, names.book), id=result_id)
            # Many games share a date, and the count keeps them in the file's order.
            played_at = (game.ended_at or 0) + club.result_count + len(results)
            results.append(
                Result(result_id, played_at, "import", game, batch.by, batch.at, batch.id)
            )

    dates = [result.game.ended_at for result in results if result.game.ended_at]
    report = ImportReport(
        games=len(results),
        good_wins=sum(result.game.winner is Side.GOOD for result in results),
        known=known,
        first_at=min(dates, default=None),
        last_at=max(dates, default=None),
        names=sorted(names.seen.values(), key=lambda each: -each.games),
        problems=[SheetProblem(*astuple(each)) for each in problems[:_PROBLEMS_LISTED]],
        problem_count=len(problems),
    )
    return _with_results(names.roster.club, results, batch), report


def _with_results(club: Club, results: list[Result], batch: Import) -> Outcome:
    if not results:
        return Outcome(club)
    if club.result_count + len(results) > MAX_RESULTS:
        raise RefusedError("too_many_results", limit=MAX_RESULTS)
    # The oldest can no longer be undone, but its games stay.
    imports = (replace(batch, games=len(results)), *club.imports)[:MAX_IMPORTS]
    count = club.result_count + len(results)
    return Outcome(replace(club, imports=imports, result_count=count), results)


class _Names:
    def __init__(self, club: Club, matches: Mapping[str, str | None], batch: str) -> None:
        self.roster = Roster(club)
        self.seen: dict[str, SheetName] = {}
        self._club = club
        self._spelled = Roster(club)
        self._batch = batch
        self._matches = {
            name_key(name): player and club.counted_as(player).id
            for name, player in matches.items()
        }
        self._ids: dict[str, str] = {}

    def existing(self, name: str) -> str | None:
        """The player of the club as it stands whom this name's games would count for."""
        if name_key(name) in self._matches:
            return self._matches[name_key(name)]
        player = self._spelled.named(name)
        return self._club.counted_as(player.id).id if player else None

    def identity(self, name: str) -> str:
        return self.existing(name) or f"new {name_key(name)}"

    def book(self, name: str) -> str:
        """The id to store for this name, which is added to the club if need be."""
        key = name_key(name)
        if key not in self._ids:
            self._ids[key] = self._id_for(name)
            self.seen[key] = SheetName(name, 0, self.existing(name))
        self.seen[key].games += 1
        return self._ids[key]

    def _id_for(self, name: str) -> str:
        existing, spelled = self.existing(name), self._spelled.named(name)
        if existing and spelled:
            is_as_spelled = self._club.counted_as(spelled.id).id == existing
            return spelled.id if is_as_spelled else existing
        # A matched name is kept as a merged player. The next import then finds it by its spelling,
        # and a wrong match can be undone.
        like = Player("", "", merged_into=existing, imported_by=self._batch)
        return self.roster.add(name, like).id


def _is_our_export(game: GameResult) -> bool:
    return _OUR_ID.fullmatch(game.id or "") is not None


def _id_of(game: SheetGame) -> str:
    return game.result.id or "" if _is_our_export(game.result) else game.fingerprint


def _in_utc(club: Club, game: GameResult) -> GameResult:
    """Our export has UTC. A club's own sheet has the local dates and times."""
    if game.ended_at is None or _is_our_export(game):
        return game
    return replace(game, ended_at=game.ended_at - club.utc_offset * 60_000)


def _problem(
    club: Club, names: _Names, game: GameResult, source: SheetGame, now: int
) -> Problem | None:
    if game.ended_at and (club.day_of(game.ended_at) - club.day_of(now)).days > 1:
        return Problem(source.row, source.tab, "future_date", {})
    seen = set()
    for name in (name for name, bot in zip(game.names, game.bots, strict=True) if not bot):
        if names.identity(name) in seen:
            return Problem(source.row, source.tab, "repeated_player", {"name": name})
        seen.add(names.identity(name))
    return None


def _essence(club: Club, game: GameResult, names: _Names | None = None) -> Hashable:
    """What any account of a game agrees on. Without `names`, the game has players' ids."""
    identity = names.identity if names else lambda player: club.counted_as(player).id
    people = set(players_in(game))
    seats = zip(game.names, game.sides, strict=True)
    sides = frozenset((identity(name), side) for name, side in seats if name in people)
    return game.ended_at and club.day_of(game.ended_at), sides, game.winner
