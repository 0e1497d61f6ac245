"""One member of avalon.text.hearing.network in PyTorch, its loss, and its weights as arrays."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cache

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from avalon.text.hearing.labels import LABELS, labels_of, subjects
from avalon.text.hearing.network import Network, feature_rows
from avalon.text.hearing.tokens import Token
from training.hearing.lines import Line

_EMBEDDING = 32
_WIDTH = 64
# Features are hidden at random, so that no one word or pair is relied on.
_FEATURE_DROPOUT = 0.25
_DROPOUT = 0.15
# Our name for each direction of the LSTM, and PyTorch's.
_DIRECTIONS = (("forward", "l0"), ("backward", "l0_reverse"))


@dataclass(frozen=True)
class TrainingBatch:
    """Lines that all have the same number of tokens, so that none needs padding."""

    lines: int
    # The embedding rows of every token, end to end, and where each token's begin.
    rows: Tensor
    offsets: Tensor
    # By subject: its line, which of the line's tokens are its own, and for each label whether it
    # applies to such a subject and whether it is true.
    line_of: Tensor
    owns: Tensor
    applies: Tensor
    truth: Tensor


def batch_of(
    lines: Sequence[tuple[Line, list[Token]]], vocabulary: Mapping[str, int]
) -> TrainingBatch:
    rows, offsets, line_of, owns, applies, truth = [], [], [], [], [], []
    for index, (line, tokens) in enumerate(lines):
        for token_rows in feature_rows(tokens, vocabulary):
            offsets.append(len(rows))
            rows += token_rows
        for subject, places in subjects(tokens).items():
            line_of.append(index)
            owns.append([at in places for at in range(len(tokens))])
            applies.append(_marked(labels_of(subject)))
            truth.append(_marked(tuple(label for label, of in line.labels if of == subject)))
    arrays = (rows, offsets, line_of, owns, applies, truth)
    return TrainingBatch(len(lines), *(torch.from_numpy(np.array(each)) for each in arrays))


@cache
def _marked(labels: tuple[str, ...]) -> np.ndarray:
    return np.isin(LABELS, labels)


class Member(nn.Module):
    def __init__(self, features: int) -> None:
        super().__init__()
        self.embedding = nn.EmbeddingBag(features, _EMBEDDING, mode="sum")
        nn.init.normal_(self.embedding.weight, std=0.03)
        self.lstm = nn.LSTM(_EMBEDDING, _WIDTH, batch_first=True, bidirectional=True)
        self.hidden = nn.Linear(2 * _WIDTH, _WIDTH)
        self.scores = nn.Linear(_WIDTH, len(LABELS))
        nn.init.constant_(self.scores.bias, -3)

    def forward(self, batch: TrainingBatch) -> Tensor:
        """By subject and label, the highest score among the subject's tokens."""
        kept = functional.dropout(torch.ones(len(batch.rows)), _FEATURE_DROPOUT, self.training)
        inputs = self.embedding(batch.rows, batch.offsets, kept).view(batch.lines, -1, _EMBEDDING)
        states, _ = self.lstm(functional.dropout(inputs, _DROPOUT, self.training))
        scores = self.scores(self.hidden(states).relu())[batch.line_of]
        return scores.masked_fill(~batch.owns[..., None], -torch.inf).max(dim=1).values

    def loss(self, batch: TrainingBatch) -> Tensor:
        scores, truth = self(batch)[batch.applies], batch.truth[batch.applies].float()
        total = functional.binary_cross_entropy_with_logits(scores, truth, reduction="sum")
        return total / batch.lines

    def arrays(self) -> dict[str, np.ndarray]:
        """All but the LSTM's biases share their memory with the parameters."""
        given = {name: value.numpy() for name, value in self.state_dict().items()}
        arrays = {"embedding": given["embedding.weight"]}
        for name in ("hidden", "scores"):
            arrays[f"{name}.weight"] = given[f"{name}.weight"].T
            arrays[f"{name}.bias"] = given[f"{name}.bias"]
        for name, suffix in _DIRECTIONS:
            arrays[f"{name}.weight"] = given[f"lstm.weight_ih_{suffix}"].T
            arrays[f"{name}.recurrent"] = given[f"lstm.weight_hh_{suffix}"].T
            arrays[f"{name}.bias"] = (
                given[f"lstm.bias_ih_{suffix}"] + given[f"lstm.bias_hh_{suffix}"]
            )
        return arrays

    def start_from(self, network: Network, member: int) -> None:
        """Take a trained member's weights. Features that it lacks must come last in ours."""
        with torch.no_grad():
            for name, own in self.arrays().items():
                trained = network.weights[name][member]
                own[: len(trained)] = trained
            for name, suffix in _DIRECTIONS:
                bias = torch.from_numpy(network.weights[f"{name}.bias"][member])
                self.get_parameter(f"lstm.bias_ih_{suffix}").copy_(bias)
                self.get_parameter(f"lstm.bias_hh_{suffix}").zero_()
