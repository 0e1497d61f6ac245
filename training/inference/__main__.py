"""Make the inference's weights, and the results by deck, from a file of finished games."""

import argparse
import json
from collections import Counter
from pathlib import Path

import torch

from avalon import Game, Side
from avalon.inference.decks import deck_key
from avalon.inference.judging import judge_of_people
from benchmarks.inference import accuracy
from training import add_out_argument
from training.clone import clone
from training.inference.panel import merge, train_reader
from training.learning import as_arrays, write_networks
from training.reading import lesson_of
from training.transcripts import read_finished, transcribe


def write_deck_results(games: list[Game], path: Path) -> None:
    played = Counter(deck_key(game.roles) for game in games)
    won = Counter(deck_key(game.roles) for game in games if game.view().winner is Side.GOOD)
    lines = ",\n".join(f'  "{key}": [{played[key]}, {won[key]}]' for key in sorted(played))
    path.write_text(f"{{\n{lines}\n}}\n", encoding="utf-8")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("games", type=Path)
    add_out_argument(parser, "inference", shipped="src/avalon/inference/weights.npz")
    parser.add_argument("--readers", type=int, default=8, help="how many to train and merge")
    parser.add_argument(
        "--hold-out",
        type=int,
        default=0,
        metavar="N",
        help="to compare models: leave out the file's last N games, and report on them",
    )
    options = parser.parse_args()
    options.out.parent.mkdir(parents=True, exist_ok=True)
    # The batches are too small to gain from more.
    torch.set_num_threads(1)
    torch.manual_seed(0)

    games = read_finished(options.games)
    split = len(games) - options.hold_out
    sizes = transcribe(games[:split])
    lessons = [lesson_of(batch) for size in sizes for batch in size.in_batches(32)]
    networks = {"clone": as_arrays(clone(sizes))}
    networks["reader"] = merge([train_reader(lessons, seed) for seed in range(options.readers)])
    write_networks(networks, options.out)
    write_deck_results(games[:split], options.out.with_name("decks.json"))
    if options.hold_out:
        print(json.dumps(accuracy(games[split:], judge_of_people(networks.__getitem__))))


if __name__ == "__main__":
    main()
