"""One seat's view, as the networks need it."""

from functools import cached_property

import numpy as np

from avalon.engine import Role, Side, View
from avalon.inference.arrays import Floats, softmax
from avalon.inference.exact import possibilities
from avalon.inference.following import Reader
from avalon.inference.hearsay import hearsay
from avalon.inference.ledger import Turn, evil_sets_of
from avalon.inference.outlook import KIND_OF, KINDS, Outlook, Seats
from avalon.inference.reader import NEVER

_ONLY = np.array([0])


class Mind:
    def __init__(self, view: View, reader: Reader) -> None:
        assert view.seat is not None
        self._view, self._seat = view, view.seat
        self._reading = reader.read(view)
        self._sets = evil_sets_of(view.players)
        self._heard = hearsay(view, len(view.history))[0]

    def on_the_team(self) -> Outlook:
        view = self._view
        if not view.options.trapper or view.phase != "vote":
            return Outlook(self._reading, self._seats)
        # The Trapper will take out a card, so the team is as good as its other members are.
        suspicion = self.innocent_belief() @ self._sets
        trapped = max(set(view.team) - {view.leader}, key=suspicion.__getitem__)
        reading = self._reading.take(_ONLY)
        ledger = reading.ledger
        ledger.open(ledger.turn._replace(size=ledger.turn.size - 1))
        ledger.propose((ledger.team > 0) & (np.arange(view.players) != trapped))
        return Outlook(reading, self._seats)

    def as_leader(self, quest: int, size: int) -> Outlook:
        view = self._view
        scores = view.quests.count("success"), view.quests.count("fail")
        turn = self._seat, view.rejections, *scores, view.fails_needed[quest - 1], size
        reading = self._reading.take(_ONLY)
        reading.ledger.open(Turn(*np.array(turn)[:, None]))
        return Outlook(reading, self._seats)

    def belief(self) -> Floats:
        """By evil set, from all that the seat knows."""
        prior = self._seats.prior[0]
        return softmax(self._read + np.where(prior > 0, np.log(prior + 1e-30), NEVER))

    def innocent_belief(self) -> Floats:
        """By evil set, from what a servant in this seat would know. It can give nothing away."""
        return softmax(self._read + self._heard + NEVER * self._sets[:, self._seat])

    @cached_property
    def _read(self) -> Floats:
        reading = self._reading
        if not reading.weights:
            scores: Floats = np.log(reading.ledger.by_cards + 1e-30)
        else:
            scores = reading.chances()[0] + reading.ledger.penalty
        return scores.ravel()

    @cached_property
    def _seats(self) -> Seats:
        view = self._view
        possible = possibilities(view)
        counts = possible.by_evil_set(view)
        odds = np.where(counts > 0, np.log(counts + 1e-30) + self._heard, -np.inf)
        prior = np.exp(np.maximum(odds - odds.max(), -30)) * (counts > 0)
        could_be_merlin = np.bincount(possible.merlin, possible.deals[-1], view.players) > 0

        # What was seen at night may have gone out of date, or been the Untrustworthy Servant.
        is_likely_evil = counts @ self._sets >= counts.sum() / 2
        sees = np.zeros(view.players, bool)
        sees[list(view.sees.merlin)] = True
        if view.role is Role.MERLIN or view.side is Side.EVIL:
            sees[[seat for seat in view.sees.evil if is_likely_evil[seat]]] = True
        return Seats(
            game=_ONLY,
            seat=np.array([self._seat]),
            kind=np.array([self._kind()]),
            dagger=np.array([view.dagger]),
            sees=sees[None],
            could_be_merlin=could_be_merlin[None] | (Role.MERLIN not in view.deck),
            prior=prior[None].astype(np.float32),
        )

    def _kind(self) -> int:
        view = self._view
        assert view.role
        if view.side is Side.EVIL:
            return KINDS.index("conspirator" if view.sees.evil else "oberon")
        return KIND_OF[view.role if view.role.side is Side.GOOD else Role.SERVANT]
