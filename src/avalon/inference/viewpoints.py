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
    """For a base-box deck with Merlin. Scores are by kind, seat, and the seats seen, as bits."""

    def __init__(self, deck: tuple[Role, ...], evil_sets: Ints | None = None) -> None:
        """Given the only `evil_sets` that matter, it leaves out what they do not allow."""
        players = len(deck)
        self._deck = deck
        sets = evil_sets_of(players)
        self._bits = 1 << np.arange(players)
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

    def follow(self, clone: Weights, steps: Sequence[tuple[Entry, Ledger]]) -> Iterator[Floats]:
        """The scores at dawn, and after each entry. Each comes with the ledger that it led to."""
        seats = self._seats
        place = seats.kind, seats.seat, seats.sees @ self._bits
        scores = np.zeros((3, len(self._deck), 1 << len(self._deck)), np.float32)
        yield scores
        for entry, ledger in steps:
            scores = scores.copy()
            if isinstance(entry, Proposed):
                scores[place] += _TEMPER * self._of_team(clone, ledger)
                proposed = Reading(ledger, None)
            elif isinstance(entry, Voted):
                odds = yes_or_no(clone, "vote", Outlook(proposed, seats).of_team())
                lean = ledger.votes[0, seats.seat]
                scores[place] -= _TEMPER * np.abs(lean) * np.logaddexp(0, -lean * odds)
            yield scores

    def merlin(self, scores: Floats, view: View, sets: Floats) -> Floats:
        """By each of these evil sets, and seat: the log odds of being Merlin.

        They come from all the ways that the other roles could lie. A viewer who is Mordred, say,
        knows whom Merlin did not see.
        """
        bits = self._bits
        members = np.nonzero(sets)[1].reshape(len(sets), -1)
        as_servant = scores[_SERVANT, :, 0].astype(float)

        def odds(kind: int, sights: Ints) -> Floats:
            ratio: Floats = np.exp(scores[kind].T.take(sights, axis=0) - as_servant)
            return ratio

        def may_be(role: Role, seats: Ints) -> Floats:
            is_viewer = seats == view.seat
            fits: Floats = (is_viewer == (view.role is role)) | (role not in self._deck)
            return fits

        # By evil set, Mordred's place in it, and Merlin's seat.
        unseen = bits[members] * (Role.MORDRED in self._deck)
        sights = bits[members].sum(axis=1, keepdims=True) - unseen
        ways = odds(_MERLIN, sights.ravel()).reshape(*members.shape, -1)
        ways *= may_be(Role.MORDRED, members)[..., None]
        if Role.PERCIVAL in self._deck:
            # By Morgana's seat and Merlin's, and then by Percival's.
            pairs = bits[:, None] * (Role.MORGANA in self._deck) | bits
            players = len(bits)
            each = odds(_PERCIVAL, pairs.ravel()).reshape(players, players, players)
            each *= 1 - np.eye(players)
            percivals = (1 - sets) * may_be(Role.PERCIVAL, np.arange(players))
            summed = (percivals @ each.reshape(-1, players).T).reshape(-1, players, players)
            with_morgana = summed[np.arange(len(sets))[:, None], members]
            with_morgana *= may_be(Role.MORGANA, members)[..., None]
            are_two = Role.MORDRED in self._deck and Role.MORGANA in self._deck
            ways *= (1 - are_two * np.eye(members.shape[1])) @ with_morgana
        log_odds: Floats = np.log(ways.sum(axis=1) + 1e-200)
        return log_odds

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
