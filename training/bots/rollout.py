"""Play batches of games in the simulator, and turn them into samples for PPO."""

from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from avalon.bots.learned.policy import run_policy
from avalon.inference.arrays import NEVER, Bools, Floats, Ints, every_team
from avalon.inference.learned.belief_network import BeliefState
from avalon.inference.learned.networks import Weights
from avalon.inference.learned.policy_features import PolicyFeatures, PrivateInfo
from avalon.inference.learned.public_history import Turn
from avalon.lab.batch import Batch
from training.bots.critic import DECISIONS, good_wins, position
from training.bots.opponents import Logic, Naive, RandomizedOpponents, Traits
from training.bots.tables import TABLE_KINDS, OpponentMix, Player, Tables, draw_tables
from training.games import GameArrays, NightKnowledge
from training.policy import Choices

_PROPOSING, _ON_A_QUEST, _AT_THE_DAGGER = map(
    Batch.PHASES.index, ("propose", "quest", "assassinate")
)
# A learned assassin's chances are raised to this power. It nearly always names the likeliest seat,
# but not quite, so that Merlin is rewarded for every little that he hides.
_SHARPNESS = 3
_GAE_LAMBDA = 0.8
# Good's win rates among experts, between which the weight of its samples falls from 1 to 0.
_GOOD_STOPS_LEARNING = (0.33, 0.45)


class Networks(NamedTuple):
    """The fields are the networks' names in the weights file. `reader` is the belief network."""

    humanlike: Weights
    expert: Weights
    reader: Weights


class Decisions(NamedTuple):
    """Some of the expert's decisions, each with its game, moment and side."""

    choices: Choices
    # By decision and option: the action mask, and the log odds with the mask added.
    mask: Floats
    odds: Floats
    game: Ints
    moment: int
    is_evil: Bools


class Rollout:
    """Games played in step. A moment is one decision (team, vote or card) of one proposal."""

    def __init__(self, tables: Tables, snapshot: Networks, rng: np.random.Generator) -> None:
        self.tables, self._snapshot, self._rng = tables, snapshot, rng
        self.batch = batch = Batch.from_decks(tables.decks, rng)
        self.arrays = GameArrays.blank(batch.roles, batch.dagger)
        self.decisions: list[Decisions] = []
        # Each is a moment, its games, and the critic's input for them.
        self.positions: list[tuple[int, Ints, Floats]] = []
        # An assassination counts as its chance of missing, which is less noisy than its result.
        self.good_won = np.zeros(len(batch.roles))
        self._night = NightKnowledge(batch.roles, batch.dagger)
        self._state = BeliefState(self.arrays.history(), snapshot.reader)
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
        missed = 1 - self._chance_of_a_hit(~goes_on)
        at_the_dagger = batch.phase[ended] == _AT_THE_DAGGER
        self.good_won[ended] = np.where(at_the_dagger, missed, batch.good_won[ended])
        self._running, self._state = running[goes_on], self._state.take(goes_on)

    def _chance_of_a_hit(self, rows: Bools) -> Floats:
        games = self._running[rows]
        evil, merlin = self.batch.evil[games], self.arrays.merlin[games]
        truth = (evil @ self._state.history.evil_sets.T).argmax(axis=1)
        aim = self._state.chances()[1][rows, truth] ** _SHARPNESS
        by_evidence, by_lot = (aim * merlin).sum(axis=1) / aim.sum(axis=1), 1 / (~evil).sum(axis=1)
        holder = games, self.batch.dagger[games]
        assassin, skill = self.tables.players[holder], Traits(*self.tables.traits[holder].T).aim
        return np.select(
            [assassin == Player.LOGIC, assassin == Player.NAIVE, assassin == Player.RANDOMIZED],
            [1 / evil.shape[1], by_lot, skill * by_evidence + (1 - skill) * by_lot],
            by_evidence,
        )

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
        inputs, mask, odds = run_policy(self._snapshot.expert, features, name, size)
        shape = (features.history.players, size) if size else ()
        choices = Choices(name, shape, inputs, self._draw(odds))
        where = self._running[seats.game], self._moment(name), features.is_evil
        self.decisions.append(Decisions(choices, mask, odds, *where))
        return choices.chosen

    def _odds_of(self, player: Player, name: str, seats: PrivateInfo, size: int) -> Floats:
        history = self._state.history
        if player is Player.HUMANLIKE:
            features = PolicyFeatures(BeliefState(history, None), seats)
            odds = run_policy(self._snapshot.humanlike, features, name, size).odds
            if name == "vote":
                odds[:, 1] += self.tables.approval_bias[self._running[seats.game], seats.seat]
            return odds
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


