"""The networks of avalon.inference.model, in a form that can be trained."""

import numpy as np
import torch
from torch import Tensor, nn

from avalon.inference.arrays import Floats
from avalon.inference.deals import KINDS

_FIRST_TRUST = 0.6


class Votes(nn.Module):
    def __init__(self, seat_features: int, viewpoint_features: int) -> None:
        super().__init__()
        self.seat = nn.Linear(seat_features, 96)
        self.viewpoint = nn.Linear(viewpoint_features, 96)
        self.hidden = nn.Linear(96, 32)
        self.out = nn.Linear(32, 3)
        self.trust = nn.Parameter(torch.full((len(KINDS),), _FIRST_TRUST))
        with torch.no_grad():
            # The corrections start from nothing.
            self.out.weight[1:] = 0
            self.out.bias[1:] = 0

    def forward(
        self, by_seat: Tensor, viewpoint: Tensor, approved: Tensor
    ) -> tuple[Tensor, Tensor]:
        """Each vote's log chance and its correction. `by_seat` has been through `seat` already."""
        hidden = self.hidden((by_seat + self.viewpoint(viewpoint)).relu()).relu()
        logit, if_rejected, if_approved = self.out(hidden).unbind(-1)
        log_chance = nn.functional.logsigmoid(torch.where(approved, logit, -logit))
        return log_chance, torch.where(approved, if_approved, if_rejected)


class Picks(nn.Module):
    def __init__(self, features: int, echoes: int) -> None:
        super().__init__()
        self.hidden = nn.Linear(features, 64)
        self.deeper = nn.Linear(64, 32)
        self.out = nn.Linear(32, 1)
        self.echo = nn.Parameter(torch.zeros(len(KINDS), echoes))
        self.mix = nn.Parameter(torch.zeros(2, len(KINDS) * 2 * 5))
        self.trust = nn.Parameter(torch.full((len(KINDS),), _FIRST_TRUST))

    def forward(self, teams: Tensor, *proposals: Tensor) -> Tensor:
        """By proposal and team: its logit."""
        picks, needed, mix, kind, echoes = proposals
        appeal = self.out(self.deeper(self.hidden(picks).relu()).relu())[..., 0]
        echo = (echoes * self.echo[kind][:, None]).sum(dim=-1)
        logits: Tensor = appeal @ teams.T + self.mix[needed[:, None] - 1, mix] + echo
        return logits


class Model(nn.Module):
    def __init__(self, votes: Votes, picks: Picks, card_table: Floats) -> None:
        super().__init__()
        self.votes = votes
        self.picks = picks
        self.card_table = card_table
        self.card_trust = nn.Parameter(torch.tensor(1.0))

    def weights(self) -> dict[str, Floats]:
        arrays = {name: value.numpy().copy() for name, value in self.state_dict().items()}
        arrays["cards.trust"] = arrays.pop("card_trust")
        return arrays | {"cards": self.card_table}


def tensor(array: np.ndarray) -> Tensor:
    return torch.from_numpy(np.ascontiguousarray(array))
