"""Playing a batch of tables to the end, and noting all that the expert can learn from."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from avalon.bots.learned.thought import think
from avalon.inference.arrays import Bools, Floats, Ints, every_team
from avalon.inference.layers import Weights
from avalon.inference.ledger import Turn
from avalon.inference.outlook import Outlook, Seats
from avalon.inference.reader import NEVER, Reading
from avalon.lab.batch import Batch
from training.bots.critic import STAGES, position
from training.bots.scripted import Logic, Naive
from training.bots.strangers import Strangers, Traits
from training.bots.tables import Player, Tables
from training.choices import Choices
from training.night import Night
from training.transcripts import Transcripts

_PROPOSING, _ON_A_QUEST, _AT_THE_DAGGER = map(
    Batch.PHASES.index, ("propose", "quest", "assassinate")
)
# A learned assassin all but always names the likeliest seat. Short of always, a little less
# exposure is always worth something to Merlin.
_SHARPNESS = 3


class Minds(NamedTuple):
    humanlike: Weights
    expert: Weights
    reader: Weights


class Decisions(NamedTuple):
    """Choices of the expert's, each with its game, moment and side."""

    choices: Choices
    # By choice and option: what sense added, and the log odds with that added.
    sense: Floats
    odds: Floats
    game: Ints
    moment: int
    is_evil: Bools


