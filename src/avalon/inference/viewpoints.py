"""Who is who among the good, going by how a clone of people would have played from each viewpoint.

A viewpoint is a seat, a kind of role, and whom it sees. Ten players have 151,200 deals but only
some 1,200 good viewpoints, so those are scored, and a deal's score is a sum over its seats.
"""

from collections.abc import Iterator, Sequence

import numpy as np

from avalon.engine import Role, View
from avalon.inference.arrays import Floats, Ints, every_team, softmax
from avalon.inference.entries import Entry, Proposed, Voted
from avalon.inference.layers import Weights
from avalon.inference.ledger import Ledger, evil_sets_of
from avalon.inference.outlook import KINDS, Outlook, Seats
from avalon.inference.policy import team_odds, yes_or_no
from avalon.inference.reader import Reading

# Each vote and team counts for this much of its log chance: a person's choices are not independent.
# Chosen on games held out of the training file.
_TEMPER = 0.55

_SERVANT, _PERCIVAL, _MERLIN = map(KINDS.index, ("servant", "percival", "merlin"))

# glibc hands freed memory back to the system unless it has seen a larger block freed, and getting
# it back again would be a third of a review's time. This block is never touched.
np.empty(16 << 20, np.uint8)


class Viewpoints:
    """For a base-box deck with Merlin."""

    def __init__(self, deck: tuple[Role, ...], evil_sets: Ints | None = None) -> None:
        """Given the only `evil_sets` that matter, it leaves out what they do not allow."""
        players = len(deck)
        sets = evil_sets_of(players)
        shown = {_SERVANT: 0, _MERLIN: int(sets[0].sum()) - (Role.MORDRED in deck)}
        if Role.PERCIVAL in deck:
            shown[_PERCIVAL] = 1 + (Role.MORGANA in deck)

        parts = []
        for kind, count in shown.items():
            sights = every_team(players, count)
            fits = (sights @ sets.T == count - (kind == _PERCIVAL)) & (sets.T[:, None] == 0)
            matters = fits if evil_sets is None else fits[..., evil_sets]
            seat, sight = np.nonzero(matters.any(axis=2) & (sights.T == 0))
            parts.append((seat, np.full(len(seat), kind), sights[sight] > 0, fits[seat, sight]))
        seat, kinds, sees, fits = map(np.concatenate, zip(*parts, strict=True))
        nothing = np.zeros(len(seat), int)
        self._seats = Seats(nothing, seat, kinds, nothing > 0, sees, sees, fits.astype(np.float32))
        self._numbers = np.full((len(KINDS), 1 << players, players), len(seat))
        self._numbers[kinds, sees @ (1 << np.arange(players)), seat] = np.arange(len(seat))

    def follow(self, clone: Weights, steps: Sequence[tuple[Entry, Ledger]]) -> Iterator[Floats]:
        """The odds at dawn, and after each entry. Each comes with the ledger that it led to."""
        seats = self._seats
        scores = np.zeros(len(seats.seat))
        yield self._against_a_servant(scores)
        for entry, ledger in steps:
            if isinstance(entry, Proposed):
                scores += _TEMPER * self._of_team(clone, ledger)
                proposed = Reading(ledger, None)
            elif isinstance(entry, Voted):
                odds = yes_or_no(clone, "vote", Outlook(proposed, seats).of_team())
                lean = ledger.votes[0, seats.seat]
                scores -= _TEMPER * np.abs(lean) * np.logaddexp(0, -lean * odds)
            yield self._against_a_servant(scores)

    def number(self, kind: int, sights: Ints) -> Ints:
        """By sight, as bits, and seat: the viewpoint's place in the odds."""
        numbers: Ints = self._numbers[kind, sights]
        return numbers

    def _against_a_servant(self, scores: Floats) -> Floats:
        """By viewpoint: how much better it fits than the same seat's as a servant. Then a 0, for
        the viewpoints that cannot be."""
        as_servant = scores[self._numbers[_SERVANT, 0, self._seats.seat]]
        odds: Floats = np.append(np.exp(scores - as_servant), 0)
        return odds

    def _of_team(self, clone: Weights, ledger: Ledger) -> Floats:
        """By viewpoint: the log chance of picking this team, or 0 if it is not the leader's."""
        leads = self._seats.seat == ledger.turn.leader[0]
        log_chances = np.zeros(len(leads), np.float32)
        if leads.any():
            size = int(ledger.turn.size[0])
            teams = every_team(ledger.players, size)
            outlook = Outlook(
                Reading(ledger, None), Seats._make(each[leads] for each in self._seats)
            )
            chances = softmax(team_odds(clone, outlook.of_seats(), outlook.of_teams(size), teams))
            log_chances[leads] = np.log(chances[:, (teams @ ledger.team[0]).argmax()] + 1e-9)
        return log_chances


class Candidates:
    """Merlin's odds in each of some evil sets, from all the ways that the other roles could lie.

    They are for one view: a viewer who is Mordred, say, knows whom Merlin did not see.
    """

    def __init__(self, viewpoints: Viewpoints, view: View, sets: Floats) -> None:
        deck, bits = view.deck, 1 << np.arange(view.players)
        # By evil set and place in it.
        members = np.nonzero(sets)[1].reshape(len(sets), -1)
        self._places = np.arange(len(sets))[:, None], members
        self._good = 1 - sets.astype(float)

        def may_be(role: Role, seats: Ints) -> Floats:
            fits: Floats = ((seats == view.seat) == (view.role is role)) | (role not in deck)
            return fits

        # By evil set, Mordred's place in it, and Merlin's seat.
        unseen = bits[members] * (Role.MORDRED in deck)
        self._merlins = viewpoints.number(_MERLIN, bits[members].sum(axis=1)[:, None] - unseen)
        self._mordreds = may_be(Role.MORDRED, members)[:, None].astype(float)

        self._has_percival = Role.PERCIVAL in deck
        # By Morgana's seat, Merlin's and Percival's.
        self._pairs = viewpoints.number(_PERCIVAL, bits[:, None] * (Role.MORGANA in deck) | bits)
        self._percivals = self._good * may_be(Role.PERCIVAL, np.arange(view.players))
        # By evil set, Mordred's place in it, and Morgana's.
        are_two = Role.MORDRED in deck and Role.MORGANA in deck
        apart = 1 - are_two * np.eye(members.shape[1])
        self._morganas = apart * may_be(Role.MORGANA, members)[:, None]

    def odds(self, of_viewpoints: Floats) -> Floats:
        """By evil set and seat."""
        ways = of_viewpoints.take(self._merlins)
        if self._has_percival:
            players = len(self._pairs)
            by_percival = of_viewpoints.take(self._pairs).reshape(-1, players).T
            by_morgana = (self._percivals @ by_percival).reshape(-1, players, players)
            ways *= self._morganas @ by_morgana[self._places]
        odds: Floats = (self._mordreds @ ways)[:, 0] * self._good
        return odds
