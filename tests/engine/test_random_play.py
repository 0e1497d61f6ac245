"""What must hold in every game, checked over seeded random play at every size, deck and option."""

from random import Random

import msgspec
import pytest

from avalon import Assassinate, Examine, IllegalMoveError, Propose, Quest, View, Vote
from avalon.codec import convert, encode
from avalon.engine.deal import draw
from avalon.engine.play import apply, start
from tests.tables import folded, play_randomly, random_game, random_move, random_setup

# Five rounds of five proposals and votes, five teams, three Ladies and the dagger.
LONGEST_GAME = 5 * 5 * 11 + 22 + 3 + 1


def test_every_game_ends_as_its_board_says():
    chance = Random(1)
    endings = set()
    for _ in range(200):
        game = random_game(chance)
        assert sum(1 for _ in play_randomly(game, chance)) <= LONGEST_GAME
        view = game.view()
        ending = (view.winner, view.reason)
        endings.add(ending)
        assert (view.quests.count("fail") == 3) == (ending == ("evil", "quests"))
        assert (view.rejections == 5) == (ending == ("evil", "rejections"))
        assert (view.quests.count("success") == 3) == (
            ending in {("good", "quests"), ("evil", "assassination")}
        )
    assert len(endings) == 4


def any_move(chance):
    seats = [chance.randint(-1, 10) for _ in range(chance.randint(2, 4))]
    return chance.choice(
        [
            Propose(seats, chance.choice([None, 1, 2, 3, 4, 5])),
            Vote(chance.random() < 0.5),
            Quest(chance.random() < 0.5),
            Examine(seats[0]),
            Assassinate(seats[0]),
        ]
    )


@pytest.mark.parametrize("seed", range(10))
def test_a_move_is_accepted_exactly_when_the_prompt_lists_it(seed):
    chance = Random(seed)
    for game in play_randomly(random_game(chance), chance):
        for _ in range(20):
            seat = chance.randrange(len(game.roles))
            move = any_move(chance)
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
    chance = Random(seed)
    setup = random_setup(chance)
    state, events = start(setup, draw(setup, chance))
    while waiting := [hand.seat for hand in state.hands if hand.prompt]:
        seat = chance.choice(waiting)
        before = repr(state)
        after, more = apply(state, seat, random_move(state.view(seat), chance))
        assert repr(state) == before
        state = after
        events += more
        viewer = chance.choice([None, *range(setup.players)])
        assert folded(setup, viewer, events) == state.view(viewer)


@pytest.mark.parametrize("seed", range(5))
def test_a_view_survives_json(seed):
    chance = Random(seed)
    for game in play_randomly(random_game(chance), chance):
        view = game.view(chance.randrange(5))
        assert convert(msgspec.json.decode(encode(view)), View) == view
