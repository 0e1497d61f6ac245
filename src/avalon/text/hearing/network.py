"""The classifier: feature embeddings, a bidirectional LSTM, and a score for each token and label.

It is an ensemble of a few such networks, because they disagree about lines unlike any that they
were trained on, and those are the lines to leave unheard. Every array's first axis is the member.
"""

from collections.abc import Mapping, Sequence
from functools import cache
from importlib.resources import files
from itertools import accumulate, chain
from typing import IO, Self

import numpy as np
from numpy.typing import NDArray

from avalon.text.hearing.labels import LABELS, Subject, labels_of, subjects
from avalon.text.hearing.tokens import UNKNOWN, Token, features

Array = NDArray[np.float32]
Chances = dict[tuple[str, Subject], float]

_DIRECTIONS = ("forward", "backward")


class Network:
    def __init__(self, vocabulary: Sequence[str], weights: Mapping[str, Array]) -> None:
        self.vocabulary = {feature: row for row, feature in enumerate(vocabulary)}
        self.weights = weights
        # Both directions of every member take each step together, which halves the calls to NumPy.
        self._lstms = _Lstms(np.concatenate([weights[f"{way}.recurrent"] for way in _DIRECTIONS]))

    @classmethod
    def load(cls, file: IO[bytes]) -> Self:
        arrays = dict(np.load(file, allow_pickle=False))
        vocabulary = arrays.pop("vocabulary").tobytes().decode().split("\n")
        weights = {name: array.astype(np.float32, order="C") for name, array in arrays.items()}
        # The embeddings are stored as small whole numbers, to keep the file small.
        weights["embedding"] *= weights.pop("embedding_step")
        return cls(vocabulary, weights)

    def chances(self, tokens: Sequence[Token]) -> Chances:
        """The probability of each label of each subject."""
        by_token = _sigmoid(self._scores(tokens))
        chances: Chances = {}
        for subject, places in subjects(tokens).items():
            averages = by_token[:, places].max(axis=1).mean(axis=0)
            by_label = dict(zip(LABELS, averages.tolist(), strict=True))
            chances |= {(label, subject): by_label[label] for label in labels_of(subject)}
        return chances

    def _scores(self, tokens: Sequence[Token]) -> Array:
        rows = feature_rows(tokens, self.vocabulary)
        starts = [0, *accumulate(map(len, rows[:-1]))]
        embedded = self.weights["embedding"].take(list(chain.from_iterable(rows)), axis=1)
        inputs = np.add.reduceat(embedded, starts, axis=1)
        both = [self._linear("forward", inputs), self._linear("backward", inputs)[:, ::-1]]
        forward, backward = np.split(self._lstms.run(np.concatenate(both)), 2)
        hidden = self._linear("hidden", np.concatenate([forward, backward[:, ::-1]], axis=-1))
        return self._linear("scores", np.maximum(hidden, 0))

    def _linear(self, name: str, inputs: Array) -> Array:
        return inputs @ self.weights[f"{name}.weight"] + self.weights[f"{name}.bias"][:, None]


class _Lstms:
    """LSTMs side by side. The gates are in PyTorch's order: input, forget, candidate, output.

    A step costs its calls to NumPy more than its arithmetic. A sigmoid is a tanh of half the score,
    shifted and halved, so with the halves taken beforehand one call serves all four gates.
    """

    def __init__(self, recurrent: Array) -> None:
        width = recurrent.shape[1]
        self._scale = np.repeat(np.array([0.5, 0.5, 1, 0.5], np.float32), width)
        self._recurrent = np.ascontiguousarray(recurrent * self._scale)

    def run(self, from_inputs: Array) -> Array:
        """The states, by LSTM and token, given each token's part of the gates' scores."""
        count, width, _ = self._recurrent.shape
        by_step = np.ascontiguousarray((from_inputs * self._scale).swapaxes(0, 1))[:, :, None]
        states = np.empty((len(by_step), count, 1, width), np.float32)
        state, cell = np.zeros((2, count, 1, width), np.float32)
        gates = np.empty_like(by_step[0])
        scale = np.broadcast_to(self._scale, gates.shape).copy()
        shift = 1 - scale
        take, keep, candidate, show = np.split(gates, 4, axis=-1)
        for scores, next_state in zip(by_step, states, strict=True):
            np.matmul(state, self._recurrent, out=gates)
            gates += scores
            np.tanh(gates, out=gates)
            gates *= scale
            gates += shift
            cell *= keep
            cell += take * candidate
            state = np.multiply(show, np.tanh(cell), out=next_state)
        return states[:, :, 0].swapaxes(0, 1)


def feature_rows(tokens: Sequence[Token], vocabulary: Mapping[str, int]) -> list[list[int]]:
    """For each token, the rows of the embedding to add up."""
    unknown = vocabulary[UNKNOWN]
    return [
        [vocabulary.get(text, unknown), *(vocabulary[each] for each in rest if each in vocabulary)]
        for text, *rest in features(tokens)
    ]


@cache
def shipped_network() -> Network:
    with (files(__package__) / "weights.npz").open("rb") as file:
        return Network.load(file)


def _sigmoid(scores: Array) -> Array:
    # Unlike the usual formula, this cannot overflow.
    return np.asarray(0.5 + 0.5 * np.tanh(0.5 * scores), np.float32)
