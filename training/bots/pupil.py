"""The expert's policy, reader and critic, and one round of their learning."""

from pathlib import Path
from random import Random

import numpy as np
import torch
from torch import Tensor
from torch.nn.functional import binary_cross_entropy_with_logits

from avalon.inference.arrays import every_team
from training.bots.critic import good_wins, new_critic
from training.bots.experience import Experience
from training.bots.practice import Minds
from training.choices import log_odds
from training.learning import Tensors, as_arrays, optimiser_for, step, tensor
from training.reading import Lesson, reading_loss

_RATES = {"policy": 6e-4, "critic": 1.5e-3, "reader": 2e-3}
_POLICY_STEPS = 6
_CLIP = 0.25


class Pupil:
    def __init__(self, humanlike: Tensors, networks: dict[str, Tensors]) -> None:
        self.humanlike = humanlike
        self.networks = networks
        self.optimisers = _new_optimisers(networks)
        self.round = 0

    @classmethod
    def load(cls, path: Path) -> "Pupil":
        saved = torch.load(path, weights_only=True)
        pupil = cls(saved["humanlike"], saved["networks"])
        pupil.round = saved["round"]
        for name, optimiser in pupil.optimisers.items():
            optimiser.load_state_dict(saved["optimisers"][name])
        return pupil

    def save(self, path: Path) -> None:
        optimisers = {name: each.state_dict() for name, each in self.optimisers.items()}
        saved = {"humanlike": self.humanlike, "networks": self.networks, "round": self.round}
        # Written beside it first, so that an interruption cannot spoil the last good one.
        draft = path.with_suffix(".draft")
        torch.save(saved | {"optimisers": optimisers}, draft)
        draft.replace(path)

    def arrays(self, name: str) -> dict[str, np.ndarray]:
        return {key: value.copy() for key, value in as_arrays(self.networks[name]).items()}

    def minds(self) -> Minds:
        return Minds(as_arrays(self.humanlike), self.arrays("policy"), self.arrays("reader"))

    def begin_term(self) -> None:
        """In new company, what the critic knew would mislead."""
        self.networks["critic"] = new_critic(
            self.networks["critic"]["critic.first.weight"].shape[1]
        )
        self.optimisers = _new_optimisers(self.networks)

    def set_pace(self, share: float) -> None:
        for name, optimiser in self.optimisers.items():
            for group in optimiser.param_groups:
                group["lr"] = _RATES[name] * float(share)

    def learn_to_read(self, lessons: list[Lesson], chance: Random) -> float:
        total = 0.0
        for lesson in chance.sample(lessons, len(lessons)):
            loss = reading_loss(self.networks["reader"], lesson)
            step(self.optimisers["reader"], loss)
            total += loss.item()
        return total / len(lessons)

    def learn_to_judge(self, experience: Experience) -> None:
        positions, values = tensor(experience.positions), tensor(experience.values)
        for rows in torch.randperm(len(values)).chunk(12):
            odds = good_wins(self.networks["critic"], positions[rows])
            step(self.optimisers["critic"], binary_cross_entropy_with_logits(odds, values[rows]))

    def learn_to_play(self, experience: Experience, tether: float) -> float:
        """One pass of PPO. `tether` prices a nat away from the clone, in chance of winning."""
        chunks, total = [[] for _ in range(_POLICY_STEPS)], 0
        for (name, shape), columns in experience.choices.items():
            total += len(columns[0])
            members = (tensor(every_team(*shape)),) if shape else ()
            order = torch.randperm(len(columns[0])).chunk(_POLICY_STEPS)
            for chunk, rows in zip(chunks, order, strict=False):
                chunk.append((name, members, [tensor(column)[rows] for column in columns]))

        strayed = 0.0
        for chunk in chunks:
            for name, members, (*inputs, sense, old, chosen, advantage) in chunk:
                gain, distance = self._gain(
                    name, [*inputs, *members], sense, old, chosen, advantage
                )
                ((tether * distance - gain) * 100 / total).backward()
                strayed += distance.item()
            step(self.optimisers["policy"])
        return strayed / total

    def _gain(self, name: str, inputs: list[Tensor], *played: Tensor) -> tuple[Tensor, Tensor]:
        sense, old, chosen, advantage = played
        now, clone = (
            (log_odds(self.networks[network], name, inputs) + sense).log_softmax(dim=1)
            for network in ("policy", "clone")
        )
        ratio = (now - old.log_softmax(dim=1)).gather(1, chosen[:, None])[:, 0].exp()
        gain = torch.minimum(ratio * advantage, ratio.clamp(1 - _CLIP, 1 + _CLIP) * advantage)
        return gain.sum(), (now.exp() * (now - clone)).sum()


def _new_optimisers(networks: dict[str, Tensors]) -> dict[str, torch.optim.Optimizer]:
    return {name: optimiser_for(networks[name], rate) for name, rate in _RATES.items()}
