"""What must hold in every game, checked over seeded random play at every size, deck and option."""

from random import Random

import msgspec
import pytest

from avalon import Assassinate, Examine, IllegalMoveError, Propose, Quest, View, Vote
from avalon.engine.deal import draw
from avalon.engine.play import apply, start
from avalon.records.codec import convert, encode
from tests.tables import folded, play_randomly, random_game, random_move, random_setup

# Five rounds of five proposals and votes, five teams, three Ladies and the dagger.
LONGEST_GAME = 5 * 5 * 11 + 22 + 3 + 1


def test_every_game_ends_as_its_board_says():
    rng = Random(1)
    endings = set()
    for _ in range(200):
        game = random_game(rng)
        assert sum(1 for _ in play_randomly(game, rng)) <= LONGEST_GAME
        view = game.view()
        ending = (view.winner, view.reason)
        endings.add(ending)
        assert (view.quests.count("fail") == 3) == (ending == ("evil", "quests"))
        assert (view.rejections == 5) == (ending == ("evil", "rejections"))
        assert (view.quests.count("success") == 3) == (
            ending in {("good", "quests"), ("evil", "assassination")}
        )
    assert len(endings) == 4


def any_move(rng):
    seats = [rng.randint(-1, 10) for _ in range(rng.randint(2, 4))]
    return rng.choice(
        [
            Propose(seats, rng.choice([None, 1, 2, 3, 4, 5])),
            Vote(rng.random() < 0.5),
            Quest(rng.random() < 0.5),
            Examine(seats[0]),
            Assassinate(seats[0]),
        ]
    )


@pytest.mark.parametrize("seed", range(10))
def test_a_move_is_accepted_exactly_when_the_prompt_lists_it(seed):
    rng = Random(seed)
    for game in play_randomly(random_game(rng), rng):
        for _ in range(20):
            seat = rng.randrange(len(game.roles))
            move = any_move(rng)
            view = game.view(seat)
            legal = view.prompt.moves() if view.prompt else []
            if isinstance(move, Propose) and move.quest is None and len(view.open_quests) == 1:
                legal = [Propose(each.team) for each in legal if isinstance(each, Propose)]
            try:
                game.copy().play(seat, move)
            except IllegalMoveError:
                assert move not in legal
            else:
                assert move in legal


@pytest.mark.parametrize("seed", range(10))
def test_a_view_is_a_fold_of_the_events_that_its_seat_may_see(seed):
    rng = Random(seed)
    setup = random_setup(rng)
    state, events = start(setup, draw(setup, rng))
    while waiting := [hand.seat for hand in state.hands if hand.prompt]:
        seat = rng.choice(waiting)
        before = repr(state)
        after, more = apply(state, seat, random_move(state.view(seat), rng))
        assert repr(state) == before
        state = after
        events += more
        viewer = rng.choice([None, *range(setup.players)])
        assert folded(setup, viewer, events) == state.view(viewer)


@pytest.mark.parametrize("seed", range(5))
def test_a_view_survives_json(seed):
    rng = Random(seed)
    for game in play_randomly(random_game(rng), rng):
        view = game.view(rng.randrange(5))
        assert convert(msgspec.json.decode(encode(view)), View) == view
