"""The whole truth of a game. Only the rules may read it."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import NamedTuple

from avalon.engine.deal import Deal
from avalon.engine.moves import Move
from avalon.engine.step import Step
from avalon.engine.view import Board, Event, Hand, Secret, View, board_after, hand_after

_ONLOOKER = Hand()


@dataclass(frozen=True)
class Plan:
    """The steps that this game's deck and options leave in play."""

    night: tuple[Step, ...] = ()
    round: tuple[Step, ...] = ()
    # The part of a round that comes again after a rejection.
    retry: tuple[Step, ...] = ()
    finale: tuple[Step, ...] = ()


@dataclass(frozen=True)
class QuestCards:
    """The cards played on one quest, as the seats that played success and fail."""

    quest: int
    success: tuple[int, ...]
    fail: tuple[int, ...]


class State(NamedTuple):
    deal: Deal
    board: Board
    hands: tuple[Hand, ...]
    plan: Plan = Plan()
    # The steps still to come. The first is the decision now awaited.
    steps: tuple[Step, ...] = ()
    # How many seats it asks, and the answers so far.
    asked: int = 0
    answers: tuple[tuple[int, Move], ...] = ()
    cards: tuple[QuestCards, ...] = ()
    # By seat, whether each card of the latest quest is a success, as it now lies.
    pile: Mapping[int, bool] = {}

    def hand(self, seat: int | None) -> Hand:
        return _ONLOOKER if seat is None else self.hands[seat]

    def view(self, seat: int | None) -> View:
        return View.of(self.board, self.hand(seat))


class Referee:
    """A working copy of a state, which the steps change in the course of one move."""

    def __init__(self, state: State) -> None:
        self.deal = state.deal
        self.plan = state.plan
        self.board = state.board
        self.hands = list(state.hands)
        self.steps = state.steps
        self.asked = state.asked
        self.answers = state.answers
        self.cards = state.cards
        self.pile = state.pile
        self.events: list[Event | Secret] = []

    def announce(self, event: Event) -> None:
        self.events.append(event)
        self.board = board_after(self.board, event)

    def tell(self, secret: Secret) -> None:
        self.events.append(secret)
        self.hands[secret.seat] = hand_after(self.hands[secret.seat], secret)

    def go_to(self, steps: tuple[Step, ...]) -> None:
        """Drop the steps that were to come, and take these."""
        self.steps = steps

    def push(self, *steps: Step) -> None:
        """Take these steps next, and then go on."""
        self.steps = steps + self.steps

    def skip(self, kind: type[Step]) -> None:
        """Drop the steps of this kind from those to come."""
        self.steps = tuple(step for step in self.steps if not isinstance(step, kind))

    def state(self) -> State:
        return State(
            self.deal,
            self.board,
            tuple(self.hands),
            self.plan,
            self.steps,
            self.asked,
            self.answers,
            self.cards,
            self.pile,
        )
