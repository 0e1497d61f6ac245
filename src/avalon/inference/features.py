"""What a player might go by when voting or picking a team. The weights depend on their order."""

from functools import cached_property

import numpy as np

from avalon.engine import Role
from avalon.engine.table import MAX_REJECTIONS
from avalon.inference.arrays import Floats, Ints, columns, rates_before, sums_before
from avalon.inference.deals import KINDS, Deals
from avalon.inference.rounds import Rounds

_DECK_FLAGS = (Role.MERLIN, Role.PERCIVAL, Role.MORGANA, Role.MORDRED, Role.OBERON)


class Features:
    """Arrays are by proposal first. Each row uses that proposal, its votes, and nothing later."""

    def __init__(self, deck: tuple[Role, ...], deals: Deals, rounds: Rounds, cards: Floats) -> None:
        self._deck = deck
        self._deals = deals
        self._rounds = rounds
        self._team = rounds.team.astype(np.float32)
        self._votes = rounds.approved.astype(np.float32)
        self._evil = deals.evil_sets.astype(np.float32)
        self._seats = np.arange(len(deck))
        # By evil set: its weight going by the quests so far.
        self._weights = np.exp(sums_before(cards), dtype=np.float32) + 1e-12
        self._weights /= self._weights.sum(axis=1, keepdims=True)
        self._suspicion = self._weights @ self._evil
        # A fifth proposal is approved whatever anyone thinks of it.
        self._is_free = (rounds.rejections < MAX_REJECTIONS - 1)[:, None]
        self._leads = rounds.leader[:, None] == self._seats

    def seat_votes(self) -> Floats:
        """By proposal and seat: what everyone can see of a voter's position."""
        rounds, team, votes = self._rounds, self._team, self._votes
        aboard = team * ~self._leads * self._is_free
        ashore = (1 - team) * ~self._leads * self._is_free
        habits = [rates_before(votes, chances) for chances in (aboard, ashore)]
        turns_to_lead = (self._seats - rounds.leader[:, None]) % len(self._seats)
        return columns(
            *self._table,
            team,
            self._leads,
            rounds.last_leader[:, None] == self._seats,
            turns_to_lead == 1,
            turns_to_lead < MAX_REJECTIONS - rounds.rejections[:, None],
            self._suspicion,
            *habits,
            *(habit.mean(axis=1, keepdims=True) for habit in habits),
            _previous(2 * votes - 1),
            _previous(team),
            *self._votes_on_like_teams(),
            *self._track_record,
            *((record * team).sum(axis=1, keepdims=True) / 3 for record in self._track_record),
            # The others' votes stand in for the table talk that no log holds.
            *(_lean_of_others(votes, group * ~self._leads) for group in (team, 1 - team)),
            (votes * self._leads).sum(axis=1, keepdims=True) * ~self._leads,
            (team * self._leads).sum(axis=1, keepdims=True),
            *(_towards(tie, group) for tie in self._ties for group in (team, self._leads)),
            _towards(self._ties[0], 2 * votes - 1),
            self._popularity,
            (self._popularity * team).sum(axis=1, keepdims=True) / 3,
            np.where(team, self._popularity, 1).min(axis=1, keepdims=True),
        )

    def viewpoint_votes(self, viewpoints: Ints) -> Floats:
        """By proposal and viewpoint: what that viewpoint adds."""
        rounds, deals = self._rounds, self._deals
        sees = deals.sees[viewpoints].T.astype(np.float32)
        allows = deals.allows[viewpoints].T.astype(np.float32)
        total = self._weights @ allows

        def chance(by_set: Floats) -> Floats:
            expected: Floats = (self._weights * by_set) @ allows / total
            return expected

        aboard = self._team @ self._evil.T
        seen_aboard = self._team @ sees
        own_votes = self._votes[:, deals.seat[viewpoints]]
        seen_count = np.maximum(sees.sum(axis=0), 1)
        seen_lean = (2 * self._votes - 1) @ sees / seen_count
        return columns(
            *(deals.kind[viewpoints] == kind for kind in range(len(KINDS))),
            seen_aboard == 1,
            seen_aboard > 1,
            sees[rounds.leader],
            sees[rounds.last_leader],
            sees[(rounds.leader + 1) % len(self._seats)],
            chance((aboard == 0).astype(np.float32)),
            chance((aboard >= rounds.fails_needed[:, None]).astype(np.float32)),
            chance(self._evil.T[rounds.leader]),
            (self._team * self._suspicion) @ sees,
            self._suspicion @ sees / seen_count,
            seen_lean,
            rates_before(own_votes, (seen_aboard > 0) * self._is_free),
            rates_before(own_votes, (seen_aboard == 0) * self._is_free),
            rates_before(seen_aboard > 0, self._leads[:, deals.seat[viewpoints]]),
            rates_before(own_votes, self._is_free * np.ones_like(own_votes)),
            _previous(np.minimum(seen_aboard, 1)),
            (self._team * self._track_record[0]) @ sees,
            (self._team * self._track_record[1]) @ sees,
            (self._team * self._popularity) @ sees,
            (self._team * (2 * self._votes - 1)) @ sees,
            sums_before(seen_lean * (2 * own_votes - 1) * self._is_free) / 6,
        )

    def picks(self, row: int, viewpoints: Ints) -> Floats:
        """For one proposal, by the leader's viewpoint and seat: the case for picking it."""
        deals, leader = self._deals, self._rounds.leader[row]
        weights = self._weights[row] * deals.allows[viewpoints]
        belief = weights @ self._evil / weights.sum(axis=1, keepdims=True)
        private = columns(
            *(deals.kind[viewpoints, None] == kind for kind in range(len(KINDS))),
            deals.sees[viewpoints],
            belief,
            belief - belief.mean(axis=1, keepdims=True),
            self._seats == leader,
        )
        public = np.broadcast_to(
            self._candidates[row], (*private.shape[:2], self._candidates.shape[2])
        )
        return np.concatenate([private, public], axis=2)

    def echoes(self, row: int, teams: Floats) -> Floats:
        """For one proposal, by team: how it repeats earlier teams, as people's teams mostly do."""
        rounds, earlier = self._rounds, self._team[:row]
        shared = teams @ earlier.T
        holds = shared == earlier.sum(axis=1)
        is_within = shared == teams[0].sum()
        failed, passed = rounds.failed[:row], (rounds.went & ~rounds.failed)[:row]
        return columns(
            (holds & is_within)[:, -1:].any(axis=1),
            (holds & is_within).any(axis=1),
            (holds | is_within)[:, passed][:, -1:].any(axis=1),
            holds[:, failed].any(axis=1),
            (shared[:, failed] == 0).any(axis=1),
            (holds | is_within)[:, rounds.leader[:row] == rounds.leader[row]].any(axis=1),
        )

    @cached_property
    def _ties(self) -> list[Floats]:
        """By seat and other seat: voting alike, and backing the teams that the other was on."""
        lean = (2 * self._votes - 1) * self._is_free
        unusual = lean - lean.mean(axis=1, keepdims=True)
        others = 1 - np.eye(len(self._seats), dtype=np.float32)
        pairs = ((unusual, unusual), (unusual, self._team))
        return [np.tanh(sums_before(a[:, :, None] * b[:, None, :]) / 3) * others for a, b in pairs]

    @cached_property
    def _popularity(self) -> Floats:
        """By seat: how much better than others the teams that they were on have been liked."""
        liked = self._votes.mean(axis=1, keepdims=True) * self._is_free
        usual = sums_before(liked) / (sums_before(self._is_free) + 0.5)
        return np.tanh(sums_before((liked - usual) * self._team * self._is_free))

    @cached_property
    def _candidates(self) -> Floats:
        rounds, team = self._rounds, self._team
        lean = (2 * self._votes - 1) * self._is_free
        rows = np.arange(len(team))

        def between_leader_and_seat(by_leader: Floats, by_seat: Floats) -> Floats:
            so_far = sums_before(by_leader[:, :, None] * by_seat[:, None, :])
            return np.tanh(so_far[rows, rounds.leader] / 3)

        turns_to_lead = (self._seats - rounds.leader[:, None]) % len(self._seats)
        return columns(
            *self._table,
            *self._track_record,
            self._suspicion,
            _previous(team),
            _previous(lean),
            rates_before(team, np.ones_like(team)),
            rates_before(self._votes, (1 - team) * self._is_free),
            turns_to_lead == 1,
            turns_to_lead == len(self._seats) - 1,
            rounds.last_leader[:, None] == self._seats,
            self._popularity,
            *(tie[rows, rounds.leader] for tie in self._ties),
            between_leader_and_seat(lean, team),
            between_leader_and_seat(lean, lean),
            between_leader_and_seat(3 * self._leads.astype(np.float32), 2 * team - 1),
            between_leader_and_seat(3 * (2 * team - 1), self._leads.astype(np.float32)),
        )

    @cached_property
    def _table(self) -> list[Floats]:
        rounds = self._rounds
        by_proposal = columns(
            *(rounds.rejections == count for count in range(1, MAX_REJECTIONS)),
            *(rounds.successes == count for count in (1, 2)),
            *(rounds.failures == count for count in (1, 2)),
            rounds.fails_needed - 1,
            self._team.mean(axis=1),
            (len(self._seats) - 7) / 3,
            *(role in self._deck for role in _DECK_FLAGS),
        )
        return list(by_proposal.T[:, :, None])

    @cached_property
    def _track_record(self) -> list[Floats]:
        """By seat: quests passed and failed, and how they voted on the teams that went."""
        rounds = self._rounds
        passed, failed = (rounds.went & ~rounds.failed)[:, None], rounds.failed[:, None]
        lean = (2 * self._votes - 1) * self._is_free * (1 - self._team)
        return [
            sums_before(each * result) / 2
            for each in (self._team, lean)
            for result in (passed, failed)
        ]

    def _votes_on_like_teams(self) -> list[Floats]:
        shared = self._team @ self._team.T
        sizes = self._team.sum(axis=1)
        likeness = np.tril(shared / (sizes[:, None] + sizes - shared), k=-1) * self._is_free.T
        lean = 2 * self._votes - 1
        return [
            weight @ lean / (weight.sum(axis=1, keepdims=True) + 0.3)
            for weight in (likeness**3, likeness == 1)
        ]


def _previous(rows: Floats) -> Floats:
    return np.concatenate([np.zeros_like(rows[:1]), rows[:-1]])


def _towards(ties: Floats, group: Floats) -> Floats:
    """By proposal and seat: its ties to the members of a group."""
    summed: Floats = np.einsum("tij,tj->ti", ties, group.astype(np.float32)) / 2
    return summed


def _lean_of_others(votes: Floats, group: Floats) -> Floats:
    lean = (2 * votes - 1) * group
    others = group.sum(axis=1, keepdims=True) - group
    leaning: Floats = (lean.sum(axis=1, keepdims=True) - lean) / (others + 0.5)
    return leaning