class Experience(NamedTuple):
    """Training samples for the policy, the critic and the belief network."""

    # By kind and shape of decision: its inputs, then mask, log odds, option taken and advantage.
    choices: dict[tuple[str, tuple[int, ...]], list[np.ndarray]]
    positions: Floats
    values: Floats
    games: list[GameArrays]
    # By players and kind of table: the wins and the games. Among experts alone, good's wins.
    wins: dict[tuple[int, str], np.ndarray]


def collect_experience(
    snapshot: Networks, critic: Weights, games: dict[int, int], mix: OpponentMix, seed: list[int]
) -> Experience:
    """`games` is how many to play, by number of players."""
    rng = np.random.default_rng(seed)
    grouped, estimated, arrays, wins = defaultdict(list), [], [], {}
    for players, count in games.items():
        rollout = Rollout(draw_tables(count, players, mix, rng), snapshot, rng)
        rollout.play()
        advantages, values = _advantages(rollout, critic)
        for_good = _goods_share(rollout)
        for choices, mask, odds, game, moment, is_evil in rollout.decisions:
            advantage = advantages[moment][game] * np.where(is_evil, -1, for_good[game])
            is_free = (mask > mask.max(axis=1, keepdims=True) + NEVER / 2).sum(axis=1) > 1
            row = (*choices.inputs, mask, odds, choices.chosen, advantage)
            grouped[choices.name, choices.shape].append([column[is_free] for column in row])
        estimated += [(inputs, values[moment][game]) for moment, game, inputs in rollout.positions]
        arrays.append(rollout.arrays)
        wins |= _wins(rollout)
    choices = {
        key: list(map(np.concatenate, zip(*rows, strict=True))) for key, rows in grouped.items()
    }
    return Experience(choices, *map(np.concatenate, zip(*estimated, strict=True)), arrays, wins)


def _goods_share(rollout: Rollout) -> Floats:
    """By game: the weight of good's samples.

    Good experts among themselves soon invent signals that nobody else could follow. So at tables of
    experts, good learns only while it is the losing side.
    """
    among_experts = rollout.tables.kind == Player.EXPERT
    rate = rollout.good_won[among_experts].mean()
    share = np.interp(rate, _GOOD_STOPS_LEARNING, (1, 0))
    return np.where(among_experts, share, 1).astype(np.float32)


def _advantages(rollout: Rollout, critic: Weights) -> tuple[dict[int, Floats], dict[int, Floats]]:
    """Generalised advantage estimation. By moment and game: good's advantage, and its return."""
    advantages, values = {}, {}
    returns = rollout.good_won.astype(np.float32)
    for moment, games, inputs in reversed(rollout.positions):
        estimated = returns.copy()
        estimated[games] = (1 + np.tanh(good_wins(critic, inputs) / 2)) / 2
        advantages[moment], values[moment] = returns - estimated, returns
        returns = estimated + _GAE_LAMBDA * (returns - estimated)
    return advantages, values


def _wins(rollout: Rollout) -> dict[tuple[int, str], np.ndarray]:
    tables, good_won = rollout.tables, rollout.good_won
    won = np.where(rollout.batch.evil, 1 - good_won[:, None], good_won[:, None])
    experts = tables.players == Player.EXPERT
    by_game = np.where(experts.all(axis=1), good_won, (won * experts).sum(axis=1) / experts.sum(1))
    return {
        (won.shape[1], kind): np.array([by_game[played].sum(), played.sum()])
        for index, kind in enumerate(TABLE_KINDS)
        for played in [tables.kind == index]
    }
