"""Play batches of games in the simulator, and keep the expert's decisions."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from avalon.bots.learned.bot import HUMANLIKE, NOVICE
from avalon.bots.learned.policy import run_policy
from avalon.inference.arrays import NEVER, Bools, Floats, Ints, every_team
from avalon.inference.learned.belief_network import BeliefState
from avalon.inference.learned.networks import Weights
from avalon.inference.learned.policy_features import KINDS, PolicyFeatures, PrivateInfo
from avalon.inference.learned.public_history import Turn
from avalon.lab.batch import Batch
from training.bots.bayes import Policy, assassins_belief
from training.bots.critic import DECISIONS, position
from training.bots.opponents import Logic, Naive, RandomizedOpponents, Traits
from training.bots.tables import Player, Tables
from training.games import GameArrays, NightKnowledge
from training.policy import Choices

_PROPOSING, _ON_A_QUEST, _AT_THE_DAGGER = map(
    Batch.PHASES.index, ("propose", "quest", "assassinate")
)
# An assassin with this sharpness always names the likeliest seat.
SURE = 1000


class League(NamedTuple):
    """The players that are networks. The rival shares the expert's belief network."""

    humanlike: Weights
    expert: Policy
    rival: Policy


class Decisions(NamedTuple):
    """Some of the expert's decisions, each with its game, moment and side."""

    choices: Choices
    # By decision and option: the action mask, and the log odds with the mask added.
    mask: Floats
    odds: Floats
    game: Ints
    moment: int
    is_evil: Bools
    is_merlin: Bools
    # For Merlin's: the log odds that a servant in his seat would have had.
    cover: Floats


