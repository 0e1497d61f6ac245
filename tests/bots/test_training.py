"""Training plays on arrays. It must show a network what a real game would, and real partners."""

from argparse import ArgumentParser
from random import Random

import numpy as np
import pytest

from avalon import Game
from avalon.bots.learned.mind import Mind
from avalon.bots.learned.player import EXPERT, network
from avalon.inference.outlook import KINDS, Outlook
from avalon.inference.reader import Reading
from tests.bots.asking import choices
from tests.games import ROOT
from tests.tables import play_randomly, random_setup
from training import add_out_argument
from training.bots.scripted import Naive
from training.bots.strangers import Strangers, Traits
from training.night import Night
from training.transcripts import transcribe


def both_ways(seed):
    """At each vote of a random game: the game, one seat, and what training makes of that seat."""
    chance = Random(seed)
    setup = random_setup(chance)
    game = Game(setup.players, roles=setup.deck, seed=seed)
    copies = [game.copy()] + [each.copy() for each in play_randomly(game, chance)]
    votes = [each for each in copies if len(each.waiting) == setup.players]
    [games] = transcribe([game])
    night, reading = Night(games.roles, games.dagger), Reading(games.ledger(), network("reader"))
    for row, at_the_vote in enumerate(votes):
        reading.ledger.open(games.turn(row))
        reading.propose(games.teams[:, row])
        # Training leaves out what evil learns from its own cards.
        seat = chance.choice([seat for seat, role in enumerate(game.roles) if role.side == "good"])
        chosen = np.arange(setup.players) == np.array([[seat]])
        yield at_the_vote, seat, reading, night.seats(reading.ledger, np.arange(1), chosen)
        reading.vote(games.approvals[:, row])
        reading.play(games.went[:, row], games.fails[:, row].sum(axis=1))


@pytest.mark.parametrize("seed", range(8))
def test_a_network_is_shown_the_same_in_training_as_at_a_table(seed):
    for game, seat, reading, seats in both_ways(seed):
        at_a_table = Mind(game.view(seat), EXPERT.reader).on_the_team().of_team()
        assert Outlook(reading, seats).of_team() == pytest.approx(at_a_table, abs=1e-3)


@pytest.mark.parametrize("seed", range(4))
def test_the_naive_partner_votes_as_the_naive_bot(seed):
    for game, seat, reading, seats in both_ways(seed):
        view = game.view(seat)
        clean = [each.team for each in view.history if getattr(each, "fails", None) == 0]
        proven = np.isin(np.arange(view.players), max(clean, key=len, default=()))
        partner = Naive(reading.ledger, seats, np.random.default_rng(0), proven[None])
        [vote] = choices("naive", game, seat, 1)
        assert partner.approves().tolist() == [vote.approve]


def test_a_stranger_shows_what_merlin_knows_only_if_it_is_candid():
    def approval(reading, seats, candour):
        traits = Traits(*[0.5] * len(Traits._fields))._replace(candour=candour)
        return Strangers(reading, seats, np.array([traits])).odds("vote", 0)[0, 1]

    differences = {0: [], 1: []}
    for seed in range(8):
        for _, _, reading, seats in both_ways(seed):
            if seats.kind != KINDS.index("merlin"):
                continue
            as_servant = seats._replace(prior=1 - reading.ledger.evil_sets.T[seats.seat])
            for candour, found in differences.items():
                as_merlin = approval(reading, seats, candour)
                found.append(abs(as_merlin - approval(reading, as_servant, candour)))
    assert max(differences[0]) == 0
    assert max(differences[1]) > 1


def test_training_writes_over_the_shipped_weights_only_when_told_to():
    shipped = "src/avalon/inference/weights.npz"
    parser = ArgumentParser()
    add_out_argument(parser, "inference", shipped)
    assert not (ROOT / parser.parse_args([]).out).is_relative_to(ROOT / "src")
    assert (ROOT / parser.parse_args(["--out", shipped]).out).is_file()
