"""Plays a log through the rules, step by step, with its players called by name."""

import re
import textwrap
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager

from avalon.engine import (
    Assassinate,
    AvalonError,
    Board,
    Move,
    Options,
    Propose,
    Role,
    Said,
    Side,
    Typed,
    Vote,
)
from avalon.engine.deal import Deal
from avalon.engine.game import Game
from avalon.engine.stated import DaggerMiss, Stated
from avalon.engine.talk.legality import MAX_TEXT
from avalon.records.errors import RecordError
from avalon.records.logs.checks import Seats, check_winner, inconsistent
from avalon.records.record import Origin, Record

# Hearing is the slow part of reading an upload. Real games have far less talk than this.
MAX_HEARD_CHARACTERS = 100_000

_SENTENCE_END = re.compile(r"(?<=[.!?])\s+")


class Replay:
    """Whatever the rules refuse is raised as a RecordError, with the number of the move."""

    def __init__(self, seats: Seats, deal: Deal, options: Options) -> None:
        self.seats = seats
        self._moves = 0
        self._characters_said = 0
        try:
            self.game = Game.from_deal(deal, options)
        except AvalonError as error:
            raise RecordError(error.code, error.message) from None

    @property
    def board(self) -> Board:
        return self.game.view()

    def play(self, seat: int, move: Move) -> None:
        with self._next_move():
            self.game.play(seat, move)

    def settle(self, stated: Stated) -> None:
        with self._next_move():
            self.game.settle(stated)

    def propose(self, leader: str, team: Iterable[str]) -> None:
        self.play(self.seats[leader], Propose([self.seats[name] for name in team]))

    def vote(self, approves: Mapping[str, bool]) -> None:
        if len(approves) != len(self.seats):
            raise inconsistent(f"A team has {len(approves)} votes from {len(self.seats)} players.")
        for name, approve in approves.items():
            self.play(self.seats[name], Vote(approve))

    def strike(self, *roles: Role) -> None:
        """The dagger names players with these roles. Which servant it was stays unknown."""
        dealt = self.game.roles
        if self.board.phase != "assassinate":
            raise inconsistent("The log has an assassination, but its moves do not lead to one.")
        for role in roles:
            if role not in dealt:
                raise inconsistent(f"The dagger names the role {role}, which nobody has.")
        if all(dealt.count(role) == 1 for role in roles):
            self.play(self.game.waiting[0], Assassinate(*map(dealt.index, roles)))
        else:
            self.settle(DaggerMiss(roles[0]) if len(roles) == 1 else DaggerMiss(pair=True))

    def suggest(self, leader: str, team: Iterable[str]) -> None:
        """A team that was put forward, but changed before the vote."""
        seats = tuple(self.seats[name] for name in team)
        self._talk(Said(self.seats[leader], "team", seats))

    def say(self, name: str, text: str, *, to_the_table: bool = True) -> None:
        """Add a player's words. The inference listens only to what was said to the whole table."""
        # Imported here, because it loads a network that games without talk have no use for.
        from avalon.text.hearing import hear

        seat = self.seats[name]
        names = [(each, each.replace("-", " ")) for each in self.seats.names]
        for line in _lines(text):
            self._characters_said += len(line)
            is_heard = to_the_table and self._characters_said <= MAX_HEARD_CHARACTERS
            heard = hear(line, names, seat, self.board) if is_heard else ()
            self._talk(Typed(seat, line, heard))

    def record(self, winner: Side | None, origin: Origin) -> Record:
        """`winner` is the one that the log states, which its moves must bear out."""
        check_winner(self.board, winner)
        return Record(self.seats.names, self.game, origin)

    def _talk(self, line: Said | Typed) -> None:
        try:
            self.game.say(line)
        except AvalonError as error:
            message = f"In the talk after {self._moves} moves: {error}"
            raise RecordError(error.code, message) from None

    @contextmanager
    def _next_move(self) -> Iterator[None]:
        try:
            yield
        except AvalonError as error:
            raise RecordError(error.code, error.message, self._moves) from None
        self._moves += 1


def _lines(text: str) -> Iterator[str]:
    """A speech as lines that are short enough for a record, cut between sentences if possible."""
    line = ""
    for sentence in _SENTENCE_END.split(text.strip()):
        parts = [sentence] if len(sentence) <= MAX_TEXT else textwrap.wrap(sentence, MAX_TEXT)
        for part in parts:
            if line and len(line) + 1 + len(part) > MAX_TEXT:
                yield line
                line = ""
            line = f"{line} {part}" if line else part
    if line:
        yield line