class Practice:
    """A moment is a stage of a proposal. Every game that is still running is at the same one."""

    def __init__(self, tables: Tables, minds: Minds, chance: np.random.Generator) -> None:
        self.tables, self._minds, self._chance = tables, minds, chance
        self.batch = batch = Batch.from_decks(tables.decks, chance)
        self.transcripts = Transcripts.blank(batch.roles, batch.dagger)
        self.decisions: list[Decisions] = []
        # Each is a moment, its games, and the critic's input for them.
        self.positions: list[tuple[int, Ints, Floats]] = []
        # The assassination counts for its chance, which is less noisy than its result.
        self.good_won = np.zeros(len(batch.roles))
        self._night = Night(batch.roles, batch.dagger)
        self._reading = Reading(self.transcripts.ledger(), minds.reader)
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
        batch, running, ledger = self.batch, self._running, self._reading.ledger
        turn = (batch.leader, batch.rejections, batch.successes, batch.failures)
        turns = np.stack([*turn, batch.fails_needed, batch.team_size], axis=1).astype(int)
        self.transcripts.turns[running, self._row] = turns[running]
        ledger.open(Turn(*turns[running].T))
        self._judge("team", np.ones(len(running), bool))

        team = self.transcripts.teams[:, self._row]
        for size in map(int, np.unique(ledger.turn.size)):
            leaders = (ledger.leads > 0) & (ledger.turn.size == size)[:, None]
            for seats, chosen in self._choose("team", leaders, size):
                team[running[seats.game]] = every_team(ledger.players, size)[chosen]
        batch.propose(team)
        self._reading.propose(team[running])

    def _vote(self) -> None:
        running, approvals = self._running, self.transcripts.approvals[:, self._row]
        self._judge("vote", np.ones(len(running), bool))
        for seats, chosen in self._choose("vote", np.ones_like(approvals[running])):
            approvals[running[seats.game], seats.seat] = chosen
        self.batch.vote(approvals)
        self._reading.vote(approvals[running])

    def _play_cards(self) -> None:
        batch, running, fails = self.batch, self._running, self.transcripts.fails[:, self._row]
        went = self.transcripts.went[:, self._row] = batch.phase == _ON_A_QUEST
        self._judge("card", went[running])
        for seats, chosen in self._choose("card", batch.legal_fails()[running]):
            fails[running[seats.game], seats.seat] = chosen
        is_larger = batch.team.sum(axis=1) > self._proven.sum(axis=1)
        is_proven = went & is_larger & ~fails.any(axis=1)
        self._proven[is_proven] = batch.team[is_proven]
        batch.quest(~fails)
        self._reading.play(went[running], fails[running].sum(axis=1))

    def _drop_finished(self) -> None:
        batch, running = self.batch, self._running
        self.transcripts.proposals[running] += 1
        goes_on = batch.phase[running] == _PROPOSING
        if goes_on.all():
            return
        ended = running[~goes_on]
        missed = 1 - self._chance_of_a_hit(~goes_on)
        at_the_dagger = batch.phase[ended] == _AT_THE_DAGGER
        self.good_won[ended] = np.where(at_the_dagger, missed, batch.good_won[ended])
        self._running, self._reading = running[goes_on], self._reading.take(goes_on)

    def _chance_of_a_hit(self, rows: Bools) -> Floats:
        games = self._running[rows]
        evil, merlin = self.batch.evil[games], self.transcripts.merlin[games]
        truth = (evil @ self._reading.ledger.evil_sets.T).argmax(axis=1)
        aim = self._reading.chances()[1][rows, truth] ** _SHARPNESS
        by_evidence, by_lot = (aim * merlin).sum(axis=1) / aim.sum(axis=1), 1 / (~evil).sum(axis=1)
        holder = games, self.batch.dagger[games]
        assassin, skill = self.tables.players[holder], Traits(*self.tables.traits[holder].T).aim
        return np.select(
            [assassin == Player.LOGIC, assassin == Player.NAIVE, assassin == Player.STRANGER],
            [1 / evil.shape[1], by_lot, skill * by_evidence + (1 - skill) * by_lot],
            by_evidence,
        )

    def _moment(self, stage: str) -> int:
        return len(STAGES) * self._row + STAGES.index(stage)

    def _judge(self, stage: str, rows: Bools) -> None:
        running = self._running
        truth = (self.batch.evil, self.transcripts.merlin, self.tables.players)
        inputs = position(self._reading, stage, *(each[running] for each in truth))
        self.positions.append((self._moment(stage), running[rows], inputs[rows]))

    def _choose(self, name: str, asked: Bools, size: int = 0) -> Iterator[tuple[Seats, Ints]]:
        """For each kind of player, its seats among those asked and the options that they take."""
        running = self._running
        for player in Player:
            theirs = asked & (self.tables.players[running] == player)
            if not theirs.any():
                continue
            seats = self._night.seats(self._reading.ledger, running, theirs)
            if player is Player.EXPERT:
                yield seats, self._as_expert(name, seats, size)
                continue
            odds = self._odds_of(player, name, seats, size)
            slips = self.tables.slips[running[seats.game], seats.seat]
            odds[self._chance.random(len(slips)) < slips] = 0
            yield seats, self._draw(odds)

    def _as_expert(self, name: str, seats: Seats, size: int) -> Ints:
        outlook = Outlook(self._reading, seats)
        inputs, barred, odds = think(self._minds.expert, outlook, name, size)
        shape = (outlook.ledger.players, size) if size else ()
        choices = Choices(name, shape, inputs, self._draw(odds))
        where = self._running[seats.game], self._moment(name), outlook.is_evil
        self.decisions.append(Decisions(choices, barred, odds, *where))
        return choices.chosen

    def _odds_of(self, player: Player, name: str, seats: Seats, size: int) -> Floats:
        ledger = self._reading.ledger
        if player is Player.HUMANLIKE:
            outlook = Outlook(Reading(ledger, None), seats)
            odds = think(self._minds.humanlike, outlook, name, size).odds
            if name == "vote":
                odds[:, 1] += self.tables.leaning[self._running[seats.game], seats.seat]
            return odds
        if player is Player.STRANGER:
            traits = self.tables.traits[self._running[seats.game], seats.seat]
            return Strangers(self._reading, seats, traits).odds(name, size)
        if player is Player.LOGIC:
            script = Logic(ledger, seats, self._chance)
        else:
            script = Naive(ledger, seats, self._chance, self._proven[self._running])
        if name == "team":
            return NEVER * ~script.teams(size)
        says_yes = script.approves() if name == "vote" else script.fails()
        return NEVER * np.stack([says_yes, ~says_yes], axis=1)

    def _draw(self, odds: Floats) -> Ints:
        return (odds + self._chance.gumbel(size=odds.shape)).argmax(axis=1)
