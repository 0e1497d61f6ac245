"""Train the network that hears typed lines. It needs no data but the templates beside it."""

import argparse
from collections import Counter, defaultdict
from collections.abc import Container, Iterator, Mapping
from pathlib import Path
from random import Random

import numpy as np
import torch

from avalon.text.hearing.mentions import MentionFinder
from avalon.text.hearing.spelling import normalise
from avalon.text.hearing.tokens import UNKNOWN, Token, features, tokenise
from training import add_out_argument
from training.hearing.grammar import Grammar
from training.hearing.lines import Line, LineWriter, read_grammars
from training.hearing.model import Member, TrainingBatch, batch_of
from training.optimization import fit, optimiser_for

_BATCH = 96
_LINES_FOR_VOCABULARY = 100_000
_FEWEST_USES = 4
# The embeddings are rounded to multiples of this, which lets the file compress to a fifth.
_EMBEDDING_STEP = 1 / 16


def tokenised_lines(
    grammars: Mapping[str, Grammar], count: int, vocabulary: Container[str], rng: Random
) -> Iterator[tuple[Line, list[Token]]]:
    """Until there is a vocabulary, lines have no noise: a typo must not become an ordinary word."""
    for grammar in grammars.values():
        writer = LineWriter(grammar, rng, noisy=bool(vocabulary))
        for _ in range(count // len(grammars)):
            line = writer.write()
            text = normalise(line.text)
            finder = MentionFinder([[name] for name in line.names], vocabulary)
            yield line, tokenise(text, finder.find(text, line.speaker))


def build_vocabulary(grammars: Mapping[str, Grammar], rng: Random) -> dict[str, int]:
    uses: Counter[str] = Counter()
    for _, tokens in tokenised_lines(grammars, _LINES_FOR_VOCABULARY, (), rng):
        for own in features(tokens):
            uses.update(own)
    # A pair is counted at both of its tokens, so it needs only half as many lines.
    common = sorted(feature for feature, count in uses.items() if count >= _FEWEST_USES)
    return {feature: row for row, feature in enumerate(dict.fromkeys([UNKNOWN, *common]))}


def build_batches(
    lines: Iterator[tuple[Line, list[Token]]], vocabulary: Mapping[str, int], rng: Random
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


def train_member(batches: list[TrainingBatch], size: int, epochs: int, seed: int) -> Member:
    torch.manual_seed(seed)
    member = Member(size)
    optimiser = optimiser_for(dict(member.named_parameters()), 1e-2, 0.05)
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
    parser.add_argument("--lines", type=int, default=400_000, help="how many to write")
    parser.add_argument("--epochs", type=int, default=3)
    parser.add_argument("--members", type=int, default=3, help="the size of the ensemble")
    options = parser.parse_args()
    options.out.parent.mkdir(parents=True, exist_ok=True)
    # The batches are too small to gain from more.
    torch.set_num_threads(1)

    grammars, rng = read_grammars(), Random(0)
    vocabulary = build_vocabulary(grammars, rng)
    lines = tokenised_lines(grammars, options.lines, vocabulary, rng)
    batches = build_batches(lines, vocabulary, rng)
    print(f"{len(vocabulary)} features, {len(batches)} batches", flush=True)
    seeds = range(options.members)
    members = [train_member(batches, len(vocabulary), options.epochs, seed) for seed in seeds]
    write_network(members, vocabulary, options.out)


if __name__ == "__main__":
    main()
