"""How the expert's training starts, and what each of its rounds holds."""

from typing import NamedTuple

import numpy as np

from avalon.inference.ledger import Turn
from avalon.inference.outlook import Outlook
from avalon.inference.reader import Reading
from avalon.lab.batch import Batch
from training.bots.critic import new_critic, position
from training.bots.pupil import Pupil
from training.bots.tables import Company
from training.choices import widened
from training.learning import Tensors, as_arrays
from training.night import Night
from training.reading import Lesson, new_reader
from training.transcripts import ledger_of

_READER_WIDTH = 12

_WARM_UP = 23


class Term(NamedTuple):
    """The reader and a new critic have its first rounds to themselves. They have the last too, so
    that the assassin gets the last word on the ways that Merlin has found to hide."""

    among: Company
    # The rounds in which the policy may change, and all of them.
    playing: int
    rounds: int
    # Games by number of players, taken in turn. Large tables cost far more.
    tables: tuple[dict[int, int], ...]
    # The share of the games that the reader studies while the policy changes.
    studied: float
    # A round's tether at the start, the middle and the end of play.
    tethers: tuple[float, float, float]


# First among the bots that it can be measured against, and then among strangers too.
_TERMS = (
    Term(
        Company(
            shares=(0.11, 0.52, 0.06, 0.11, 0, 0.2),
            shares_for_evil=(0.36, 0.37, 0.04, 0.05, 0, 0.18),
            mix=(0.4, 0.9, 0.4, 0.4, 0),
        ),
        playing=900,
        rounds=1080,
        tables=({5: 768, 7: 256, 8: 128}, {5: 768, 6: 256, 10: 128}, {5: 768, 7: 192, 9: 192}),
        studied=0.45,
        tethers=(0.002, 0.0012, 0.001),
    ),
    Term(
        Company(
            shares=(0.07, 0.46, 0.03, 0.06, 0.26, 0.12),
            shares_for_evil=(0.26, 0.36, 0.02, 0.03, 0.21, 0.12),
            mix=(0.4, 0.9, 0.3, 0.3, 0.6),
        ),
        playing=1200,
        rounds=1320,
        tables=({5: 1536, 7: 384, 8: 96}, {5: 1536, 6: 384, 10: 96}, {5: 1536, 7: 288, 9: 128}),
        studied=0.35,
        tethers=(0.001, 0.0008, 0.0007),
    ),
)
_LAST_TABLES = ({5: 192, 6: 192, 9: 288}, {5: 192, 8: 192, 10: 160}, {5: 192, 7: 96, 9: 288})
ROUNDS = sum(term.rounds for term in _TERMS)


class Round(NamedTuple):
    begins_term: bool
    among: Company
    games: dict[int, int]
    # The share of the full learning rates, and the share of the games that the reader studies.
    pace: float
    studied: float
    # The chance of winning that a choice must gain to stray one nat from what people do. With
    # none, the policy stays as it is.
    tether: float | None = None


def round_of(number: int) -> Round:
    for term in _TERMS[:-1]:
        if number < term.rounds:
            return _round_in(term, number)
        number -= term.rounds
    return _round_in(_TERMS[-1], number)


def _round_in(term: Term, number: int) -> Round:
    turn = number % len(term.tables)
    if number >= term.playing:
        pace = np.interp(number, (term.playing, term.rounds), (0.7, 0.05))
        return Round(False, term.among, _LAST_TABLES[turn], pace, 1)
    stages = (0, term.playing / 2, term.playing)
    pace = np.interp(number, stages, (1, 0.7, 0.05))
    if number < _WARM_UP:
        return Round(number == 0, term.among, term.tables[turn], pace, 1)
    tether = np.interp(number, stages, term.tethers)
    return Round(False, term.among, term.tables[turn], pace, term.studied, tether)


def new_pupil(humanlike: Tensors, lesson: Lesson) -> Pupil:
    """Its policy starts as the clone. One proposal is played, to find how wide the inputs are."""
    reader, batch = new_reader(lesson, _READER_WIDTH), Batch(1, seed=0)
    reading = Reading(ledger_of(batch.roles), as_arrays(reader))
    reading.ledger.open(Turn(*np.array([[0], [0], [0], [0], [1], [2]])))
    reading.propose(batch.evil)
    reading.vote(batch.evil)
    seats = Night(batch.roles, batch.dagger).seats(reading.ledger, np.arange(1), batch.evil)
    outlook = Outlook(reading, seats)
    inputs = {
        "vote": [outlook.of_team()],
        "card": [outlook.of_cards()],
        "team": [outlook.of_seats(), outlook.of_teams(2)],
    }
    networks = {
        "clone": widened(humanlike, inputs),
        "policy": widened(humanlike, inputs),
        "critic": new_critic(position(reading, "vote", *[batch.evil] * 3).shape[1]),
        "reader": reader,
    }
    return Pupil(humanlike, networks)
