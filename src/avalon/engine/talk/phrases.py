"""What can be said, as data, and how to read it back from a game's history."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Literal

from avalon.engine.errors import IllegalMoveError
from avalon.engine.frozen import Sparse, fill_defaults, replace
from avalon.engine.history import proposals_of
from avalon.engine.roles import Role
from avalon.engine.rules.proposal import TeamProposed
from avalon.engine.view import Board, Event

Phrase = Literal[
    "trust",
    "suspect",
    "team",
    "merlin",
    "claim",
    "saw_good",
    "saw_evil",
    "for_team",
    "against_team",
    "swap",
    "one_of",
    "i_am_good",
    "agree",
    "disagree",
    "why",
    "whom",
    "unsure",
    "last_chance",
    "explain",
]

# The phrases that report the result of a check.
REPORTS = ("saw_good", "saw_evil")

# The phrases that are said to another player.
ADDRESSED = ("agree", "disagree", "why", "whom")

# The fewest and the most seats that each phrase names.
SEATS_NAMED: dict[Phrase, tuple[int, int]] = {
    "trust": (1, 9),
    "suspect": (1, 9),
    "team": (1, 6),
    "merlin": (1, 1),
    "claim": (0, 0),
    "saw_good": (1, 1),
    "saw_evil": (1, 1),
    "for_team": (0, 0),
    "against_team": (0, 0),
    "swap": (2, 2),
    "one_of": (2, 9),
    "i_am_good": (0, 0),
    "agree": (1, 1),
    "disagree": (1, 1),
    "why": (1, 1),
    "whom": (0, 1),
    "unsure": (0, 0),
    "last_chance": (0, 0),
    "explain": (0, 0),
}

ReasonKind = Literal[
    "on_failed_quest",
    "on_successful_quest",
    "proposed",
    "approved",
    "rejected",
    "voted_against_word",
    "vouched",
    "accused",
    "reported_evil",
    "reported_good",
    "claimed",
    "on_team",
    "not_on_team",
    "fifth_team",
    "last_chance",
    "unknown",
    "hunch",
]


@dataclass(frozen=True)
class TalkReason(Sparse):
    """Why a phrase is said. `reasons.py` lists the fields that each kind takes."""

    omitted = ("seat", "quest", "proposal", "other", "role")

    kind: ReasonKind
    # The seat that the reason is about.
    seat: int | None = None
    # Quests and proposals are numbered from 1. Proposals are counted through the whole game.
    quest: int | None = None
    proposal: int | None = None
    # Whom `seat` vouched for or accused, or who reported a check on `seat`.
    other: int | None = None
    role: Role | None = None


class Said(Sparse, Event, tag="said"):
    """`seat` said a phrase about `seats`, or, with `claim`, said that they are `role`."""

    omitted = ("reason",)

    seat: int
    phrase: Phrase
    seats: tuple[int, ...] = ()
    role: Role | None = None
    reason: TalkReason | None = None


@dataclass(frozen=True)
class Heard:
    """A phrase that was understood from a typed line."""

    phrase: Phrase
    seats: tuple[int, ...] = ()
    role: Role | None = None

    def __post_init__(self) -> None:
        fill_defaults(self)

    def said_by(self, seat: int) -> Said:
        return Said(seat, self.phrase, self.seats, self.role)


class Typed(Event, tag="typed"):
    """`seat` typed a line, and these phrases were heard in it. `text` is empty if withheld."""

    seat: int
    text: str
    heard: tuple[Heard, ...] = ()


Talk = Said | Typed


def phrases_in(history: Iterable[Event]) -> Iterator[tuple[int, Said]]:
    """Every phrase, whether it was tapped or heard, with the index of its event."""
    for at, event in enumerate(history):
        if isinstance(event, Said):
            yield at, event
        elif isinstance(event, Typed):
            for heard in event.heard:
                yield at, heard.said_by(event.seat)


def team_in_question(board: Board) -> tuple[int, ...]:
    """The team that "this team" means: the one on the table, or else the latest to have been
    suggested or proposed. It is empty until there has been one."""
    if board.team:
        return board.team
    for event in reversed(board.history):
        if isinstance(event, TeamProposed):
            return event.team
        for _, said in phrases_in([event]):
            if said.phrase == "team":
                return said.seats
    return ()


def with_history(board: Board, history: Iterable[Event]) -> Board:
    """The board with an earlier history, and with the team that was on the table at that time."""
    earlier = replace(board, history=tuple(history))
    proposals = proposals_of(earlier)
    return replace(earlier, team=proposals[-1].team if proposals and proposals[-1].is_open else ())


def wrong_phrase(message: str) -> IllegalMoveError:
    return IllegalMoveError("wrong_phrase", message)
