"""What seats go by when they choose, for many choices at once.

Arrays are by choice first. Each input begins with the columns that need no reader, and a
clone of people has only those. Trained weights depend on the order of the columns.
"""

from typing import NamedTuple

import numpy as np

from avalon.engine import Role, Side
from avalon.inference.arrays import Bools, Floats, Ints, columns, every_team, softmax
from avalon.inference.reader import NEVER, Reading

# Roles that know the same sort of thing, and so play alike.
KINDS = ("servant", "percival", "merlin", "conspirator", "oberon")
_PLAIN_KIND = {Side.GOOD: "servant", Side.EVIL: "conspirator"}
KIND_OF = {role: KINDS.index(role if role in KINDS else _PLAIN_KIND[role.side]) for role in Role}


class Seats(NamedTuple):
    """Who is choosing, and what they know that the table does not."""

    game: Ints
    seat: Ints
    # The index in KINDS.
    kind: Ints
    dagger: Bools
    # By seat: shown as evil or as Merlin at night, and whether they could be Merlin.
    sees: Bools
    could_be_merlin: Bools
    # By evil set: its weight, which is 0 if the rules forbid it.
    prior: Floats


class Lens(NamedTuple):
    """One way of reckoning: beliefs by evil set, and what they come to by seat."""

    beliefs: Floats
    seats: Floats


