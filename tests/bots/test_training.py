"""Training plays on arrays. It must show a network what a real game would, and real partners."""

from argparse import ArgumentParser
from random import Random

import numpy as np
import pytest

from avalon import Game
from avalon.bots.learned.bot import EXPERT, weights_of
from avalon.bots.learned.seat_features import SeatFeatures
from avalon.inference.learned.belief_network import BeliefState
from avalon.inference.learned.policy_features import KINDS, PolicyFeatures
from tests.bots.asking import choices
from tests.games import ROOT
from tests.tables import play_randomly, random_setup
from training import add_out_argument
from training.bots.opponents import Naive, RandomizedOpponents, Traits
from training.games import NightKnowledge, to_arrays


def both_ways(seed):
    """At each vote of a random game: the game, one seat, and what training makes of that seat."""
    rng = Random(seed)
    setup = random_setup(rng)
    game = Game(setup.players, roles=setup.deck, seed=seed)
    copies = [game.copy()] + [each.copy() for each in play_randomly(game, rng)]
    votes = [each for each in copies if len(each.waiting) == setup.players]
    [games] = to_arrays([game])
    night, state = (
        NightKnowledge(games.roles, games.dagger),
        BeliefState(games.history(), weights_of("reader")),
    )
    for row, at_the_vote in enumerate(votes):
        state.history.open(games.turn(row))
        state.propose(games.teams[:, row])
        # Training leaves out what evil learns from its own cards.
        seat = rng.choice([seat for seat, role in enumerate(game.roles) if role.side == "good"])
        chosen = np.arange(setup.players) == np.array([[seat]])
        yield at_the_vote, seat, state, night.seats(state.history, np.arange(1), chosen)
        state.vote(games.approvals[:, row])
        state.play(games.went[:, row], games.fails[:, row].sum(axis=1))


@pytest.mark.parametrize("seed", range(8))
def test_a_network_is_shown_the_same_in_training_as_at_a_table(seed):
    for game, seat, state, seats in both_ways(seed):
        at_a_table = SeatFeatures(game.view(seat), EXPERT.network).for_team().for_vote()
        assert PolicyFeatures(state, seats).for_vote() == pytest.approx(at_a_table, abs=1e-3)


@pytest.mark.parametrize("seed", range(4))
def test_the_naive_partner_votes_as_the_naive_bot(seed):
    for game, seat, state, seats in both_ways(seed):
        view = game.view(seat)
        clean = [each.team for each in view.history if getattr(each, "fails", None) == 0]
        proven = np.isin(np.arange(view.players), max(clean, key=len, default=()))
        partner = Naive(state.history, seats, np.random.default_rng(0), proven[None])
        [vote] = choices("naive", game, seat, 1)
        assert partner.approves().tolist() == [vote.approve]


def test_a_stranger_shows_what_merlin_knows_only_if_it_is_candid():
    def approval(state, seats, merlin_openness):
        traits = Traits(*[0.5] * len(Traits._fields))._replace(merlin_openness=merlin_openness)
        return RandomizedOpponents(state, seats, np.array([traits])).odds("vote", 0)[0, 1]

    differences = {0: [], 1: []}
    for seed in range(8):
        for _, _, state, seats in both_ways(seed):
            if seats.kind != KINDS.index("merlin"):
                continue
            as_servant = seats._replace(prior=1 - state.history.evil_sets.T[seats.seat])
            for merlin_openness, found in differences.items():
                as_merlin = approval(state, seats, merlin_openness)
                found.append(abs(as_merlin - approval(state, as_servant, merlin_openness)))
    assert max(differences[0]) == 0
    assert max(differences[1]) > 1


def test_training_writes_over_the_shipped_weights_only_when_told_to():
    shipped = "src/avalon/inference/weights.npz"
    parser = ArgumentParser()
    add_out_argument(parser, "inference", shipped)
    assert not (ROOT / parser.parse_args([]).out).is_relative_to(ROOT / "src")
    assert (ROOT / parser.parse_args(["--out", shipped]).out).is_file()
