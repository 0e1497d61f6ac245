"""Make the bots' weights from a file of finished games. Run again, it goes on where it stopped."""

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
from training.bots.course import ROUNDS, new_pupil, round_of
from training.bots.experience import Experience, practise
from training.bots.pupil import Pupil
from training.bots.tables import COMPANIES
from training.clone import clone, likeness
from training.learning import write_networks
from training.reading import Lesson, lesson_of
from training.transcripts import read_finished, transcribe

_WORKERS = 2
_ROUNDS_A_SAVE = 50


def train(pupil: Pupil, people: list[Lesson], options: argparse.Namespace) -> None:
    """Workers play the next rounds while this process learns from the last."""
    wins, began = defaultdict(int), time.monotonic()
    with ProcessPoolExecutor(_WORKERS, multiprocessing.get_context("spawn")) as pool:

        def begin(number: int) -> Future[Experience]:
            plan, seed = round_of(number), [options.seed, number]
            critic = pupil.arrays("critic")
            return pool.submit(practise, pupil.minds(), critic, plan.games, plan.among, seed)

        playing = deque(begin(pupil.round + ahead) for ahead in range(_WORKERS))
        while pupil.round < options.rounds:
            experience = playing.popleft().result()
            playing.append(begin(pupil.round + _WORKERS))
            plan, chance = round_of(pupil.round), Random(pupil.round)
            if plan.begins_term:
                pupil.begin_term()
            pupil.set_pace(plan.pace)
            pupil.learn_to_judge(experience)
            lessons = [*_lessons(experience, plan.studied), chance.choice(people)]
            loss = pupil.learn_to_read(lessons, chance)
            strayed = pupil.learn_to_play(experience, plan.tether) if plan.tether else math.nan
            pupil.round += 1
            for key, counts in experience.wins.items():
                wins[key] += counts
            if pupil.round % _ROUNDS_A_SAVE == 0 or pupil.round == options.rounds:
                pupil.save(options.checkpoint)
                minutes = (time.monotonic() - began) / 60
                print(
                    f"round {pupil.round}, {minutes:.1f} min: reader {loss:.2f}, KL {strayed:.3f}"
                )
                _report(wins)
                wins.clear()


def _lessons(experience: Experience, share: float) -> list[Lesson]:
    some = (games.take(np.arange(int(len(games.roles) * share))) for games in experience.games)
    return [lesson_of(batch) for games in some for batch in games.in_batches(48)]


def _report(wins: dict[tuple[int, str], np.ndarray]) -> None:
    for company in COMPANIES:
        sizes = sorted(size for size, each in wins if each == company and wins[size, each][1])
        rates = (f"{size}: {np.divide(*wins[size, company]):.1%}" for size in sizes)
        print(f"  {company:>9}", *rates, sep="  ", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("games", type=Path)
    add_out_argument(parser, "bots", shipped="src/avalon/bots/learned/weights.npz")
    parser.add_argument("--checkpoint", type=Path, default=Path("bots.checkpoint"))
    parser.add_argument("--rounds", type=int, default=ROUNDS, help="stop after so many")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--compare", type=Path, help="other games, to measure the clone's likeness")
    options = parser.parse_args()
    options.out.parent.mkdir(parents=True, exist_ok=True)
    # Ended by a signal, it must still take its worker with it.
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    # Each process has one core.
    os.environ["OPENBLAS_NUM_THREADS"] = "1"
    torch.set_num_threads(1)
    torch.manual_seed(options.seed)

    sizes = transcribe(read_finished(options.games))
    people = [lesson_of(batch) for size in sizes for batch in size.in_batches(48)]
    if options.checkpoint.exists():
        pupil = Pupil.load(options.checkpoint)
    else:
        pupil = new_pupil(clone(sizes), people[0])
        pupil.save(options.checkpoint)
    if options.compare:
        print(json.dumps(likeness(pupil.humanlike, transcribe(read_finished(options.compare)))))
    train(pupil, people, options)
    write_networks(pupil.minds()._asdict(), options.out)


if __name__ == "__main__":
    main()
