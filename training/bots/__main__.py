"""Train the bots' weights from a file of finished games. It resumes from its checkpoint."""

import argparse
import json
import math
import multiprocessing
import os
import signal
import time
from collections import defaultdict, deque
from concurrent.futures import Future, ProcessPoolExecutor
from pathlib import Path
from random import Random

import numpy as np
import torch

from training import add_out_argument
from training.belief_network import TrainingBatch, batch_of
from training.bots.curriculum import ROUNDS, new_learner, round_of
from training.bots.learner import Learner
from training.bots.rollout import Experience, collect_experience
from training.bots.tables import TABLE_KINDS
from training.games import read_finished, to_arrays
from training.optimization import write_networks
from training.policy import agreement, clone

_WORKERS = 2
_ROUNDS_A_SAVE = 50


def train(learner: Learner, people: list[TrainingBatch], options: argparse.Namespace) -> None:
    """Workers play the next rounds while this process learns from the last."""
    wins, began = defaultdict(int), time.monotonic()
    with ProcessPoolExecutor(_WORKERS, multiprocessing.get_context("spawn")) as pool:

        def begin(number: int) -> Future[Experience]:
            plan, seed = round_of(number), [options.seed, number]
            weights = learner.snapshot(), learner.arrays("critic")
            return pool.submit(collect_experience, *weights, plan.games, plan.opponents, seed)

        playing = deque(begin(learner.round + ahead) for ahead in range(_WORKERS))
        while learner.round < options.rounds:
            experience = playing.popleft().result()
            playing.append(begin(learner.round + _WORKERS))
            plan, rng = round_of(learner.round), Random(learner.round)
            if plan.begins_stage:
                learner.begin_stage()
            learner.scale_rates(plan.rate_scale)
            learner.update_critic(experience)
            batches = [*_belief_batches(experience, plan.belief_share), rng.choice(people)]
            loss = learner.update_belief_network(batches, rng)
            kl = math.nan
            if plan.kl_coefficient:
                kl = learner.update_policy(experience, plan.kl_coefficient)
            learner.round += 1
            for key, counts in experience.wins.items():
                wins[key] += counts
            if learner.round % _ROUNDS_A_SAVE == 0 or learner.round == options.rounds:
                learner.save(options.checkpoint)
                minutes = (time.monotonic() - began) / 60
                print(f"round {learner.round}, {minutes:.1f} min: belief {loss:.2f}, KL {kl:.3f}")
                _report(wins)
                wins.clear()


def _belief_batches(experience: Experience, share: float) -> list[TrainingBatch]:
    some = (games.take(np.arange(int(len(games.roles) * share))) for games in experience.games)
    return [batch_of(each) for games in some for each in games.in_batches(48)]


def _report(wins: dict[tuple[int, str], np.ndarray]) -> None:
    for kind in TABLE_KINDS:
        sizes = sorted(size for size, each in wins if each == kind and wins[size, each][1])
        rates = (f"{size}: {np.divide(*wins[size, kind]):.1%}" for size in sizes)
        print(f"  {kind:>10}", *rates, sep="  ", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("games", type=Path)
    add_out_argument(parser, "bots", shipped="src/avalon/bots/learned/weights.npz")
    parser.add_argument("--checkpoint", type=Path, default=Path("bots.checkpoint"))
    parser.add_argument("--rounds", type=int, default=ROUNDS, help="stop after so many")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--compare", type=Path, help="other games, to test the clone against")
    options = parser.parse_args()
    options.out.parent.mkdir(parents=True, exist_ok=True)
    # Treat SIGTERM as Ctrl-C, so that the workers are shut down too.
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    # Each process has one core.
    os.environ["OPENBLAS_NUM_THREADS"] = "1"
    torch.set_num_threads(1)
    torch.manual_seed(options.seed)

    sizes = to_arrays(read_finished(options.games))
    people = [batch_of(each) for size in sizes for each in size.in_batches(48)]
    if options.checkpoint.exists():
        learner = Learner.load(options.checkpoint)
    else:
        learner = new_learner(clone(sizes), people[0])
        learner.save(options.checkpoint)
    if options.compare:
        print(json.dumps(agreement(learner.humanlike, to_arrays(read_finished(options.compare)))))
    train(learner, people, options)
    write_networks(learner.snapshot()._asdict(), options.out)


if __name__ == "__main__":
    main()
