"""The secret half of a room's game, and how it is stored."""

import dataclasses
from collections.abc import Collection
from functools import lru_cache
from typing import Self

from msgspec import Struct
from msgspec.structs import replace

from avalon.engine import Board, Hand, Heard, Move, Options, Said, Setup, Typed
from avalon.engine.deal import Deal
from avalon.engine.play import amend, apply, start, take_back
from avalon.engine.state import State
from avalon.engine.talk import Talk
from avalon.engine.view import board_after


class Act(Struct, frozen=True, omit_defaults=True):
    seat: int
    move: Move | None = None
    said: Said | None = None
    typed: Typed | None = None

    @classmethod
    def of(cls, line: Talk) -> "Act":
        return cls(line.seat, typed=line) if isinstance(line, Typed) else cls(line.seat, said=line)

    @property
    def made(self) -> Move | Talk:
        made = self.move or self.said or self.typed
        assert made
        return made


class Ending(Struct, frozen=True):
    board: Board
    hands: tuple[Hand, ...]


class StoredPlay(Struct, frozen=True):
    """A running game is its moves. A finished one is its facts, which no rule can change."""

    id: str
    deal: Deal
    options: Options
    after_turn: int
    acts: tuple[Act, ...] = ()
    ending: Ending | None = None


class Play:
    """Immutable. It is not a Struct, so that nothing can encode a game's state by accident."""

    __slots__ = ("acts", "dealt", "state")

    def __init__(self, dealt: StoredPlay, acts: tuple[Act, ...], state: State) -> None:
        self.dealt = dealt
        self.acts = acts
        self.state = state

    @classmethod
    def restore(cls, stored: StoredPlay) -> "Play":
        dealt = replace(stored, acts=(), ending=None)
        if stored.ending:
            return cls(dealt, (), State(dealt.deal, stored.ending.board, stored.ending.hands))
        setup = Setup(dealt.deal.roles, dealt.options)
        state, _ = start(setup, dealt.deal, after_turn=dealt.after_turn)
        play = cls(dealt, (), state)
        for act in stored.acts:
            play = play.after(act)
        return play

    def stored(self) -> StoredPlay:
        board = self.state.board
        if board.winner:
            return replace(self.dealt, ending=Ending(board, self.state.hands))
        return replace(self.dealt, acts=self.acts)

    def after(self, act: Act) -> Self:
        made = act.made
        if isinstance(made, Move):
            state, _ = apply(self.state, act.seat, made)
            act = _shared(act)
        else:
            # The command that said it has checked it. Checking a line reads the whole history, so
            # to do it again would make opening a talkative game take seconds.
            state = self.state._replace(board=board_after(self.state.board, made))
        return type(self)(self.dealt, (*self.acts, act), state)

    def corrected(self, at: int, heard: tuple[Heard, ...]) -> "Play":
        """The game with another meaning for the typed line at this index of its history."""
        return self._with_talk_of(amend(self.state, at, heard=heard))

    def without_texts(self, indexes: Collection[int]) -> "Play":
        """The game without the words of the typed lines at these indexes of its history."""
        history = tuple(
            Typed(event.seat, "", event.heard)
            if at in indexes and isinstance(event, Typed)
            else event
            for at, event in enumerate(self.state.board.history)
        )
        board = dataclasses.replace(self.state.board, history=history)
        return self._with_talk_of(self.state._replace(board=board))

    def _with_talk_of(self, state: State) -> "Play":
        talk = (event for event in state.board.history if isinstance(event, Talk))
        acts = tuple(act if act.move else Act.of(next(talk)) for act in self.acts)
        return Play(self.dealt, acts, state)

    def moves_by(self, seat: int) -> int:
        return sum(1 for act in self.acts if act.move and act.seat == seat)

    def without_last_move(self, seat: int) -> "Play":
        """The game as it would stand had that seat not yet answered the open decision."""
        last = len(self.acts) - 1
        while not (self.acts[last].move and self.acts[last].seat == seat):
            last -= 1
        acts = self.acts[:last] + self.acts[last + 1 :]
        return Play(self.dealt, acts, take_back(self.state, seat))


@lru_cache(maxsize=1024)
def _shared(act: Act) -> Act:
    """Most moves are the same few votes and cards, so every room keeps the same objects."""
    return act
