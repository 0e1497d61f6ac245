"""The secret half of a room's game, and how it is stored."""

from functools import lru_cache
from typing import Self

from msgspec import Struct
from msgspec.structs import replace

from avalon.engine import Board, Hand, Heard, Move, Options, Said, Setup, Typed
from avalon.engine.deal import Deal
from avalon.engine.play import amend, apply, say, start
from avalon.engine.state import State
from avalon.engine.talk import Talk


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
            state, _ = say(self.state, made)
        return type(self)(self.dealt, (*self.acts, act), state)

    def amended(
        self, at: int, text: str | None = None, heard: tuple[Heard, ...] | None = None
    ) -> "Play":
        """The game with a change to the typed line at this index of its history."""
        state = amend(self.state, at, text=text, heard=heard)
        talk = (event for event in state.board.history if isinstance(event, Talk))
        acts = tuple(act if act.move else Act.of(next(talk)) for act in self.acts)
        return Play(self.dealt, acts, state)

    def moves_by(self, seat: int) -> int:
        return sum(1 for act in self.acts if act.move and act.seat == seat)

    def without_last_move(self, seat: int) -> "Play":
        """The game as it would stand had that seat not yet made its latest move."""
        last = max(index for index, act in enumerate(self.acts) if act.move and act.seat == seat)
        return Play.restore(replace(self.dealt, acts=self.acts[:last] + self.acts[last + 1 :]))


@lru_cache(maxsize=1024)
def _shared(act: Act) -> Act:
    """Most moves are the same few votes and cards, so every room keeps the same objects."""
    return act
