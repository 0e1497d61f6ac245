"""Running statistics of the public game, which are the input features of every network.

Arrays are by game first, so training handles many games at once, and a live game is a batch of one.
The shipped weights depend on the order of the columns: change one and both must be retrained.
"""

from copy import copy
from typing import NamedTuple, Self

import numpy as np

from avalon.engine import Role
from avalon.engine.table import MAX_REJECTIONS
from avalon.inference.arrays import Bools, Floats, Ints, columns, evil_sets_of

DECK_FLAGS = (Role.MERLIN, Role.PERCIVAL, Role.MORGANA, Role.MORDRED, Role.OBERON)

# A rough guess at the chance of each number of fails, by the number of evil on the team.
_FAILS = np.array(
    [
        [1.00, 0.00, 0.00, 0.00, 0.00],
        [0.25, 0.75, 0.00, 0.00, 0.00],
        [0.20, 0.55, 0.25, 0.00, 0.00],
        [0.15, 0.45, 0.30, 0.10, 0.00],
        [0.10, 0.40, 0.30, 0.15, 0.05],
    ],
    np.float32,
)


class Turn(NamedTuple):
    """The state of the round when a leader proposes."""

    leader: Ints
    rejections: Ints
    successes: Ints
    failures: Ints
    fails_needed: Ints
    size: Ints