class Rollout:
    """Games played in step. A moment is one decision (team, vote or card) of one proposal."""

    def __init__(self, tables: Tables, league: League, rng: np.random.Generator) -> None:
        self.tables, self._league, self._rng = tables, league, rng
        self.batch = batch = Batch.from_decks(tables.decks, rng)
        self.arrays = GameArrays.blank(batch.roles, batch.dagger)
        self.decisions: list[Decisions] = []
        # Each is a moment, its games, and the critic's input for them.
        self.positions: list[tuple[int, Ints, Floats]] = []
        # By game and seat, at its end: the belief network's chance of Merlin, given who is evil.
        self._merlin_chances = np.ones(batch.roles.shape)
        self._night = NightKnowledge(batch.roles, batch.dagger)
        self._state = BeliefState(self.arrays.history(), league.expert.reader)
        self._running = np.arange(len(batch.roles))
        self._proven = np.zeros(batch.roles.shape, bool)
        self._row = 0

    def play(self) -> None:
        while len(self._running):
            self._propose()
            self._vote()
            self._play_cards()
            self._drop_finished()
            self._row += 1

    @property
    def at_the_dagger(self) -> Bools:
        return self.batch.phase == _AT_THE_DAGGER

    def good_won(self, sharpness: float | None = None, knows_policy: bool = False) -> Floats:
        """By game. An assassination counts as its chance of missing, which is less noisy.

        An assassin's chances are raised to the power `sharpness`. With none, each kind of player
        strikes as it does at a real table. With `knows_policy`, an expert who faces good seats
        that all play one known policy finds Merlin by Bayes' rule.
        """
        evil, players = self.batch.evil, self.tables.players
        holder = np.arange(len(evil)), self.batch.dagger
        chances = self._merlin_chances.copy()
        known = {Player.EXPERT: self._league.expert, Player.RIVAL: self._league.rival}
        for player, policy in known.items() if knows_policy else ():
            faces_it = (players[holder] == Player.EXPERT) & (evil | (players == player)).all(axis=1)
            games = np.flatnonzero(faces_it & self.at_the_dagger)
            if len(games):
                chances[games] = assassins_belief(self.arrays.take(games), policy)

        assassin, skill = players[holder], Traits(*self.tables.traits[holder].T).aim
        as_at_a_table = np.where(assassin == Player.HUMANLIKE, 1, SURE)[:, None]
        aim = (chances / chances.max(axis=1, keepdims=True)) ** (sharpness or as_at_a_table)
        by_evidence = (aim * self.arrays.merlin).sum(axis=1) / aim.sum(axis=1)
        by_lot = 1 / (~evil).sum(axis=1)
        guesses = np.isin(assassin, (Player.NAIVE, Player.NOVICE))
        hits = np.select(
            [assassin == Player.LOGIC, guesses, assassin == Player.RANDOMIZED],
            [1 / evil.shape[1], by_lot, skill * by_evidence + (1 - skill) * by_lot],
            by_evidence,
        )
        return np.where(self.at_the_dagger, 1 - hits, self.batch.good_won)

    def _propose(self) -> None:
        batch, running, history = self.batch, self._running, self._state.history
        turn = (batch.leader, batch.rejections, batch.successes, batch.failures)
        turns = np.stack([*turn, batch.fails_needed, batch.team_size], axis=1).astype(int)
        self.arrays.turns[running, self._row] = turns[running]
        history.open(Turn(*turns[running].T))
        self._record_position("team", np.ones(len(running), bool))

        team = self.arrays.teams[:, self._row]
        for size in map(int, np.unique(history.turn.size)):
            leaders = (history.leads > 0) & (history.turn.size == size)[:, None]
            for seats, chosen in self._choose("team", leaders, size):
                team[running[seats.game]] = every_team(history.players, size)[chosen]
        batch.propose(team)
        self._state.propose(team[running])

    def _vote(self) -> None:
        running, approvals = self._running, self.arrays.approvals[:, self._row]
        self._record_position("vote", np.ones(len(running), bool))
        for seats, chosen in self._choose("vote", np.ones_like(approvals[running])):
            approvals[running[seats.game], seats.seat] = chosen
        self.batch.vote(approvals)
        self._state.vote(approvals[running])

    def _play_cards(self) -> None:
        batch, running, fails = self.batch, self._running, self.arrays.fails[:, self._row]
        went = self.arrays.went[:, self._row] = batch.phase == _ON_A_QUEST
        self._record_position("card", went[running])
        for seats, chosen in self._choose("card", batch.legal_fails()[running]):
            fails[running[seats.game], seats.seat] = chosen
        is_larger = batch.team.sum(axis=1) > self._proven.sum(axis=1)
        is_proven = went & is_larger & ~fails.any(axis=1)
        self._proven[is_proven] = batch.team[is_proven]
        batch.quest(~fails)
        self._state.play(went[running], fails[running].sum(axis=1))

    def _drop_finished(self) -> None:
        batch, running = self.batch, self._running
        self.arrays.proposals[running] += 1
        goes_on = batch.phase[running] == _PROPOSING
        if goes_on.all():
            return
        ended = running[~goes_on]
        truth = (batch.evil[ended] @ self._state.history.evil_sets.T).argmax(axis=1)
        self._merlin_chances[ended] = self._state.chances()[1][~goes_on, truth]
        self._running, self._state = running[goes_on], self._state.take(goes_on)

    def _moment(self, decision: str) -> int:
        return len(DECISIONS) * self._row + DECISIONS.index(decision)

    def _record_position(self, decision: str, rows: Bools) -> None:
        running = self._running
        truth = (self.batch.evil, self.arrays.merlin, self.tables.players)
        inputs = position(self._state, decision, *(each[running] for each in truth))
        self.positions.append((self._moment(decision), running[rows], inputs[rows]))

    def _choose(self, name: str, asked: Bools, size: int = 0) -> Iterator[tuple[PrivateInfo, Ints]]:
        """For each kind of player, its seats among those asked and the options that they take."""
        running = self._running
        for player in Player:
            theirs = asked & (self.tables.players[running] == player)
            if not theirs.any():
                continue
            seats = self._night.seats(self._state.history, running, theirs)
            if player is Player.EXPERT:
                yield seats, self._as_expert(name, seats, size)
                continue
            odds = self._odds_of(player, name, seats, size)
            noise = self.tables.noise[running[seats.game], seats.seat]
            odds[self._rng.random(len(noise)) < noise] = 0
            yield seats, self._draw(odds)

    def _as_expert(self, name: str, seats: PrivateInfo, size: int) -> Ints:
        features = PolicyFeatures(self._state, seats)
        inputs, mask, odds = self._league.expert.run(features, name, size)
        shape = (features.history.players, size) if size else ()
        choices = Choices(name, shape, inputs, self._draw(odds))
        where = self._running[seats.game], self._moment(name), features.is_evil
        is_merlin, cover = seats.kind == KINDS.index("merlin"), odds.copy()
        if is_merlin.any():
            servants = self._as_servants(seats._make(column[is_merlin] for column in seats))
            cover[is_merlin] = self._league.expert.run(servants, name, size).odds
        self.decisions.append(Decisions(choices, mask, odds, *where, is_merlin, cover))
        return choices.chosen

    def _as_servants(self, seats: PrivateInfo) -> PolicyFeatures:
        history = self._state.history
        is_possible = (history.evil_sets.T[seats.seat] == 0) & (history.penalty[seats.game] == 0)
        servants = seats._replace(
            kind=np.full_like(seats.kind, KINDS.index("servant")),
            sees=np.zeros_like(seats.sees),
            could_be_merlin=np.arange(history.players) != seats.seat[:, None],
            prior=is_possible.astype(np.float32),
        )
        return PolicyFeatures(self._state, servants)

    def _odds_of(self, player: Player, name: str, seats: PrivateInfo, size: int) -> Floats:
        history = self._state.history
        if player in (Player.HUMANLIKE, Player.NOVICE):
            bot = HUMANLIKE if player is Player.HUMANLIKE else NOVICE
            features = PolicyFeatures(BeliefState(history, None), seats)
            odds = run_policy(self._league.humanlike, features, name, size, bot.sampling).odds
            if name == "vote":
                odds[:, 1] += self.tables.approval_bias[self._running[seats.game], seats.seat]
            return odds
        if player is Player.RIVAL:
            return self._league.rival.run(PolicyFeatures(self._state, seats), name, size).odds
        if player is Player.RANDOMIZED:
            traits = self.tables.traits[self._running[seats.game], seats.seat]
            return RandomizedOpponents(self._state, seats, traits).odds(name, size)
        if player is Player.LOGIC:
            script = Logic(history, seats, self._rng)
        else:
            script = Naive(history, seats, self._rng, self._proven[self._running])
        if name == "team":
            return NEVER * ~script.teams(size)
        says_yes = script.approves() if name == "vote" else script.fails()
        return NEVER * np.stack([says_yes, ~says_yes], axis=1)

    def _draw(self, odds: Floats) -> Ints:
        return (odds + self._rng.gumbel(size=odds.shape)).argmax(axis=1)
