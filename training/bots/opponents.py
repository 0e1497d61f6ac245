"""The expert's opponents that need no policy network, for many seats at once."""

from typing import NamedTuple

import numpy as np

from avalon.engine.table import MAX_REJECTIONS, QUESTS_TO_WIN
from avalon.inference.arrays import NEVER, Bools, Floats, columns, every_team, softmax
from avalon.inference.learned.belief_network import BeliefState
from avalon.inference.learned.policy_features import KINDS, PrivateInfo
from avalon.inference.learned.public_history import PublicHistory


class Scripted:
    """`logic` and `naive` on arrays. Each gives its possible teams, its vote and its card."""

    def __init__(
        self, history: PublicHistory, seats: PrivateInfo, rng: np.random.Generator
    ) -> None:
        self.history, self.seats, self.rng = history, seats, rng
        self.is_evil = seats.kind >= KINDS.index("minion")
        self.is_last = history.turn.rejections[seats.game] == MAX_REJECTIONS - 1


class Logic(Scripted):
    def teams(self, size: int) -> Bools:
        on_team = self._draw() @ every_team(self.history.players, size).T
        return (on_team == 0) | self.is_evil[:, None]

    def approves(self) -> Bools:
        named = (self.history.team + self.history.leads)[self.seats.game]
        return self.is_last | ((self._draw() * named).any(axis=1) == self.is_evil)

    def fails(self) -> Bools:
        return self.is_evil

    def _draw(self) -> Floats:
        prior = self.seats.prior
        return self.history.evil_sets[(prior * (1 + self.rng.random(prior.shape))).argmax(axis=1)]


class Naive(Scripted):
    def __init__(
        self, history: PublicHistory, seats: PrivateInfo, rng: np.random.Generator, proven: Bools
    ) -> None:
        """`proven` is by game and seat: the largest team that has had no fail."""
        super().__init__(history, seats, rng)
        self._proven = proven[seats.game]
        self._known = seats.prior @ (1 - history.evil_sets) == 0
        self._needed = history.turn.fails_needed[seats.game]
        self._is_servant = seats.kind < KINDS.index("merlin")

    def teams(self, size: int) -> Bools:
        teams = every_team(self.history.players, size)
        wanted = (np.minimum(self._needed, self._known.sum(axis=1)) * self.is_evil)[:, None]
        own = (teams.T[self.seats.seat] > 0) & (self._known @ teams.T == wanted)
        return np.where(self._is_servant[:, None], self._servants_teams(teams), own)

    def approves(self) -> Bools:
        team = self.history.team[self.seats.game]
        likes = np.zeros(len(team), bool)
        for size in np.unique(team.sum(axis=1)):
            teams = every_team(self.history.players, int(size))
            likes |= (self._servants_teams(teams) & (team @ teams.T == size)).any(axis=1) & (
                team.sum(axis=1) == size
            )
        on_team = (team * self._known).sum(axis=1)
        knows = np.where(self.is_evil, on_team >= self._needed, on_team == 0)
        return self.is_last | np.where(self._is_servant, likes, knows)

    def fails(self) -> Bools:
        on_team = (self.history.team[self.seats.game] * self._known).sum(axis=1)
        is_pair = (on_team == 2) & (self.history.evil_sets[0].sum() == 2)
        return self.is_evil & np.where(is_pair, self.seats.dagger, on_team >= self._needed)

    def _servants_teams(self, teams: Floats) -> Bools:
        scores = self.seats.prior @ (self.history.evil_sets @ teams.T == 0)
        best = scores == scores.max(axis=1, keepdims=True)
        shared = self._proven @ teams.T
        within = best & (shared == teams[0].sum())
        around = best & (shared == self._proven.sum(axis=1, keepdims=True))
        nearest = np.where(around.any(axis=1, keepdims=True), around, best)
        return np.where(within.any(axis=1, keepdims=True), within, nearest)


class Traits(NamedTuple):
    """Each is from 0 to 1."""

    # How much they make of votes and proposals, and how surely they act on what they think.
    vote_reading: Floats
    determinism: Floats
    # How near to the best a team must be, and how fast they give in as rejections mount.
    strictness: Floats
    impatience: Floats
    # How much they want to go themselves, and to keep to a team that succeeded.
    self_inclusion: Floats
    team_reuse: Floats
    # How far Merlin and evil act on what they know, rather than as a servant would.
    merlin_openness: Floats
    evil_openness: Floats
    # How often evil fails the first quest, a later one, and one that a partner is on.
    first_fail: Floats
    later_fail: Floats
    double_fail: Floats
    # How often the dagger goes by the evidence rather than by lot.
    aim: Floats


