"""Fit the weights of talk by maximum likelihood, on top of the belief network's odds.

There are only about 130 weights, so the gradients are written out and no PyTorch is needed.
"""

from collections.abc import Sequence
from itertools import groupby

import numpy as np

from avalon.inference.arrays import Floats, Ints, softmax
from avalon.inference.statements import KINDS, TRACK_RECORD
from avalon.inference.talk_evidence import TalkFeatures, TalkWeights, credit_of
from training.talk.samples import Sample

_STEPS = 200
_RATE = 0.1
_LEAST_FOR_ADVICE = 0.5
_LEAST_FOR_QUESTS = 0.2
# The precision of a normal prior on each table's weights. Merlin's have one sample a game.
_PRIOR = TalkWeights(*map(np.array, (1.0, 40.0, 40.0, 10.0)))


def no_weights() -> TalkWeights:
    kinds = len(KINDS)
    shapes = (kinds, 2, 2), (kinds, 2), (kinds, 2), (len(TRACK_RECORD),)
    return TalkWeights(*map(np.zeros, shapes))


class Batch:
    """Samples from tables of one size, with all their statements end to end."""

    def __init__(self, samples: Sequence[Sample]) -> None:
        talks, *columns = zip(*samples, strict=True)
        self.talk = TalkFeatures(*map(np.concatenate, zip(*talks, strict=True)))
        self.set_odds, self.merlin_odds, self.evil_set, self.merlin = map(np.array, columns)
        lengths = [len(talk.kind) for talk in talks]
        self._starts = np.cumsum([0, *lengths[:-1]])
        self._sample = np.repeat(np.arange(len(samples)), lengths)
        # By statement and evil set: the place of its weight in the flattened table.
        talk = self.talk
        self._cells = 4 * talk.kind[:, None] + 2 * talk.speaker_is_evil + talk.names_evil

    def sides_loss(self, weights: TalkWeights, gradient: TalkWeights) -> float:
        """The summed log loss on the evil set. Its gradient is added to `gradient`."""
        talk = self.talk
        credit = np.where(talk.needs_credit, credit_of(weights, talk.track_record), 1)
        scale = (talk.weight * credit)[:, None]
        added = scale * weights.sides.take(self._cells)
        loss, error = self._loss(self.set_odds, added, self.evil_set)

        by_cell = np.bincount(self._cells.ravel(), (error * scale).ravel(), weights.sides.size)
        gradient.sides[...] += by_cell.reshape(weights.sides.shape)
        by_credit = (error * added).sum(axis=1) * (1 - credit / 2) * talk.needs_credit
        gradient.credit[...] += by_credit @ talk.track_record
        return loss

    def merlin_loss(self, weights: TalkWeights, gradient: TalkWeights) -> float:
        """The same for Merlin's seat, given the evil set."""
        talk = self.talk
        truth = np.arange(len(talk.kind)), self.evil_set[self._sample]
        speaks = talk.kind, talk.names_evil[truth]
        is_named = talk.kind, talk.speaker_is_evil[truth]
        speaker = talk.weight[:, None] * np.eye(talk.named.shape[1])[talk.speaker]
        named = talk.weight[:, None] * talk.named
        added = weights.merlin_speaks[speaks][:, None] * speaker
        added += weights.merlin_is_named[is_named][:, None] * named
        loss, error = self._loss(self.merlin_odds, added, self.merlin)

        np.add.at(gradient.merlin_speaks, speaks, (error * speaker).sum(axis=1))
        np.add.at(gradient.merlin_is_named, is_named, (error * named).sum(axis=1))
        return loss

    def _loss(self, odds: Floats, added: Floats, truth: Ints) -> tuple[float, Floats]:
        """The loss, and by statement its derivative in what that statement added."""
        chances = softmax(odds + np.add.reduceat(added, self._starts))
        right = np.arange(len(truth)), truth
        loss = -float(np.log(chances[right] + 1e-30).sum())
        chances[right] -= 1
        return loss, chances[self._sample]


def batches(samples: Sequence[Sample]) -> list[Batch]:
    def players(sample: Sample) -> int:
        return len(sample.merlin_odds)

    return [Batch(list(same)) for _, same in groupby(sorted(samples, key=players), players)]


def _constrain(weights: TalkWeights) -> None:
    """Rule out weights that fit these tables, but that a player who knew them could play on."""
    # Talk is cheap. If any words would clear Merlin he would say them, so they can only expose him.
    np.maximum(weights.merlin_speaks, 0, out=weights.merlin_speaks)
    # Our own bots' advice on the dagger repeats what its holder knows, and there is so much of it
    # that the weight comes out at 0. A person's advice does not, and must count.
    advice = KINDS.index("names_merlin"), 1
    weights.merlin_is_named[advice] = max(weights.merlin_is_named[advice], _LEAST_FOR_ADVICE)
    # Credit is earned only by being right, and never by saying more.
    signs = np.array([1 if entry == "borne_out" else -1 for entry in TRACK_RECORD])
    # The quests' part is hard to tell from 0, since being wrong also makes a speaker look evil.
    least = [_LEAST_FOR_QUESTS * (entry in ("borne_out", "refuted")) for entry in TRACK_RECORD]
    weights.credit[...] = signs * np.maximum(signs * weights.credit, least)


def fit(for_sides: Sequence[Batch], for_merlin: Sequence[Batch]) -> TalkWeights:
    """Adam, on the whole of the data at each step."""
    weights, mean, variance = no_weights(), no_weights(), no_weights()
    for step in range(1, _STEPS + 1):
        gradient = TalkWeights(*(prior * each for prior, each in zip(_PRIOR, weights, strict=True)))
        for batch in for_sides:
            batch.sides_loss(weights, gradient)
        for batch in for_merlin:
            batch.merlin_loss(weights, gradient)
        rate = _RATE * (1 - step / (_STEPS + 1))
        for table, slope, first, second in zip(weights, gradient, mean, variance, strict=True):
            first += 0.1 * (slope - first)
            second += 0.05 * (slope**2 - second)
            table -= rate * first / (np.sqrt(second) + 1e-8)
        _constrain(weights)
    return weights