class PublicHistory:
    """Each proposal is entered by `open`, `propose`, `vote` and `play`, in that order."""

    def __init__(self, decks: Bools, players: int, excess_fails: float = 0) -> None:
        """`decks` is by game and DECK_FLAGS. `excess_fails` is the chance of a quest having more
        fails than evil members, which some add-ons allow."""
        games = len(decks)
        self.players = players
        self.decks = decks
        self._excess_fails = max(excess_fails, 1e-7)
        # By evil set: its chance, going by the fail cards alone.
        sets = len(self.evil_sets)
        self.by_cards = np.full((games, sets), 1 / sets, np.float32)
        # By evil set: the log odds against it from quests with more fails than it had members.
        self.penalty = np.zeros((games, sets), np.float32)
        # By proposal and seat. A vote is 1 to approve, -1 to reject, and 0 on a fifth team.
        self.teams, self.past_votes, self.leaders = np.zeros((3, games, 0, players), np.float32)
        # By proposal: 1 if its quest succeeded, -1 if it failed.
        self.results = np.zeros((games, 0), np.float32)
        # By kind, seat and other seat. The kinds: voting alike, backing their teams, picking them.
        self.affinity = np.zeros((games, 3, players, players), np.float32)
        # By habit and seat: a running sum, and how many occasions went into it. The habits are
        # approving when on the team, when off it and when leading, picking oneself, and being
        # picked.
        self.habits, self.occasions = np.zeros((2, games, 5, players), np.float32)
        # By seat: its part in the quests that succeeded and failed, and how its teams were liked.
        self.record = np.zeros((games, 7, players), np.float32)
        self.turn = Turn(*np.zeros((len(Turn._fields), games), int))

    @property
    def evil_sets(self) -> Floats:
        return evil_sets_of(self.players)

    def take(self, games: Ints | Bools) -> Self:
        """A copy with only these games."""
        taken = copy(self)
        for name, value in vars(self).items():
            if isinstance(value, np.ndarray):
                setattr(taken, name, value[games])
        taken.turn = Turn(*(column[games] for column in self.turn))
        return taken

    def open(self, turn: Turn) -> None:
        self.turn = turn
        self.leads = np.eye(self.players, dtype=np.float32)[turn.leader]
        self.suspicion = self.by_cards @ self.evil_sets
        self.table_features = self._table_features()
        self.closeness = np.tanh(self.affinity / 3) * (1 - np.eye(self.players, dtype=np.float32))
        self.seat_features = self._seat_features()

    def propose(self, team: Bools) -> None:
        self.team = team.astype(np.float32)
        # By evil set.
        self.on_team = self.team @ self.evil_sets.T
        self.team_features = self._team_features()
        self.member_features = self._member_features()

    def vote(self, approvals: Floats) -> None:
        """`approvals` is 1 or 0 by seat, or a half where the vote was not shown."""
        team, leads = self.team, self.leads
        is_free = (self.turn.rejections < MAX_REJECTIONS - 1)[:, None].astype(np.float32)
        self.votes = 2 * approvals.astype(np.float32) - 1
        lean = self.votes * is_free
        unusual = lean - lean.mean(axis=1, keepdims=True)
        picked = team - team.mean(axis=1, keepdims=True)

        follows = (1 - leads) * is_free
        everyone = np.ones_like(team)
        occasions = np.stack(
            [team * follows, (1 - team) * follows, leads * is_free, leads, everyone], axis=1
        )
        self.habits += occasions * np.stack([lean, lean, lean, 2 * team - 1, 2 * picked], axis=1)
        self.occasions += occasions
        ours = np.stack([unusual, unusual, 3 * leads], axis=1)
        theirs = np.stack([unusual, team, picked], axis=1)
        self.affinity += ours[..., None] * theirs[..., None, :]
        liked = lean.mean(axis=1, keepdims=True)
        usual = self.past_votes.mean(axis=2).sum(axis=1, keepdims=True) / (
            self.past_votes.shape[1] + 0.5
        )
        self.record[:, 6] += (liked - usual) * team * is_free

        self.teams = np.concatenate([self.teams, team[:, None]], axis=1)
        self.past_votes = np.concatenate([self.past_votes, lean[:, None]], axis=1)
        self.leaders = np.concatenate([self.leaders, leads[:, None]], axis=1)
        self.results = np.concatenate([self.results, np.zeros_like(is_free)], axis=1)

    def chances_of(self, fails: Ints) -> Floats:
        """By game and evil set: the chance that the team plays this many fails."""
        counts = np.minimum(fails, len(_FAILS) - 1)[:, None]
        chances: Floats = _FAILS[self.on_team.astype(int), counts]
        return chances

    def play(self, went: Bools, fails: Ints, slack: int = 0) -> None:
        """With `slack`, the count of fails is not known, and may be higher by up to that many."""
        failed = went & (fails >= self.turn.fails_needed)
        passed = went & ~failed
        self.results[:, -1] = passed * 1.0 - failed
        parts = (self.team, self.past_votes[:, -1] * (1 - self.team), self.leads)
        for index, part in enumerate(parts):
            self.record[:, 2 * index] += part * passed[:, None]
            self.record[:, 2 * index + 1] += part * failed[:, None]
        self.penalty += np.log(self._excess_fails) * (
            went[:, None] & (self.on_team < fails[:, None])
        )
        chances = sum(self.chances_of(fails + more) for more in range(slack + 1))
        self.by_cards = self.by_cards * np.where(went[:, None], chances + self._excess_fails, 1)
        self.by_cards /= self.by_cards.sum(axis=1, keepdims=True)

    def repeats(self, teams: Floats, games: Ints | slice = slice(None)) -> Floats:
        """By game and team: the ways in which it repeats earlier teams, as people's mostly do."""
        earlier, results = self.teams[games], self.results[games, None]
        shared = teams @ earlier.mT
        holds = shared == earlier.sum(axis=2)[:, None]
        is_within = shared == teams.sum(axis=-1, keepdims=True)
        passed, failed = results > 0, results < 0
        last_passed = passed & (passed.cumsum(axis=2) == passed.sum(axis=2, keepdims=True))
        own = (self.leaders[games] @ self.leads[games, :, None] > 0).mT
        same, nested = holds & is_within, holds | is_within
        return columns(
            same[..., -1:].any(axis=2),
            same.any(axis=2),
            (nested & last_passed).any(axis=2),
            (holds & failed).any(axis=2),
            ((shared == 0) & failed).any(axis=2),
            (nested & own).any(axis=2),
        )

    def _rates(self) -> Floats:
        rates: Floats = self.habits / (self.occasions + 1.5)
        return rates

    def _table_features(self) -> Floats:
        turn = self.turn
        return columns(
            *(turn.rejections == count for count in range(1, MAX_REJECTIONS)),
            *(turn.successes == count for count in (1, 2)),
            *(turn.failures == count for count in (1, 2)),
            turn.fails_needed - 1,
            turn.size / self.players,
            (self.players - 7) / 3,
            self.players == 5,
            self.players % 2,
            *self.decks.T,
            min(self.teams.shape[1], 25) / 12,
            *self._rates()[:, :4].mean(axis=2).T,
        )

    def _seat_features(self) -> Floats:
        """By seat: what is known of them before the team is named."""
        turn = self.turn
        turns_to_lead = (np.arange(self.players) - turn.leader[:, None]) % self.players
        proposals_left = MAX_REJECTIONS - turn.rejections[:, None]
        games = np.arange(len(self.leads))
        return columns(
            self.leads,
            turns_to_lead == proposals_left - 1,
            turns_to_lead == 1,
            turns_to_lead == self.players - 1,
            turns_to_lead < proposals_left,
            self.suspicion,
            *self._rates().swapaxes(0, 1),
            *(self.record[:, :6] / 2).swapaxes(0, 1),
            np.tanh(self.record[:, 6] / 2),
            self.past_votes[:, -1:].sum(axis=1),
            self.teams[:, -1:].sum(axis=1),
            *self.closeness[games, :, turn.leader].swapaxes(0, 1),
            *self.closeness[games, 1:, :, turn.leader].swapaxes(0, 1),
        )

    def _team_features(self) -> Floats:
        team = self.team[:, None]
        members = (team @ self.seat_features)[:, 0] / 3
        chances = columns(
            ((self.on_team == 0) * self.by_cards).sum(axis=1),
            ((self.on_team >= self.turn.fails_needed[:, None]) * self.by_cards).sum(axis=1),
            (self.leads * self.suspicion).sum(axis=1),
        )
        return np.concatenate([members[:, :20], chances, self.repeats(team)[:, 0]], axis=1)

    def _member_features(self) -> Floats:
        """By seat: if on the team, their votes on similar teams, and their affinity to it."""
        shared = (self.teams @ self.team[..., None])[..., 0]
        either = self.teams.sum(axis=2) + self.team.sum(axis=1, keepdims=True) - shared
        likeness = shared / either
        weights = np.stack([likeness**3, likeness == 1], axis=1)
        leaned = weights @ self.past_votes / (weights.sum(axis=2, keepdims=True) + 0.3)
        affinity = self.affinity_towards(self.team)
        return columns(self.team, *leaned.swapaxes(0, 1), *affinity.swapaxes(0, 1))

    def affinity_towards(self, group: Floats) -> Floats:
        """By kind of affinity and seat: the sum over the other seats, weighted by `group`."""
        summed: Floats = (self.closeness @ group[:, None, :, None])[..., 0] / 2
        return summed
