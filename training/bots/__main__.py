"""Train the bots' weights from a file of finished games. It resumes from its checkpoint."""

import argparse
import json
import math
import multiprocessing
import os
import signal
import sys
import time
from collections import defaultdict, deque
from concurrent.futures import Future, ProcessPoolExecutor
from pathlib import Path
from random import Random

import numpy as np
import torch

from avalon.bots.learned.bot import EXPERT
from avalon.bots.learned.policy import AS_TRAINED
from training import add_out_argument
from training.belief_network import TrainingBatch, batch_of
from training.bots.constraints import adjusted
from training.bots.curriculum import FIRST_LEAGUE_ROUND, ROUNDS, learner_from, new_learner, round_of
from training.bots.experience import Experience, collect_experience
from training.bots.learner import Learner
from training.games import GameArrays, read_finished, to_arrays
from training.optimization import read_networks, write_networks
from training.policy import agreement, clone

_WORKERS = 2
_ROUNDS_A_SAVE = 25
_ROUNDS_A_RIVAL = 150


def train(learner: Learner, people: list[TrainingBatch], options: argparse.Namespace) -> None:
    """Workers play the next rounds while this process learns from the last."""
    counts, began = defaultdict(int), time.monotonic()
    with ProcessPoolExecutor(_WORKERS, multiprocessing.get_context("spawn")) as pool:

        def begin(number: int) -> Future[Experience]:
            plan, seed = round_of(number), [options.seed, number]
            is_league = plan.stage.is_league
            league = learner.league(EXPERT.sampling if is_league else AS_TRAINED)
            tables = plan.games, plan.stage.opponents, learner.prices if is_league else None
            return pool.submit(collect_experience, league, learner.arrays("critic"), *tables, seed)

        playing = deque(begin(learner.round + ahead) for ahead in range(_WORKERS))
        while learner.round < options.rounds:
            experience = playing.popleft().result()
            playing.append(begin(learner.round + _WORKERS))
            plan, rng = round_of(learner.round), Random(learner.round)
            if plan.begins_stage:
                learner.begin_stage()
            if plan.stage.is_league and (learner.round - FIRST_LEAGUE_ROUND) % _ROUNDS_A_RIVAL == 0:
                learner.freeze_a_rival()
            learner.scale_rates(plan.rate_scale)
            learner.update_critic(experience)
            batches = [*_belief_batches(experience, plan.belief_share), rng.choice(people)]
            loss = learner.update_belief_network(batches, rng)
            kl = math.nan
            if plan.kl_coefficient:
                for _ in range(plan.stage.policy_passes):
                    kl = learner.update_policy(experience, plan.kl_coefficient)
                if plan.stage.is_league:
                    learner.prices = adjusted(learner.prices, experience)
            learner.round += 1
            for key, pair in experience.counts.items():
                counts[key] += pair
            if learner.round % _ROUNDS_A_SAVE == 0 or learner.round == options.rounds:
                learner.save(options.checkpoint)
                minutes = (time.monotonic() - began) / 60
                print(f"round {learner.round}, {minutes:.1f} min: belief {loss:.2f}, KL {kl:.3f}")
                _report(counts, learner)
                counts.clear()


def _belief_batches(experience: Experience, share: float) -> list[TrainingBatch]:
    batches = []
    for games, styles in experience.games:
        some = games.take(np.arange(int(len(games.roles) * share)))
        batches += [batch_of(some.take(rows), styles[rows]) for rows in some.batch_rows(48)]
    return batches


def _report(counts: dict[tuple[int, str], np.ndarray], learner: Learner) -> None:
    for name in dict.fromkeys(name for _, name in counts):
        sizes = sorted(size for size, each in counts if each == name and counts[size, each][1])
        rates = (f"{size}: {np.divide(*counts[size, name]):.3f}" for size in sizes)
        print(f"  {name:>13}", *rates, sep="  ")
    rejection = (f"{size}: {price:.3f}" for size, price in learner.prices.rejection.items())
    print(f"  {'rejection':>13}", *rejection, f"exposure {learner.prices.exposure:.3f}", sep="  ")
    sys.stdout.flush()


def _starting_learner(
    options: argparse.Namespace, sizes: list[GameArrays], sample: TrainingBatch
) -> Learner:
    if options.league_from is None:
        learner = new_learner(clone(sizes), sample)
    else:
        networks = read_networks(options.league_from)
        learner = learner_from(networks["humanlike"], networks["expert"], networks["reader"])
        learner.round = FIRST_LEAGUE_ROUND
    learner.rivals = [read_networks(path)["expert"] for path in options.rival]
    return learner


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("games", type=Path)
    add_out_argument(parser, "bots", shipped="src/avalon/bots/learned/weights.npz")
    parser.add_argument("--checkpoint", type=Path, default=Path("bots.checkpoint"))
    parser.add_argument("--rounds", type=int, help="stop after so many")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--compare", type=Path, help="other games, to test the clone against")
    parser.add_argument("--league-from", type=Path, help="weights to run only the last stage on")
    parser.add_argument("--rival", type=Path, action="append", default=[], help="a best response")
    options = parser.parse_args()
    if options.rounds is None:
        # The league has not yet made a better expert, so it is run only when asked for.
        options.rounds = ROUNDS if options.league_from else FIRST_LEAGUE_ROUND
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
        learner = _starting_learner(options, sizes, people[0])
        learner.save(options.checkpoint)
    if options.compare:
        print(json.dumps(agreement(learner.humanlike, to_arrays(read_finished(options.compare)))))
    train(learner, people, options)
    write_networks(learner.shipped_networks(), options.out)


if __name__ == "__main__":
    main()
