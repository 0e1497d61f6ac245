"""How the expert's training starts, and how it changes as its progress goes from 0 to 1."""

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

# Games by number of players, taken in turn. Large tables cost far more.
_ROUNDS = ({5: 768, 7: 256, 8: 128}, {5: 768, 6: 256, 10: 128}, {5: 768, 7: 192, 9: 192})


def games_for(number: int) -> dict[int, int]:
    return _ROUNDS[number % len(_ROUNDS)]


def pace(progress: float) -> float:
    """The share of the full learning rates."""
    return float(np.interp(progress, (0, 0.5, 1), (1, 0.7, 0.05)))


def tether(progress: float) -> float:
    """The chance of winning that a choice must gain to stray one nat from what people do."""
    return float(np.interp(progress, (0, 0.5, 1), (0.002, 0.0012, 0.001)))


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
