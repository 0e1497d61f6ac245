"""Train the network that hears typed lines. It needs no data but the templates beside it."""

import argparse
import gc
from collections import Counter, defaultdict
from collections.abc import Container, Iterable, Iterator, Mapping
from functools import lru_cache
from itertools import chain
from pathlib import Path
from random import Random

import numpy as np
import torch

from avalon.text.hearing.mentions import MentionFinder
from avalon.text.hearing.network import Network, shipped_network
from avalon.text.hearing.spelling import normalise
from avalon.text.hearing.tokens import UNKNOWN, Token, features, tokenise
from training import add_out_argument
from training.hearing.grammar import Grammar
from training.hearing.lines import Line, LineWriter, read_grammars
from training.hearing.model import Member, TrainingBatch, batch_of
from training.optimization import fit, optimiser_for

_BATCH = 96
_RATE = 1e-2
_FINE_TUNING_RATE = 4e-3
_LINES_AT_A_TABLE = 20
_FEWEST_USES = 4
# The embeddings are rounded to multiples of this, which lets the file compress to a fifth.
_EMBEDDING_STEP = 1 / 16

Tokenised = tuple[Line, list[Token]]


def tokenised_lines(
    grammars: Mapping[str, Grammar], count: int, vocabulary: Container[str], rng: Random
) -> Iterator[Tokenised]:
    """Until there is a vocabulary, lines have no noise: a typo must not become an ordinary word."""

    @lru_cache(_LINES_AT_A_TABLE)
    def finder_for(names: tuple[str, ...]) -> MentionFinder:
        return MentionFinder([[name] for name in names], vocabulary)

    for grammar in grammars.values():
        writer = LineWriter(grammar, rng, noisy=bool(vocabulary))
        for _ in range(count // len(grammars) // _LINES_AT_A_TABLE):
            names = writer.names()
            for _ in range(_LINES_AT_A_TABLE):
                line = writer.write(names)
                text = normalise(line.text)
                mentions = finder_for(tuple(line.names)).find(text, line.speaker)
                yield line, tokenise(text, mentions)


def build_vocabulary(lines: Iterable[Tokenised], known: Iterable[str]) -> dict[str, int]:
    uses: Counter[str] = Counter()
    for _, tokens in lines:
        for own in features(tokens):
            uses.update(own)
    # A pair is counted at both of its tokens, so it needs only half as many lines.
    common = sorted(feature for feature, count in uses.items() if count >= _FEWEST_USES)
    return {feature: row for row, feature in enumerate(dict.fromkeys([UNKNOWN, *known, *common]))}


def build_batches(
    lines: Iterable[Tokenised], vocabulary: Mapping[str, int], rng: Random
) -> list[TrainingBatch]:
    by_length = defaultdict(list)
    for line, tokens in lines:
        by_length[len(tokens)].append((line, tokens))
    batches = []
    for alike in by_length.values():
        rng.shuffle(alike)
        starts = range(0, len(alike) - _BATCH // 4, _BATCH)
        batches += [batch_of(alike[start : start + _BATCH], vocabulary) for start in starts]
    return batches


def train_member(
    batches: list[TrainingBatch], size: int, epochs: int, seed: int, start: Network | None
) -> Member:
    torch.manual_seed(seed)
    member = Member(size)
    if start:
        member.start_from(start, seed)
    rate = _FINE_TUNING_RATE if start else _RATE
    optimiser = optimiser_for(dict(member.named_parameters()), rate, 0.05)
    fit(f"member {seed + 1}", optimiser, member.loss, batches, epochs, Random(seed))
    return member.eval()


def write_network(members: list[Member], vocabulary: Mapping[str, int], path: Path) -> None:
    each = [member.arrays() for member in members]
    arrays = {name: np.stack([own[name] for own in each]).astype(np.float16) for name in each[0]}
    steps = np.round(arrays["embedding"] / _EMBEDDING_STEP)
    arrays["embedding"] = steps.clip(-127, 127).astype(np.int8)
    arrays["embedding_step"] = np.array(_EMBEDDING_STEP)
    arrays["vocabulary"] = np.frombuffer("\n".join(vocabulary).encode(), np.uint8)
    np.savez_compressed(path, allow_pickle=False, **arrays)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    add_out_argument(parser, "hearing", shipped="src/avalon/text/hearing/weights.npz")
    parser.add_argument("--lines", type=int, default=160_000, help="how many to write")
    parser.add_argument("--epochs", type=int, default=4)
    parser.add_argument("--members", type=int, default=2, help="the size of the ensemble")
    parser.add_argument("--fine-tune", action="store_true", help="start from the shipped weights")
    options = parser.parse_args()
    start = shipped_network() if options.fine_tune else None
    options.out.parent.mkdir(parents=True, exist_ok=True)
    # The batches are too small to gain from more.
    torch.set_num_threads(1)
    # Rare features' moments decay to denormal numbers, which are very slow to work with.
    torch.set_flush_denormal(True)
    # The lines hold no cycles, and searching them for some would take much of the time.
    gc.disable()

    grammars, rng = read_grammars(), Random(0)
    clean = list(tokenised_lines(grammars, options.lines // 4, (), rng))
    vocabulary = build_vocabulary(clean, start.vocabulary if start else ())
    noisy = tokenised_lines(grammars, options.lines - len(clean), vocabulary, rng)
    batches = build_batches(chain(clean, noisy), vocabulary, rng)
    print(f"{len(vocabulary)} features, {len(batches)} batches", flush=True)
    seeds = range(options.members)
    members = [
        train_member(batches, len(vocabulary), options.epochs, seed, start) for seed in seeds
    ]
    write_network(members, vocabulary, options.out)


if __name__ == "__main__":
    main()
