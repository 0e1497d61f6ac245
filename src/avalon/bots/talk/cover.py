"""A seat's cover: what a loyal servant in that seat would believe.

Every bot speaks from its cover, whatever its role. It is worked out from the board alone, so
nothing that rests on it can give a role away. For a real servant it is the true belief.
"""

from functools import cached_property

import numpy as np

from avalon.bots.learned.seat_features import public_odds
from avalon.engine import Board, Hand, View
from avalon.engine.history import proposals_of
from avalon.engine.table import EVIL_COUNT
from avalon.inference.arrays import NEVER, Floats, evil_sets_of, softmax
from avalon.inference.exact.deals import deals_left
from avalon.inference.learned.belief_network import BeliefNetwork, entries_of
from avalon.inference.talk_evidence import talk_evidence

# Added for each contradiction. It is finite because a traitor's cover may have been blown, and the
# least absurd story is then the one to tell.
_CONTRADICTION = -20


class Cover:
    def __init__(self, board: Board, seat: int, network: BeliefNetwork, listens: bool) -> None:
        self.board, self.seat, self.network, self.listens = board, seat, network, listens
        self.sets = evil_sets_of(board.players)
        self.talk = talk_evidence(board)
        self.proposals = proposals_of(board)
        self._by_moment: dict[int, Floats] = {}

    @cached_property
    def odds(self) -> Floats:
        """By evil set."""
        onlooker = View.of(self.board, Hand())
        odds = public_odds(self.network.read(self.board)).astype(float)
        odds += _CONTRADICTION * (deals_left(onlooker).by_evil_set == 0)
        if self.listens:
            odds += self.talk.for_sets(self.seat)
        for seat, is_evil in self.own_reports.items():
            odds += _CONTRADICTION * (self.sets[:, seat] != is_evil)
        return odds

    @cached_property
    def own_reports(self) -> dict[int, bool]:
        """By seat, whether this one has told the table that a check showed them evil."""
        return {
            each.seats[0]: each.kind == "reports_evil"
            for each in self.talk.statements.standing
            if each.speaker == self.seat and each.kind in ("reports_evil", "reports_good")
        }

    @cached_property
    def suspicion(self) -> Floats:
        """By seat, the chance of being evil."""
        return self.suspicion_from(self.odds)

    def suspicion_from(self, odds: Floats) -> Floats:
        suspicion: Floats = softmax(odds + NEVER * self.sets[:, self.seat]) @ self.sets
        return suspicion

    def suspicion_at(self, moment: int) -> Floats:
        """By seat, at an earlier moment, from the moves alone."""
        if moment not in self._by_moment:
            entries = tuple(entry for at, entry in entries_of(self.board) if at <= moment)
            state = self.network.after(self.board.setup, entries)
            self._by_moment[moment] = self.suspicion_from(public_odds(state))
        return self._by_moment[moment]

    @cached_property
    def lean(self) -> list[float]:
        """By seat: how much more suspect they are than at the start of the game."""
        at_first = EVIL_COUNT[self.board.players] / (self.board.players - 1)
        lean: list[float] = (np.asarray(self.suspicion) - at_first).tolist()
        return lean
