"""Finished games of one size as arrays, whether people or the simulator played them."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, fields
from pathlib import Path

import numpy as np

from avalon import Game, Role
from avalon.inference.arrays import Bools, Ints
from avalon.inference.entries import Proposed, Voted, entries_of
from avalon.inference.ledger import DECK_FLAGS, Ledger, Turn
from avalon.lab.base_box import ROLES
from avalon.lab.batch_deals import IS_EVIL, role_numbers
from avalon.records import Record, read_games


@dataclass
class Transcripts:
    # By game and seat, in the simulator's numbers; and by game.
    roles: Ints
    dagger: Ints
    proposals: Ints
    # By game and proposal. Past a game's end the rows are filler.
    turns: Ints
    teams: Bools
    approvals: Bools
    # The seats that played a fail, and whether the team went at all.
    fails: Bools
    went: Bools

    @classmethod
    def blank(cls, roles: Ints, dagger: Ints, length: int = 25) -> "Transcripts":
        games, players = roles.shape
        turns = np.zeros((games, length, len(Turn._fields)), int)
        teams, approvals, fails = np.zeros((3, games, length, players), bool)
        teams[..., :2] = True
        went = np.zeros((games, length), bool)
        return cls(roles, dagger, np.zeros(games, int), turns, teams, approvals, fails, went)

    @property
    def evil(self) -> Bools:
        return IS_EVIL[self.roles]

    @property
    def merlin(self) -> Bools:
        return self.roles == ROLES.index(Role.MERLIN)

    def ledger(self) -> Ledger:
        return ledger_of(self.roles)

    def turn(self, row: int) -> Turn:
        return Turn(*self.turns[:, row].T)

    def take(self, games: Ints) -> "Transcripts":
        return Transcripts(*(getattr(self, field.name)[games] for field in fields(self)))

    def in_batches(self, size: int) -> Iterator["Transcripts"]:
        """Games of a length go together, so that there is little filler."""
        order = np.argsort(self.proposals, kind="stable")
        for games in np.array_split(order, max(round(len(order) / size), 1)):
            yield self.take(games)


def ledger_of(roles: Ints) -> Ledger:
    decks = (roles[..., None] == role_numbers(DECK_FLAGS)).any(axis=1)
    return Ledger(decks, roles.shape[1])


def read_finished(path: Path) -> list[Game]:
    games = (record.game for record in read_games(path) if isinstance(record, Record))
    return [game for game in games if game.outcome]


def transcribe(games: Sequence[Game]) -> list[Transcripts]:
    """One for each size of table."""
    sizes = sorted({len(game.roles) for game in games})
    return [_transcribe([game for game in games if len(game.roles) == size]) for size in sizes]


def _transcribe(games: Sequence[Game]) -> Transcripts:
    roles = np.array([role_numbers(game.roles) for game in games])
    daggers = [-1 if game.deal.dagger is None else game.deal.dagger for game in games]
    written = Transcripts.blank(roles, np.array(daggers))
    for index, game in enumerate(games):
        view = game.view()
        cards, row = iter(view.history[-1].cards), -1
        for _, entry in entries_of(view):
            if isinstance(entry, Proposed):
                row += 1
                written.turns[index, row] = entry.turn
                written.teams[index, row] = np.isin(np.arange(view.players), entry.team)
            elif isinstance(entry, Voted):
                written.approvals[index, row] = entry.approvals
            else:
                written.went[index, row] = True
                written.fails[index, row, list(next(cards).fail)] = True
        written.proposals[index] = row + 1
    return written
