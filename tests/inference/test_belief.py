from random import Random

import pytest

from avalon import Assassinate, Game, Said
from avalon.inference.belief import beliefs, believe
from avalon.inference.exact.evil_sets import evil_sets
from avalon.lab.evaluation import accuracy
from avalon.records import read_games
from tests.games import real_games
from tests.tables import (
    SEVEN,
    TEN,
    play_quest,
    play_randomly,
    random_add_on_game,
    random_game,
    table,
)
from tests.twins import twins


@pytest.mark.parametrize("seed", range(25))
def test_the_true_deal_never_gets_zero_and_chances_add_up(seed):
    rng = Random(seed)
    game = random_game(rng)
    list(play_randomly(game, rng))
    evil = [role.side == "evil" for role in game.roles]
    for viewer in (None, rng.randrange(len(evil))):
        timeline = beliefs(game.view(viewer))
        for belief in timeline:
            assert all(
                0 < (p if is_evil else 1 - p) <= 1
                for p, is_evil in zip(belief.evil, evil, strict=True)
            )
            assert all(
                p > 0 for p, role in zip(belief.merlin, game.roles, strict=True) if role == "merlin"
            )
            assert sum(belief.evil) == pytest.approx(sum(evil), abs=1e-3)
            assert sum(belief.merlin) == pytest.approx(game.roles.count("merlin"), abs=1e-3)
        surely_evil = {seat for seat, side in enumerate(timeline[-1].certain) if side == "evil"}
        assert surely_evil == frozenset.intersection(*evil_sets(game.view(viewer)))


@pytest.mark.parametrize("seed", range(60))
def test_no_add_on_rules_out_the_truth_at_any_moment(seed):
    rng = Random(seed)
    game = random_add_on_game(rng)
    seats = range(len(game.roles))
    sides = {}
    for _ in play_randomly(game, rng):
        # A deluded role is told the wrong side.
        sides[len(game.view().history)] = [
            role.side if role.traits.believes else game.view(seat).side
            for seat, role in enumerate(game.roles)
        ]
    for viewer in (None, *rng.sample(seats, 3)):
        view = game.view(viewer)
        for belief, truth in zip(beliefs(view, list(sides)), sides.values(), strict=True):
            assert all(
                side in (None, true) for side, true in zip(belief.certain, truth, strict=True)
            )
            assert all(0 <= p <= 1 for p in belief.evil + belief.merlin)
            assert "merlin" not in game.roles or belief.merlin[game.roles.index("merlin")] > 0


@pytest.mark.parametrize("seed", range(5))
def test_a_moment_owes_nothing_to_what_came_later(seed):
    rng = Random(seed)
    game = table(SEVEN, lady=True, targeting=True)
    live = {len(game.view().history): believe(game.view(1)) for _ in play_randomly(game, rng)}
    afterwards = beliefs(game.view(1))
    for moment, belief in live.items():
        assert belief.evil + belief.merlin == pytest.approx(
            afterwards[moment].evil + afterwards[moment].merlin, abs=1e-3
        )


def replayed(script):
    game = Game.from_deal(script.deal, script.options)
    for seat, move in script.moves:
        game.play(seat, move)
    return game


@pytest.mark.parametrize("seed", range(9))
def test_twin_games_give_the_same_belief(seed):
    one, other, viewer = twins(seed)
    assert believe(replayed(one).view(viewer)) == believe(replayed(other).view(viewer))


def test_the_ending_is_not_peeked_at():
    game = table()
    for _ in range(3):
        play_quest(game)
    before = believe(game.view())
    game.play(3, Assassinate(0))
    assert believe(game.view()) == before


def test_talk_has_its_moment_and_moves_the_belief_but_rules_nothing_out():
    game = table()
    play_quest(game, fails=1)
    game.say(Said(3, "suspect", (0,)))
    *_, before, after = timeline = beliefs(game.view())
    assert len(timeline) == 5
    assert after.evil != before.evil
    assert (after.deals, after.certain) == (before.deals, before.certain)
    assert timeline[0] != after


def test_the_largest_deck_is_counted_in_full():
    assert believe(table(TEN).view()).deals == 151_200


def test_games_that_were_not_trained_on_are_read_as_well_as_the_docs_say():
    figures = accuracy(record.game for record in read_games(real_games("validation.jsonl.gz")))
    assert figures["merlin_found"] >= 0.48
    assert figures["evil_exact"] >= 0.42
    assert figures["evil_log_loss"] <= 0.45
