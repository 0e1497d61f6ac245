"""Players who go by rules of thumb, each with traits drawn at random.

They stand for the bots and people that the expert has never met: trusting or wary, blunt or
secretive, deaf to the votes or sharp. No one set of quirks can be learned from them.
"""

from typing import NamedTuple

import numpy as np

from avalon.engine.table import MAX_REJECTIONS, QUESTS_TO_WIN
from avalon.inference.arrays import Floats, columns, every_team, softmax
from avalon.inference.outlook import KINDS, Seats
from avalon.inference.reader import NEVER, Reading


class Traits(NamedTuple):
    """Each is from 0 to 1."""

    # How much they make of votes and proposals, and how surely they act on what they think.
    insight: Floats
    resolve: Floats
    # How near to the best a team must be, and how fast they give in as rejections mount.
    fussiness: Floats
    haste: Floats
    # How much they want to go themselves, and to keep to a team that succeeded.
    vanity: Floats
    habit: Floats
    # How far Merlin and evil act on what they know, rather than as a servant would.
    candour: Floats
    brazenness: Floats
    # How often evil fails the first quest, a later one, and one that a partner is on.
    rashness: Floats
    malice: Floats
    rivalry: Floats
    # How often the dagger goes by the evidence rather than by lot.
    aim: Floats


def draw_traits(games: int, players: int, chance: np.random.Generator) -> Floats:
    """By game, seat and trait. Half of the tables are all of a kind, as tables of bots are."""
    count = len(Traits._fields)
    of_table = chance.beta(0.7, 0.7, (games, 1, count))
    spread = 0.3 * (chance.random((games, 1, 1)) < 0.5)
    return (of_table + spread * chance.normal(size=(games, players, count))).clip(0, 1)


class Strangers:
    def __init__(self, reading: Reading, seats: Seats, traits: Floats) -> None:
        """`traits` is by choice and trait."""
        self._ledger = ledger = reading.ledger
        self._seats = seats
        self._traits = Traits(*traits.T[..., None])
        self._is_evil = (seats.kind >= KINDS.index("conspirator"))[:, None]
        self._needed = ledger.turn.fails_needed[seats.game, None]

        by_cards = np.log(ledger.by_cards + 1e-30)[seats.game]
        by_reading = (reading.chances()[0] + ledger.penalty)[seats.game]
        insight = np.maximum(2 * self._traits.insight - 1, 0)
        public = insight * by_reading + (1 - insight) * by_cards
        self._as_servant = softmax(public + NEVER * ledger.evil_sets.T[seats.seat])
        self._as_itself = softmax(public + NEVER * (seats.prior == 0))

    def odds(self, name: str, size: int) -> Floats:
        """By choice and option, as log odds."""
        if name == "team":
            return 2 * self._firmness() * self._merits(size)
        return columns(0, self._approval() if name == "vote" else self._sabotage())

    def _firmness(self) -> Floats:
        return 3 * 8**self._traits.resolve

    def _merits(self, size: int) -> Floats:
        """By choice and team: 0 for the best, and about -1 for one that is no use at all."""
        ledger, traits = self._ledger, self._traits
        teams = every_team(ledger.players, size)
        aboard = ledger.evil_sets @ teams.T

        def safety(belief: Floats) -> Floats:
            return np.where(self._needed > 1, belief @ (aboard < 2), belief @ (aboard < 1))

        seeming, known = safety(self._as_servant), safety(self._as_itself)
        openness = np.where(self._is_evil, traits.brazenness, traits.candour)
        wanted = np.where(self._is_evil, 1 - known, known)
        merits = (1 - openness) * _relative(seeming) + openness * _relative(wanted)
        merits += 0.5 * traits.vanity**2 * teams.T[self._seats.seat]
        merits += 0.3 * traits.habit * ledger.echoes(teams)[self._seats.game, :, 2]
        return merits - merits.max(axis=1, keepdims=True)

    def _approval(self) -> Floats:
        ledger, game, traits = self._ledger, self._seats.game, self._traits
        merit = np.zeros(len(game))
        for size in np.unique(ledger.turn.size[game]):
            shared = ledger.team[game] @ every_team(ledger.players, int(size)).T
            proposed = self._merits(int(size))[np.arange(len(game)), shared.argmax(axis=1)]
            merit = np.where(ledger.turn.size[game] == size, proposed, merit)

        rejections = ledger.turn.rejections[game, None]
        allowance = 1.15 - 1.05 * traits.fussiness + 0.15 * traits.haste * rejections
        is_own = (ledger.turn.leader[game] == self._seats.seat)[:, None]
        liking = merit[:, None] + allowance + 0.5 * is_own
        goes_along = ~self._is_evil | (traits.brazenness < 0.7)
        at_the_last = np.where(goes_along, 1, -1)
        liking = np.where(rejections == MAX_REJECTIONS - 1, at_the_last, liking)
        return (self._firmness() * liking)[:, 0]

    def _sabotage(self) -> Floats:
        ledger, game, traits = self._ledger, self._seats.game, self._traits
        successes, failures = ledger.turn.successes[game, None], ledger.turn.failures[game, None]
        partners = (ledger.team[game] * self._seats.sees).sum(axis=1, keepdims=True)
        chance = np.where(successes + failures == 0, traits.rashness, 0.6 + 0.4 * traits.malice)
        chance = np.where(partners >= self._needed, chance * (1 + traits.rivalry) / 2, chance)
        is_decisive = np.maximum(successes, failures) == QUESTS_TO_WIN - 1
        chance = np.where(is_decisive, 1, chance).clip(1e-3, 1 - 1e-3)
        return np.log(chance / (1 - chance))[:, 0]


def _relative(chances: Floats) -> Floats:
    return chances / (chances.max(axis=1, keepdims=True) + 1e-9)
