"""What every role's, option's and prompt's declaration must get right, and what follows from it."""

from itertools import combinations
from random import Random
from typing import get_args

import pytest

from avalon import AvalonError, Options, Role, Said
from avalon.engine import GameEnded, Phrase, Setup
from avalon.engine.advice import Remark
from avalon.engine.history import proposals_of
from avalon.engine.kinds import MOVES, PROMPTS
from avalon.engine.powers import traits_of
from avalon.engine.roles import PLAIN_ROLES
from avalon.engine.setup import OPTION_TRAITS
from avalon.engine.talk import legal_phrases
from avalon.text.narrator import CALLS
from tests.tables import (
    EVERY_OPTION,
    answer,
    play_quest,
    play_randomly,
    random_add_on_game,
    reject,
    send,
    table,
)


@pytest.mark.parametrize("traits", [*(role.traits for role in Role), *OPTION_TRAITS.values()])
def test_advice_names_real_remarks_roles_and_options(traits):
    for advice in traits.advice:
        assert advice.remark in get_args(Remark)
        assert {*advice.alongside, *advice.without} <= {*Role, *OPTION_TRAITS}


@pytest.mark.parametrize("role", Role)
def test_a_role_names_real_roles_calls_and_traits(role):
    assert {*role.traits.knows, *role.traits.dagger_targets} <= set(Role)
    assert role.traits.rewords.keys() <= {call.key for call in CALLS}
    for option, value in role.traits.with_option:
        assert traits_of(role, Options(**{option: value})) != role.traits


@pytest.mark.parametrize("role", Role)
def test_the_narrator_has_a_call_for_any_role_with_a_night_of_its_own(role):
    def night(traits):
        return traits.wakes_as, traits.seen_by, traits.knows, traits.known_to_evil

    is_plain = night(role.traits) == night(PLAIN_ROLES[role.side].traits)
    assert is_plain or role.traits.needs_referee or any(role in call.needs for call in CALLS)


def test_a_step_cannot_need_something_that_does_not_exist():
    with pytest.raises(ValueError, match="excalibre"):
        Setup.for_table(5).has("excalibre")


def test_every_prompt_has_its_move_and_those_with_a_secret_answer_are_private():
    assert PROMPTS.keys() == MOVES.keys()
    assert all(PROMPTS[tag].private for tag in ("vote", "quest", "examine", "show_side"))


def test_the_winners_are_those_who_end_on_the_winning_side():
    game = table("merlin servant untrustworthy_servant assassin minion")
    for _ in range(3):
        play_quest(game)
    answer(game, 2)
    answer(game, 0)
    assert game.view().latest(GameEnded).winners == (2, 3, 4)


def test_a_cancelled_team_counts_as_a_rejection_for_the_next_proposal():
    game = table(plot=True, cards="king_returns charge")
    answer(game, 1)
    reject(game)
    send(game)
    answer(game, "use")
    play_quest(game, fails=1)
    rejected, cancelled, sent = proposals_of(game.view())
    assert (rejected.approved, rejected.rejections) == (False, 0)
    assert (cancelled.approved, cancelled.cancelled_by, cancelled.ended) == (True, 1, None)
    assert (sent.rejections, sent.ended.fails) == (2, 1)


def is_accepted(game, said):
    try:
        game.copy().say(said)
    except AvalonError:
        return False
    return True


def is_listed(legal, said):
    return any(
        said.phrase == each.phrase
        and set(said.seats) <= set(each.seats)
        and each.fewest <= len(said.seats) <= each.most
        and said.role in (each.roles or [None])
        for each in legal
    )


@pytest.mark.parametrize("seed", range(4))
def test_a_phrase_is_accepted_exactly_when_the_view_lists_it(seed):
    rng = Random(seed)
    game = random_add_on_game(rng, **EVERY_OPTION)
    seats = range(len(game.roles))
    groups = [group for size in (0, 1, 2, 7) for group in combinations(seats, size)]
    for _ in play_randomly(game, rng):
        seat = rng.choice(seats)
        legal = legal_phrases(game.view(seat))
        for phrase in get_args(Phrase):
            for named in (rng.choice(groups), (rng.choice(seats),), ()):
                said = Said(seat, phrase, named, rng.choice([None, rng.choice(list(Role))]))
                assert is_accepted(game, said) == is_listed(legal, said)
