"""Finished games as training examples."""

from dataclasses import dataclass
from pathlib import Path

import numpy as np

from avalon import Game
from avalon.inference.arrays import Floats
from avalon.inference.cards import TABLE_SHAPE, card_scores, situations
from avalon.inference.deals import ROLES, Deals, deals_of
from avalon.inference.features import Features
from avalon.inference.rounds import Rounds, rounds_of
from avalon.records import Record, read_games

# The chance of more fails than there are evil aboard. The exact filter makes it zero.
_IMPOSSIBLE = 1e-6


@dataclass
class Example:
    game: Game
    deals: Deals
    rounds: Rounds
    # The index of the true deal.
    truth: int

    def features(self, card_table: Floats) -> tuple[Features, Floats]:
        cards = card_scores(card_table, self.rounds, self.deals.evil_sets)
        return Features(self.game.view().deck, self.deals, self.rounds, cards), cards


def read_finished(path: Path) -> list[Game]:
    games = (record.game for record in read_games(path) if isinstance(record, Record))
    return [game for game in games if game.outcome]


def examples_of(games: list[Game]) -> list[Example]:
    decks: dict[object, Deals] = {}
    examples = []
    for game in games:
        view = game.view()
        if view.deck not in decks:
            decks[view.deck] = deals_of(view.deck)
        deals = decks[view.deck]
        dealt = np.array([ROLES.index(role) for role in game.roles], np.int8)
        truth = int((deals.roles == dealt).all(axis=1).argmax())
        examples.append(Example(game, deals, rounds_of(view), truth))
    return examples


def count_cards(examples: list[Example]) -> Floats:
    counts = np.zeros(TABLE_SHAPE)
    for example in examples:
        rounds, deals = example.rounds, example.deals
        aboard = (rounds.team & deals.evil_sets[deals.evil_set[example.truth]]).sum(axis=1)
        cells = (*situations(rounds), aboard, rounds.fails)
        np.add.at(counts, tuple(index[rounds.went] for index in cells), 1)
    # Half a count for whatever the rules allow, so that nothing possible is ruled out.
    counts += 0.5 * np.tri(*TABLE_SHAPE[-2:])
    chances = counts / counts.sum(axis=-1, keepdims=True)
    table: Floats = np.log(np.maximum(chances, _IMPOSSIBLE)).astype(np.float32)
    return table