class Outlook:
    def __init__(self, reading: Reading, seats: Seats) -> None:
        self.ledger = ledger = reading.ledger
        self.seats = seats
        self.own = np.eye(ledger.players, dtype=np.float32)[seats.seat]
        self.fails_needed = ledger.turn.fails_needed[seats.game]
        self.is_evil = seats.kind >= KINDS.index("conspirator")
        # What a servant in this seat would know: those who know more have that part to play.
        self._innocent = 1 - self.own @ ledger.evil_sets.T
        self.lenses = [self._by_cards()]
        if reading.weights:
            self.lenses.append(self._by_reading(*reading.chances()))

    def of_team(self) -> Floats:
        """For a vote or a card: the team on the table."""
        ledger, game, seat = self.ledger, self.seats.game, self.seats.seat
        team, standing = ledger.team[game], ledger.standing[game]
        seen_aboard = (team * self.seats.sees).sum(axis=1)
        parts = [
            self._situation(),
            ledger.about_team[game],
            ledger.towards_team[game, seat],
            columns(seen_aboard == 1, seen_aboard > 1, self.seats.dagger),
            self._form(),
        ]
        # Oneself, the team, the leader, the round's last leader, and the next one.
        groups = np.concatenate([self.own[:, None], team[:, None] / 2, standing[..., :3].mT], 1)
        aboard = ledger.aboard.T if len(ledger.aboard) == 1 else ledger.aboard[game][..., None]
        for lens in self.lenses:
            parts.append((groups @ lens.seats).reshape(len(game), -1))
            parts.append(self._risks(lens, aboard)[:, 0])
            parts.append(self._rank(lens, team))
        return np.concatenate(parts, axis=1)

    def of_cards(self) -> Floats:
        """For a card: how the team came to go, and then all of `of_team`."""
        ledger, game = self.ledger, self.seats.game
        votes, partners = ledger.votes[game], ledger.team[game] * self.seats.sees
        turns_to_lead = (
            np.arange(ledger.players) - ledger.turn.leader[game, None]
        ) % ledger.players
        own_turn = (turns_to_lead * self.own).sum(axis=1, keepdims=True)
        voted = columns(
            (votes * self.own).sum(axis=1),
            votes.mean(axis=1),
            (votes * partners).sum(axis=1),
            (partners * (turns_to_lead < own_turn)).any(axis=1),
        )
        return np.concatenate([voted, self.of_team()], axis=1)

    def of_seats(self) -> Floats:
        """For a proposal, by seat: the case for picking it."""
        situation = self._situation()[:, None].repeat(self.ledger.players, axis=1)
        standing = self.ledger.standing[self.seats.game]
        return np.concatenate([situation, standing, *(lens.seats for lens in self.lenses)], axis=2)

    def of_teams(self, size: int) -> Floats:
        """For a proposal, by team of that size."""
        ledger, seats = self.ledger, self.seats
        teams = every_team(ledger.players, size)
        seen_aboard = seats.sees @ teams.T
        games, game = np.unique(seats.game, return_inverse=True)
        parts = [
            ledger.echoes(teams, games)[game],
            columns(self.own @ teams.T, seen_aboard == 1, seen_aboard > 1),
        ]
        for lens in self.lenses:
            risks = self._risks(lens, ledger.evil_sets @ teams.T)
            clean = risks[..., : lens.beliefs.shape[1]]
            parts += [risks, clean / (clean.max(axis=1, keepdims=True) + 1e-6)]
        return np.concatenate(parts, axis=2)

    def _situation(self) -> Floats:
        ledger, game = self.ledger, self.seats.game
        kind = np.eye(len(KINDS), dtype=np.float32)[self.seats.kind]
        own = ledger.standing[game, self.seats.seat]
        return np.concatenate([kind, ledger.table[game], own], axis=1)

    def _form(self) -> Floats:
        """How this seat has voted on teams with and without those whom it sees."""
        ledger, game = self.ledger, self.seats.game
        had_seen = (ledger.teams[game] @ self.seats.sees[..., None])[..., 0] > 0
        leans = ledger.leans[game, :, self.seats.seat]
        rates = (
            (leans * occasions).sum(axis=1) / (occasions.sum(axis=1) + 1.5)
            for occasions in (had_seen, ~had_seen)
        )
        return columns(*rates)

    def _by_cards(self) -> Lens:
        ledger, seats = self.ledger, self.seats
        by_cards = ledger.by_cards[seats.game]
        beliefs = np.stack([by_cards * seats.prior, by_cards * self._innocent], axis=1)
        beliefs /= beliefs.sum(axis=2, keepdims=True)
        own_ties = ledger.bonds[seats.game, :, seats.seat]
        others_ties = ledger.bonds[seats.game, 1:, :, seats.seat]
        known = columns(self.own, seats.sees).mT
        rows = [known, own_ties, others_ties, self._suspicion(beliefs)]
        return Lens(beliefs, np.concatenate(rows, axis=1).mT)

    def _by_reading(self, scores: Floats, merlin: Floats) -> Lens:
        ledger, seats = self.ledger, self.seats
        public = (scores + ledger.penalty)[seats.game]
        merlin = merlin[seats.game]
        # Without Merlin, every seat is given as possible, and the share is the whole.
        share = (merlin @ seats.could_be_merlin[..., None].astype(np.float32))[..., 0] + 1e-30
        private = public + np.log(share) + np.log(seats.prior + 1e-30)
        private += NEVER * (seats.prior == 0)
        beliefs = softmax(
            np.stack([private, public + NEVER * (1 - self._innocent), public], axis=1)
        )

        # Who is Merlin, as this seat sees it; and who must look like him to evil.
        weights = np.stack([beliefs[:, 0] / share, beliefs[:, 0]], axis=1)
        merlins = weights @ merlin * ledger.decks[seats.game, :1, None]
        merlins[:, 0] *= seats.could_be_merlin
        behind = merlins[:, 1:] - merlins[:, 1:].max(axis=2, keepdims=True)
        rows = [self._suspicion(beliefs), merlins, behind]
        return Lens(beliefs, np.concatenate(rows, axis=1).mT)

    def _suspicion(self, beliefs: Floats) -> Floats:
        sets = self.ledger.evil_sets
        suspicion: Floats = (beliefs.reshape(-1, len(sets)) @ sets).reshape(*beliefs.shape[:2], -1)
        return suspicion

    def _risks(self, lens: Lens, aboard: Floats) -> Floats:
        """By team and belief: the chance of no evil aboard; then of two or more; then of enough."""
        # Where the teams are the same for every choice, one large product is far quicker.
        beliefs = lens.beliefs.reshape(-1, aboard.shape[0]) if aboard.ndim == 2 else lens.beliefs
        clean, several = (
            (beliefs @ sets.astype(np.float32)).reshape(*lens.beliefs.shape[:2], -1)
            for sets in (aboard == 0, aboard > 1)
        )
        enough = np.where(self.fails_needed[:, None, None] > 1, several, 1 - clean)
        return np.concatenate([clean, several, enough], axis=1).mT

    def _rank(self, lens: Lens, team: Floats) -> Floats:
        """By belief: this team's suspicion less that of the least suspected team of its size."""
        count = lens.beliefs.shape[1]
        suspicion = self._suspicion(lens.beliefs)
        places = np.arange(self.ledger.players) < team.sum(axis=1, keepdims=True)
        least = np.sort(suspicion, axis=2) @ places[..., None].astype(np.float32)
        behind: Floats = (suspicion @ team[..., None] - least).reshape(-1, count)
        return behind