def draw_traits(games: int, players: int, rng: np.random.Generator) -> Floats:
    """By game, seat and trait. Half of the tables share one set of traits, as tables of bots do."""
    count = len(Traits._fields)
    of_table = rng.beta(0.7, 0.7, (games, 1, count))
    spread = 0.3 * (rng.random((games, 1, 1)) < 0.5)
    return (of_table + spread * rng.normal(size=(games, players, count))).clip(0, 1)


class RandomizedOpponents:
    """Heuristic players with random traits, so that the expert cannot learn one set of quirks."""

    def __init__(self, state: BeliefState, seats: PrivateInfo, traits: Floats) -> None:
        """`traits` is by decision and trait."""
        self._history = history = state.history
        self._seats = seats
        self._traits = Traits(*traits.T[..., None])
        self._is_evil = (seats.kind >= KINDS.index("minion"))[:, None]
        self._needed = history.turn.fails_needed[seats.game, None]

        by_cards = np.log(history.by_cards + 1e-30)[seats.game]
        by_network = (state.chances()[0] + history.penalty)[seats.game]
        vote_reading = np.maximum(2 * self._traits.vote_reading - 1, 0)
        public = vote_reading * by_network + (1 - vote_reading) * by_cards
        self._as_servant = softmax(public + NEVER * history.evil_sets.T[seats.seat])
        self._as_itself = softmax(public + NEVER * (seats.prior == 0))

    def odds(self, name: str, size: int) -> Floats:
        """By decision and option, as log odds."""
        if name == "team":
            return 2 * self._sharpness() * self._team_scores(size)
        return columns(0, self._approval() if name == "vote" else self._fail_odds())

    def _sharpness(self) -> Floats:
        return 3 * 8**self._traits.determinism

    def _team_scores(self, size: int) -> Floats:
        """By decision and team: 0 for the best, and about -1 for one that is no use at all."""
        history, traits = self._history, self._traits
        teams = every_team(history.players, size)
        on_team = history.evil_sets @ teams.T

        def safety(belief: Floats) -> Floats:
            return np.where(self._needed > 1, belief @ (on_team < 2), belief @ (on_team < 1))

        apparent, known = safety(self._as_servant), safety(self._as_itself)
        openness = np.where(self._is_evil, traits.evil_openness, traits.merlin_openness)
        wanted = np.where(self._is_evil, 1 - known, known)
        scores = (1 - openness) * _relative(apparent) + openness * _relative(wanted)
        scores += 0.5 * traits.self_inclusion**2 * teams.T[self._seats.seat]
        scores += 0.3 * traits.team_reuse * history.repeats(teams)[self._seats.game, :, 2]
        return scores - scores.max(axis=1, keepdims=True)

    def _approval(self) -> Floats:
        history, game, traits = self._history, self._seats.game, self._traits
        score = np.zeros(len(game))
        for size in np.unique(history.turn.size[game]):
            shared = history.team[game] @ every_team(history.players, int(size)).T
            proposed = self._team_scores(int(size))[np.arange(len(game)), shared.argmax(axis=1)]
            score = np.where(history.turn.size[game] == size, proposed, score)

        rejections = history.turn.rejections[game, None]
        allowance = 1.15 - 1.05 * traits.strictness + 0.15 * traits.impatience * rejections
        is_own = (history.turn.leader[game] == self._seats.seat)[:, None]
        liking = score[:, None] + allowance + 0.5 * is_own
        goes_along = ~self._is_evil | (traits.evil_openness < 0.7)
        on_fifth = np.where(goes_along, 1, -1)
        liking = np.where(rejections == MAX_REJECTIONS - 1, on_fifth, liking)
        return (self._sharpness() * liking)[:, 0]

    def _fail_odds(self) -> Floats:
        history, game, traits = self._history, self._seats.game, self._traits
        successes, failures = history.turn.successes[game, None], history.turn.failures[game, None]
        partners = (history.team[game] * self._seats.sees).sum(axis=1, keepdims=True)
        rate = np.where(successes + failures == 0, traits.first_fail, 0.6 + 0.4 * traits.later_fail)
        rate = np.where(partners >= self._needed, rate * (1 + traits.double_fail) / 2, rate)
        is_decisive = np.maximum(successes, failures) == QUESTS_TO_WIN - 1
        rate = np.where(is_decisive, 1, rate).clip(1e-3, 1 - 1e-3)
        return np.log(rate / (1 - rate))[:, 0]


def _relative(chances: Floats) -> Floats:
    return chances / (chances.max(axis=1, keepdims=True) + 1e-9)
