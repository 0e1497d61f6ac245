"""One game, for library users: the engine's immutable states behind a small mutable object."""

import operator
from collections.abc import Iterable
from copy import copy
from dataclasses import dataclass
from random import Random, SystemRandom
from typing import Self

from avalon.engine import IllegalMoveError, Move, Options, Reason, Role, Setup, Side, View
from avalon.engine.deal import Deal, draw
from avalon.engine.moves import whole_number
from avalon.engine.play import amend, apply, say, start
from avalon.engine.setup import DEFAULT_ROLES
from avalon.engine.stated import Stated, settle
from avalon.engine.talk import Heard, Talk, normalised


@dataclass(frozen=True)
class Outcome:
    winner: Side
    reason: Reason


class Game:
    """A game of Avalon. It knows every secret: hand a player `view(seat)`, never the game."""

    def __init__(
        self,
        players: int = 5,
        *,
        roles: Iterable[str] = DEFAULT_ROLES,
        options: Options | None = None,
        seed: int | None = None,
    ) -> None:
        """Deal at random. Servants and minions fill whatever places `roles` leaves."""
        setup = Setup.for_table(players, roles, options)
        rng = SystemRandom() if seed is None else Random(operator.index(seed))
        self._begin(setup, draw(setup, rng))

    @classmethod
    def from_deal(cls, deal: Deal, options: Options | None = None) -> Self:
        """Start with known roles and a known first leader."""
        game = cls.__new__(cls)
        game._begin(Setup(deal.roles, options or Options()), deal)
        return game

    def _begin(self, setup: Setup, deal: Deal) -> None:
        self._state, _ = start(setup, deal)
        self._played: tuple[tuple[int, Move | Talk | Stated], ...] = ()

    @property
    def deal(self) -> Deal:
        return self._state.deal

    @property
    def roles(self) -> tuple[Role, ...]:
        """The true roles, by seat."""
        return self._state.deal.roles

    @property
    def waiting(self) -> tuple[int, ...]:
        """The seats that have a move to make. Empty once the game is over."""
        return tuple([seat for seat, hand in enumerate(self._state.hands) if hand.prompt])

    @property
    def outcome(self) -> Outcome | None:
        board = self._state.board
        if board.winner is None or board.reason is None:
            return None
        return Outcome(board.winner, board.reason)

    @property
    def played(self) -> tuple[tuple[int, Move | Talk | Stated], ...]:
        """Every move, set phrase and typed line so far, each with its seat."""
        return self._played

    def view(self, seat: int | None = None) -> View:
        """All that a seat may know; with no seat, all that an onlooker may."""
        seat = None if seat is None else whole_number(seat, "seat")
        if seat is not None and not 0 <= seat < len(self._state.hands):
            message = f"There is no seat {seat!r}. The seats are 0 to {len(self.roles) - 1}."
            raise IllegalMoveError("no_such_seat", message)
        return self._state.view(seat)

    def play(self, seat: int, move: Move) -> None:
        """Make a move. If it is refused, the game is as it was."""
        seat = whole_number(seat, "seat")
        self._state, _ = apply(self._state, seat, move)
        self._played += ((seat, move),)

    def settle(self, stated: Stated) -> None:
        """For reading records: take a result in place of the moves now awaited."""
        state, _ = settle(self._state, stated)
        self._played += ((self.waiting[0], stated),)
        self._state = state

    def say(self, said: Talk) -> None:
        """Add a set phrase or a typed line to the history that everyone sees."""
        said = normalised(said)
        self._state, _ = say(self._state, said)
        self._played += ((said.seat, said),)

    def amend(
        self, at: int, *, text: str | None = None, heard: Iterable[Heard] | None = None
    ) -> None:
        """Change the text of the typed line at this index of the history, or what was heard."""
        self._state = amend(self._state, whole_number(at, "at"), text=text, heard=heard)
        talk = (event for event in self._state.board.history if isinstance(event, Talk))
        self._played = tuple(
            (seat, next(talk) if isinstance(act, Talk) else act) for seat, act in self._played
        )

    def copy(self) -> Self:
        """An independent game from this point. It is cheap, because states are immutable."""
        return copy(self)
