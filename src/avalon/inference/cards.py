"""How many fail cards people play, as a table of counts by situation."""

import numpy as np

from avalon.inference.arrays import Bools, Floats, Ints
from avalon.inference.rounds import Rounds

# Situation, fails needed less one, a team of two or not, evil aboard, fails.
TABLE_SHAPE = (4, 2, 2, 5, 5)


def situations(rounds: Rounds) -> tuple[Ints, Ints, Ints]:
    """The first three indexes into the table, by proposal."""
    situation = np.select(
        [rounds.failures == 2, rounds.successes == 2, rounds.successes + rounds.failures == 0],
        [3, 2, 0],
        default=1,
    )
    return situation, rounds.fails_needed - 1, (rounds.team.sum(axis=1) == 2).astype(int)


def card_scores(table: Floats, rounds: Rounds, evil_sets: Bools) -> Floats:
    """By proposal and evil set: the log chance of its fail count, or 0 if it did not go."""
    aboard = rounds.team.astype(int) @ evil_sets.T
    situation = tuple(index[:, None] for index in situations(rounds))
    scores: Floats = table[(*situation, aboard, rounds.fails[:, None])] * rounds.went[:, None]
    return scores
