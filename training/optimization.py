"""What all the training shares: weights as a dictionary of tensors, and the optimiser."""

from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from random import Random
from typing import TypeVar

import numpy as np
import torch
from torch import Tensor

from avalon.inference.learned.networks import Weights

Tensors = dict[str, Tensor]
Batch = TypeVar("Batch")


def tensor(array: np.ndarray) -> Tensor:
    return torch.from_numpy(np.ascontiguousarray(array))


def new_layer(name: str, inputs: int, outputs: int, scale: float = 1) -> Tensors:
    weight = (2 * torch.rand(outputs, inputs) - 1) * scale / inputs**0.5
    return {f"{name}.weight": weight, f"{name}.bias": torch.zeros(outputs)}


def new_hidden(name: str, inputs: int, first: int, second: int) -> Tensors:
    return new_layer(f"{name}.first", inputs, first) | new_layer(f"{name}.second", first, second)


def as_arrays(weights: Tensors) -> Weights:
    """NumPy views of the tensors. They share memory, and so keep up with training."""
    return {name: value.detach().numpy() for name, value in weights.items()}


def optimiser_for(weights: Tensors, rate: float, decay: float = 0) -> torch.optim.AdamW:
    tensors = [value.requires_grad_() for value in weights.values()]
    groups = [
        {"params": [value for value in tensors if value.dim() > 1], "weight_decay": decay},
        {"params": [value for value in tensors if value.dim() <= 1], "weight_decay": 0},
    ]
    return torch.optim.AdamW(groups, lr=rate, fused=True)


def step(optimiser: torch.optim.Optimizer, loss: Tensor | None = None) -> None:
    """Take one step. With no loss, use the gradients that have already been accumulated."""
    if loss is not None:
        loss.backward()
    tensors = [value for group in optimiser.param_groups for value in group["params"]]
    torch.nn.utils.clip_grad_norm_(tensors, 2.0)
    optimiser.step()
    optimiser.zero_grad()


def fit(
    name: str,
    optimiser: torch.optim.Optimizer,
    loss_of: Callable[[Batch], Tensor],
    batches: Sequence[Batch],
    epochs: int,
    rng: Random,
) -> None:
    rate, steps = optimiser.defaults["lr"], epochs * len(batches)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, rate, steps, pct_start=0.15)
    for epoch in range(epochs):
        total = 0.0
        for batch in rng.sample(batches, len(batches)):
            loss = loss_of(batch)
            total += loss.item()
            step(optimiser, loss)
            schedule.step()
        print(f"{name}, epoch {epoch + 1}: loss {total / len(batches):.4f}", flush=True)


def read_networks(path: Path) -> dict[str, Tensors]:
    networks: dict[str, Tensors] = {}
    for key, array in np.load(path, allow_pickle=False).items():
        network, _, name = key.partition("/")
        networks.setdefault(network, {})[name] = tensor(array)
    return networks


def write_networks(networks: Mapping[str, Weights], path: Path) -> None:
    arrays = {
        f"{network}/{name}": array
        for network, weights in networks.items()
        for name, array in weights.items()
    }
    np.savez_compressed(path, allow_pickle=False, **arrays)
