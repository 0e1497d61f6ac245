"""Thousands of games at once. tests/lab/test_batch.py compares it to the engine."""

from collections.abc import Iterable, Sequence
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from avalon.engine import IllegalMoveError, InvalidMoveError, InvalidSetupError, Options, Setup
from avalon.engine.roles import Role
from avalon.engine.setup import DEFAULT_ROLES
from avalon.engine.table import FAILS_NEEDED, MAX_REJECTIONS, QUESTS, QUESTS_TO_WIN, TEAM_SIZES
from avalon.inference.arrays import Bools, Floats, Ints, every_team
from avalon.lab.base_box import IS_EVIL, ROLES, SHOWN_AS, check_covered, deal, role_numbers

__all__ = ["Batch"]

_PROPOSE, _VOTE, _QUEST, _ASSASSINATE, _OVER = range(5)
_MOST_PROPOSALS = len(QUESTS) * MAX_REJECTIONS


class Batch:
    """Games of one size. Arrays are by game, and then by seat.

    Each of the four moves is made in every game that awaits it; other games' rows are ignored. If
    a move is refused, no game has changed. It knows every secret: give a player `observe()`.
    """

    ROLES = ROLES
    PHASES = ("propose", "vote", "quest", "assassinate", "over")

    def __init__(
        self,
        games: int,
        players: int = 5,
        *,
        roles: Iterable[str] = DEFAULT_ROLES,
        options: Options | None = None,
        seed: int | np.random.Generator | None = None,
    ) -> None:
        """Deal at random. Servants and minions fill whatever places `roles` leaves."""
        if isinstance(games, bool) or not hasattr(games, "__index__") or games < 1:
            raise InvalidSetupError("no_games", f"A batch takes one game or more, not {games!r}.")
        setup = Setup.for_table(players, roles, options)
        check_covered(setup)
        self._begin(np.tile(role_numbers(setup.deck), (games, 1)), np.random.default_rng(seed))

    @classmethod
    def from_decks(
        cls, decks: Sequence[Sequence[str]], seed: int | np.random.Generator | None = None
    ) -> "Batch":
        """Deal one game from each whole deck. The decks may differ, but not in size."""
        if len({len(deck) for deck in decks}) != 1:
            raise InvalidSetupError("no_games", "A batch takes one deck or more, all of one size.")
        numbers = {}
        for deck in set(map(tuple, decks)):
            setup = Setup.for_table(len(deck), deck)
            check_covered(setup)
            numbers[deck] = role_numbers(setup.deck)
        batch = cls.__new__(cls)
        batch._begin(
            np.array([numbers[tuple(deck)] for deck in decks]), np.random.default_rng(seed)
        )
        return batch

    def _begin(self, decks: Ints, rng: np.random.Generator) -> None:
        games, players = decks.shape
        self.roles, self.leader, self.dagger = deal(decks, rng)
        self._decks = decks
        self.evil: Bools = IS_EVIL[self.roles]
        self.phase = np.full(games, _PROPOSE, np.int8)
        self.rejections, self.successes, self.failures = np.zeros((3, games), np.int8)
        self.team = np.zeros((games, players), bool)
        self.good_won = np.zeros(games, bool)
        sizes = sorted(set(TEAM_SIZES[players]))
        self.teams = np.concatenate([every_team(players, size) for size in sizes]).astype(bool)

        self._sizes = np.array(TEAM_SIZES[players], np.int8)
        self._needed = np.array(FAILS_NEEDED[players], np.int8)
        self._has_merlin = _count(self.roles == ROLES.index(Role.MERLIN)) > 0
        self._proposals = np.zeros(games, int)
        # Games are not the first axis, so that one step's writes lie together in memory.
        self._history = np.zeros((3, _MOST_PROPOSALS, games, players), np.int8)
        self._fails = np.full((games, len(QUESTS)), -1, np.int8)
        self._cards = np.zeros((len(QUESTS), games, players), np.int8)

    @property
    def over(self) -> Bools:
        over: Bools = self.phase == _OVER
        return over

    @property
    def team_size(self) -> Ints:
        return self._sizes.take(self.successes + self.failures, mode="clip")

    @property
    def fails_needed(self) -> Ints:
        return self._needed.take(self.successes + self.failures, mode="clip")

    @property
    def rewards(self) -> Floats:
        """1 for a win, -1 for a loss, and 0 until the game is over."""
        won = self.evil != self.good_won[:, None]
        rewards: Floats = (2 * won.astype(np.float32) - 1) * self.over[:, None]
        return rewards

    def waiting(self) -> Bools:
        """The seats that have a move to make."""
        seats = np.arange(self.team.shape[1])
        phase = self.phase[:, None]
        waiting: Bools = (
            ((phase == _PROPOSE) & (seats == self.leader[:, None]))
            | (phase == _VOTE)
            | ((phase == _QUEST) & self.team)
            | ((phase == _ASSASSINATE) & (seats == self.dagger[:, None]))
        )
        return waiting

    def legal_teams(self) -> Bools:
        """By game and row of `teams`."""
        size = self.team_size * (self.phase == _PROPOSE)
        legal: Bools = size[:, None] == _count(self.teams)
        return legal

    def legal_fails(self) -> Bools:
        """The seats that may play a fail now. Success is always legal, and so is either vote."""
        legal: Bools = (self.phase == _QUEST)[:, None] & self.team & self.evil
        return legal

    def legal_targets(self) -> Bools:
        others = np.arange(self.team.shape[1]) != self.dagger[:, None]
        legal: Bools = (self.phase == _ASSASSINATE)[:, None] & others
        return legal

    def propose(self, team: ArrayLike) -> None:
        games, chosen = self._awaiting(_PROPOSE, team, "team")
        wrong_size = _count(chosen) != self.team_size[games]
        _refuse(games, wrong_size, "team_size", "the team is of the wrong size")
        _put(self.team, games, chosen)
        rows = self._proposals[games] * len(self.phase) + games
        self._history[0].put(rows * chosen.shape[1] + self.leader[games], 1)
        _put(self._history[1], rows, chosen)
        self.phase[games] = _VOTE

    def vote(self, approve: ArrayLike) -> None:
        games, approvals = self._awaiting(_VOTE, approve, "approve")
        players = self.team.shape[1]
        rows = self._proposals[games] * len(self.phase) + games
        _put(self._history[2], rows, 2 * approvals.view(np.int8) - 1)
        self._proposals[games] += 1
        self.leader[games] = (self.leader[games] + 1) % players

        approved = 2 * _count(approvals) > players
        rejections = np.where(approved, 0, self.rejections[games] + 1)
        self.rejections[games] = rejections
        _put(self.team, games[~approved], np.zeros((1, players), bool))
        if_rejected = np.where(rejections == MAX_REJECTIONS, _OVER, _PROPOSE)
        self.phase[games] = np.where(approved, _QUEST, if_rejected)

    def quest(self, success: ArrayLike) -> Ints:
        """Return the number of fails by game, or -1. Seats not on the team are ignored."""
        games, cards = self._awaiting(_QUEST, success, "success")
        team = self.team.take(games, axis=0)
        failing = team & ~cards
        good_fails = _count(failing & ~self.evil.take(games, axis=0)) > 0
        _refuse(games, good_fails, "good_must_succeed", "a good player must play success")

        fails, quest = _count(failing), self.successes[games] + self.failures[games]
        rows = quest.astype(int) * len(self.phase) + games
        _put(self._cards, rows, team.view(np.int8) - 2 * failing.view(np.int8))
        self._fails[games, quest] = fails
        _put(self.team, games, np.zeros_like(team))
        failed = fails >= self._needed[quest]
        self.failures[games] += failed
        self.successes[games] += ~failed

        won = self.successes[games] == QUESTS_TO_WIN
        lost = self.failures[games] == QUESTS_TO_WIN
        last_try = won & self._has_merlin[games]
        self.good_won[games] = won & ~last_try
        self.phase[games] = np.where(last_try, _ASSASSINATE, np.where(won | lost, _OVER, _PROPOSE))
        shown = np.full(len(self.phase), -1, np.int8)
        shown[games] = fails
        return shown

    def assassinate(self, target: ArrayLike) -> None:
        games, targets = self._awaiting(_ASSASSINATE, target, "target")
        wrong = (targets < 0) | (targets >= self.team.shape[1]) | (targets == self.dagger[games])
        _refuse(games, wrong, "wrong_target", "the target must be another seat")
        self.good_won[games] = self.roles[games, targets] != ROLES.index(Role.MERLIN)
        self.phase[games] = _OVER

    def observe(self) -> dict[str, NDArray[np.int8]]:
        """All that the seats know. Under `role`, `sees`, `dagger` and `cards`, row [game, seat] is
        for that seat alone; the rest is public."""
        shown = (self.successes == QUESTS_TO_WIN) & self._has_merlin
        arrays = {
            "deck": self._decks,
            "phase": self.phase,
            "leader": self.leader,
            "rejections": self.rejections,
            "team": self.team,
            "fails": self._fails,
            "history": self._history.transpose(2, 1, 0, 3),
            "assassin": np.where(shown, self.dagger, -1),
            "role": self.roles,
            "sees": self._sees,
            "dagger": np.arange(self.team.shape[1]) == self.dagger[:, None],
            "cards": self._cards.transpose(1, 2, 0),
        }
        return {name: array.astype(np.int8) for name, array in arrays.items()}

    @cached_property
    def _sees(self) -> Ints:
        others = 1 - np.eye(self.team.shape[1], dtype=np.int8)
        shown: Ints = SHOWN_AS[self.roles[:, :, None], self.roles[:, None]] * others
        return shown

    def _awaiting(self, phase: int, moves: ArrayLike, name: str) -> tuple[Ints, NDArray[Any]]:
        """The games that are in this phase, and their moves."""
        array = np.asarray(moves)
        shape: tuple[int, ...] = self.team.shape
        kinds, wanted = "b", "booleans"
        if phase == _ASSASSINATE:
            shape, kinds, wanted = self.phase.shape, "iu", "whole numbers"
        if array.shape != shape or array.dtype.kind not in kinds:
            message = f"`{name}` takes {wanted} of shape {shape}, not {array.dtype} {array.shape}."
            raise InvalidMoveError("invalid_move", message)
        games = np.flatnonzero(self.phase == phase)
        return games, array.take(games, axis=0)


def _count(seats: Bools) -> Ints:
    # Several times quicker than a sum along so short an axis.
    counts: Ints = np.einsum("gs->g", seats.view(np.int8))
    return counts


def _put(table: NDArray[Any], rows: Ints, values: NDArray[Any]) -> None:
    """Write rows of a byte a seat. Taking each row as one item is several times quicker."""
    row = np.dtype((np.void, table.shape[-1]))
    table.view(row).put(rows, values.view(row))


def _refuse(games: Ints, wrong: Bools, code: str, reason: str) -> None:
    if wrong.any():
        game = int(games[wrong.argmax()])
        raise IllegalMoveError(code, f"In game {game}, {reason}.", game=game)
