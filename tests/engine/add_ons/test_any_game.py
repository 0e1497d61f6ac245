"""What must hold whatever is on, over seeded random play."""

import json
from random import Random

import msgspec
import pytest

from avalon import Game, IllegalMoveError, InvalidSetupError, View
from avalon.engine.play import apply, start
from avalon.records import Record, read_game
from avalon.records.codec import convert, encode
from tests.card_rules import check_the_cards
from tests.tables import (
    EVERY_OPTION,
    add_ons_of,
    covering_setups,
    folded,
    games_with_everything,
    pairs_of_add_ons,
    play_randomly,
    random_add_on_game,
    setup_with,
)

# Five proposals with ten votes and seven other choices, and a round's cards, checks and gifts.
LONGEST_GAME = 5 * (5 * 17 + 50) + 3


def restarted(game):
    names = [f"P{seat}" for seat in range(len(game.roles))]
    return read_game(json.loads(json.dumps(Record(names, game).to_json()))).game


def views(game):
    return [game.view(seat) for seat in (None, *range(len(game.roles)))]


def check_the_ending(game):
    view = game.view()
    ending = (view.winner, view.reason)
    assert "hidden" not in view.quests
    assert (view.quests.count("fail") == 3) == (ending in {("evil", "quests"), ("evil", "rogue")})
    assert (view.rejections == 5) == (ending == ("evil", "rejections"))
    succeeded = ending in {("good", "quests"), ("good", "rogue"), ("evil", "assassination")}
    assert (view.quests.count("success") == 3) == succeeded
    assert (view.phase, view.waiting, view.history[-1].type) == ("over", (), "game_ended")
    for seat, move in {move.type: (seat, move) for seat, move in game.played}.values():
        with pytest.raises(IllegalMoveError, match="over"):
            game.play(seat, move)


SETUPS = list(covering_setups(Random(1)))
# The pairs of add-ons that cannot be played together, and the code that says why.
REFUSED = {
    "merlin merlin_pure": "two_merlins",
    "assassin mordred_assassin": "two_assassins",
    "untrustworthy_servant mordred_assassin": "two_assassins",
}


def test_every_pair_of_add_ons_is_played_below_or_refused_with_the_reason():
    played = [add_ons_of(setup) for setup in SETUPS]
    refused = {}
    for pair in pairs_of_add_ons():
        if not any(each.issuperset(pair) for each in played):
            with pytest.raises(InvalidSetupError) as refusal:
                setup_with(10, pair)
            refused[" ".join(name for name, _ in pair)] = refusal.value.code
    assert refused == REFUSED


def play_and_restart(game, rng):
    stages = [game.copy()]
    for _ in play_randomly(game, rng):
        stages.append(game.copy())
        assert len(stages) <= LONGEST_GAME
    check_the_ending(game)
    check_the_cards(game)

    again = restarted(rng.choice(stages))
    for seat, move in game.played[len(again.played) :]:
        again.play(seat, move)
    assert views(again) == views(game)


def test_with_any_pair_of_add_ons_a_game_ends_for_good_and_survives_a_restart():
    rng = Random(1)
    for seed, setup in enumerate(SETUPS * 2):
        game = Game(setup.players, roles=setup.deck, options=setup.options, seed=seed)
        play_and_restart(game, rng)


def test_every_role_move_event_and_secret_comes_up_and_survives_a_restart():
    for game in games_with_everything():
        check_the_ending(game)
        assert views(restarted(game)) == views(game)


@pytest.mark.parametrize("seed", range(2))
def test_with_everything_on_a_record_stopped_in_any_phase_gives_the_same_game(seed):
    rng = Random(seed)
    phases = set()
    for game in play_randomly(random_add_on_game(rng, **EVERY_OPTION), rng):
        # Each restart replays the whole game, so only the first stop of each kind is tried.
        if (stop := (game.view().phase, len(game.waiting))) not in phases:
            phases.add(stop)
            assert views(restarted(game)) == views(game)


@pytest.mark.parametrize("seed", range(10))
def test_a_view_is_a_fold_of_its_events_and_survives_json(seed):
    rng = Random(seed)
    game = random_add_on_game(rng, **EVERY_OPTION)
    setup = game.view().setup
    state, events = start(setup, game.deal)
    for _ in play_randomly(game, rng):
        before = repr(state.pile), state.hands, state.board
        after, more = apply(state, *game.played[-1])
        assert (repr(state.pile), state.hands, state.board) == before
        state, events = after, events + more
        view = state.view(rng.choice(game.waiting or [None]))
        assert folded(setup, view.seat, events) == view
        assert convert(msgspec.json.decode(encode(view)), View) == view


@pytest.mark.parametrize("seed", range(10))
def test_a_pick_is_accepted_exactly_when_the_prompt_lists_it(seed):
    rng = Random(seed)
    for game in play_randomly(random_add_on_game(rng, **EVERY_OPTION), rng):
        prompt = game.view(game.waiting[0]).prompt if game.waiting else None
        if not hasattr(prompt, "move"):
            continue
        names = ["pass", "use", "good", "evil", "charge", "ambush", ""]
        for move in map(prompt.move, names if hasattr(prompt, "choices") else range(-1, 11)):
            try:
                game.copy().play(game.waiting[0], move)
            except IllegalMoveError:
                assert move not in prompt.moves()
            else:
                assert move in prompt.moves()
