"""How the expert's training starts, and what each of its rounds holds."""

from typing import NamedTuple

import numpy as np

from avalon.inference.ledger import Turn
from avalon.inference.outlook import Outlook
from avalon.inference.reader import Reading
from avalon.lab.batch import Batch
from training.bots.critic import new_critic, position
from training.bots.pupil import Pupil
from training.choices import widened
from training.learning import Tensors, as_arrays
from training.night import Night
from training.reading import Lesson, new_reader
from training.transcripts import ledger_of

_READER_WIDTH = 12

_WARM_UP = 23
_PLAYING = 900
ROUNDS = 1080

# Games by number of players, taken in turn. Large tables cost far more.
_TABLES = ({5: 768, 7: 256, 8: 128}, {5: 768, 6: 256, 10: 128}, {5: 768, 7: 192, 9: 192})
_LAST_TABLES = ({5: 192, 6: 192, 9: 288}, {5: 192, 8: 192, 10: 160}, {5: 192, 7: 96, 9: 288})


class Round(NamedTuple):
    games: dict[int, int]
    # The share of the full learning rates, and the share of the games that the reader studies.
    pace: float
    studied: float
    # The chance of winning that a choice must gain to stray one nat from what people do. With
    # none, the policy stays as it is.
    tether: float | None = None


def round_of(number: int) -> Round:
    """The reader and the critic have the first rounds to themselves. They have the last too, so
    that the assassin gets the last word on the ways that Merlin has found to hide."""
    turn = number % len(_TABLES)
    if number >= _PLAYING:
        return Round(_LAST_TABLES[turn], np.interp(number, (_PLAYING, ROUNDS), (0.7, 0.05)), 1)
    stages = (0, _PLAYING / 2, _PLAYING)
    pace = np.interp(number, stages, (1, 0.7, 0.05))
    if number < _WARM_UP:
        return Round(_TABLES[turn], pace, 1)
    return Round(_TABLES[turn], pace, 0.45, np.interp(number, stages, (0.002, 0.0012, 0.001)))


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
