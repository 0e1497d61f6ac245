"""Learn the weights of talk. It needs only NumPy."""

import argparse
import json
from random import Random

from tqdm import trange

from avalon.inference.talk_evidence import TalkWeights, listen_with
from training import add_out_argument
from training.talk.fitting import batches, fit, no_weights
from training.talk.samples import Sample, before_the_end, before_votes, play_table

# Our own bots sit at the tables too, and talk differently once they listen. So there are two
# rounds, with these shares of the games, and in the first they take no notice of talk.
_ROUNDS = (0.15, 0.85)
_HELD_OUT = 0.1


def play(games: int, rng: Random) -> tuple[list[Sample], list[Sample]]:
    for_sides, for_merlin = [], []
    for _ in trange(games, unit="game", leave=False, disable=None):
        game = play_table(rng)
        for_sides += before_votes(game, rng)
        for_merlin += before_the_end(game)
    return for_sides, for_merlin


def train(games: int, rng: Random) -> TalkWeights:
    weights = no_weights()
    for share in _ROUNDS:
        listen_with(weights)
        weights = fit(*map(batches, play(round(share * games), rng)))
    listen_with(weights)
    return weights


def report(weights: TalkWeights, for_sides: list[Sample], for_merlin: list[Sample]) -> None:
    for name, tried in (("without talk", no_weights()), ("with talk", weights)):
        sides = sum(each.sides_loss(tried, no_weights()) for each in batches(for_sides))
        merlin = sum(each.merlin_loss(tried, no_weights()) for each in batches(for_merlin))
        losses = f"evil set {sides / len(for_sides):.3f}, Merlin {merlin / len(for_merlin):.3f}"
        print(f"Log loss on fresh games, {name}: {losses}")


def main(arguments: list[str] | None = None) -> None:
    parser = argparse.ArgumentParser(prog="python -m training.talk", description=__doc__)
    parser.add_argument("--games", type=int, default=3000, help="default: %(default)s")
    parser.add_argument("--seed", type=int, default=0)
    add_out_argument(parser, "talk", "src/avalon/inference/talk_weights.json")
    options = parser.parse_args(arguments)
    if options.games < 10:
        parser.error("--games must be at least 10")
    options.out.parent.mkdir(parents=True, exist_ok=True)

    rng = Random(options.seed)
    weights = train(options.games, rng)
    tables = (
        f' "{name}": {{\n'
        + ",\n".join(f'  "{row}": {json.dumps(values)}' for row, values in rows.items())
        + "\n }"
        for name, rows in weights.to_json().items()
    )
    options.out.write_text("{\n" + ",\n".join(tables) + "\n}\n")
    report(weights, *play(round(_HELD_OUT * options.games), rng))


if __name__ == "__main__":
    main()
