from random import Random

import pytest

from avalon import Examine, Heard, IllegalMoveError, Said, TalkReason, Typed
from avalon.engine.talk import (
    MAX_HEARD,
    MAX_TEXT,
    MAX_TYPED_LINES,
    team_in_question,
    true_reasons,
)
from tests.tables import cards, play_quest, propose, reject, table, vote
from tests.talk_games import talkative_game


def refused(game, line):
    """The message that a line is refused with, having checked that it changed nothing."""
    before = game.view(), game.played
    with pytest.raises(IllegalMoveError) as error:
        game.say(line)
    assert error.value.code == "wrong_phrase"
    assert (game.view(), game.played) == before
    return error.value.message


def may_give(game, speaker, kind, **fields):
    try:
        game.copy().say(Said(speaker, "explain", reason=TalkReason(kind, **fields)))
    except IllegalMoveError:
        return False
    return True


@pytest.fixture
def game():
    """Two quests in: the first failed, the second succeeded, and the Lady has been used."""
    game = table(lady=True)
    propose(game, [0, 3])
    game.say(Said(1, "for_team"))
    game.say(Said(2, "suspect", (3,)))
    game.say(Said(4, "against_team"))
    vote(game, (0, 2, 3))
    cards(game, fails=(3,))
    game.say(Said(0, "trust", (1,)))
    game.say(Typed(1, "I'm Merlin", (Heard("claim", role="merlin"),)))
    play_quest(game)
    game.play(4, Examine(2))
    game.say(Said(4, "saw_evil", (2,)))
    return game


@pytest.mark.parametrize(
    "said",
    [
        Said(0, "for_team", (1,)),
        Said(0, "swap", (1,)),
        Said(0, "swap", (1, 1)),
        Said(0, "one_of", (1,)),
        Said(0, "agree"),
        Said(0, "agree", (0,)),
        Said(0, "why", (0,)),
        Said(0, "whom", (1, 2)),
        Said(0, "i_am_good", role="servant"),
    ],
)
def test_a_phrase_names_the_seats_that_it_takes(said):
    refused(table(), said)


@pytest.mark.parametrize(
    ("kind", "fields", "true_of"),
    [
        ("on_failed_quest", {"quest": 1}, {0, 3}),
        ("on_failed_quest", {"quest": 2}, set()),
        ("on_successful_quest", {"quest": 2}, {0, 1, 2}),
        ("on_successful_quest", {"quest": 3}, set()),
        ("proposed", {"proposal": 2}, {1}),
        ("approved", {"proposal": 1}, {0, 2, 3}),
        ("rejected", {"proposal": 1}, {1, 4}),
        ("rejected", {"proposal": 3}, set()),
        ("voted_against_word", {"proposal": 1}, {1, 2}),
        ("voted_against_word", {"proposal": 2}, set()),
        ("vouched", {"other": 1}, {0}),
        ("accused", {"other": 3}, {2}),
        ("accused", {"other": 2}, {4}),
        ("reported_evil", {"other": 4}, {2}),
        ("reported_good", {"other": 4}, set()),
        ("claimed", {"role": "merlin"}, {1}),
        ("claimed", {"role": "servant"}, set()),
        ("unknown", {}, {1, 2, 3, 4}),
    ],
)
def test_a_reason_is_accepted_of_the_seats_that_it_is_true_of(game, kind, fields, true_of):
    assert {seat for seat in range(5) if may_give(game, 0, kind, seat=seat, **fields)} == true_of


def test_a_reason_about_a_team_goes_by_the_one_in_question_or_the_one_that_it_cites(game):
    propose(game, [1, 4])
    assert [seat for seat in range(5) if may_give(game, seat, "on_team")] == [1, 4]
    assert [seat for seat in range(5) if may_give(game, seat, "not_on_team")] == [0, 2, 3]
    assert [seat for seat in range(5) if may_give(game, seat, "on_team", proposal=1)] == [0, 3]


def test_the_stakes_can_be_cited_only_once_they_are_real():
    game = table()
    for _ in range(4):
        assert not may_give(game, 0, "fifth_team")
        reject(game)
    assert may_give(game, 0, "fifth_team")
    for _ in range(2):
        assert not may_give(game, 0, "last_chance")
        play_quest(game, fails=1)
    assert may_give(game, 0, "last_chance")
    assert [
        number for number in range(1, 7) if may_give(game, 0, "fifth_team", proposal=number)
    ] == [5]


def test_a_reason_tells_nothing_of_a_vote_that_is_not_public():
    game = table(secret_votes=True)
    propose(game)
    vote(game, (0, 1, 2))
    for kind in ("approved", "rejected"):
        assert not any(may_give(game, 0, kind, seat=seat, proposal=1) for seat in range(5))


@pytest.mark.parametrize(
    ("reason", "cause"),
    [
        ("hunch", "A reason is a `TalkReason`"),
        (TalkReason("vibes"), "There is no reason 'vibes'"),
        (TalkReason("approved", 1), "takes `seat` and `proposal`"),
        (TalkReason("hunch", 1), "takes no other field"),
        (TalkReason("unknown", 7), "The seats are 0 to 4"),
        (TalkReason("on_team", proposal=9), "There is no proposal 9"),
        (TalkReason("on_failed_quest", 1, quest=1), "seat 1 was not on a failed quest 1"),
    ],
)
def test_a_wrong_reason_is_refused_with_the_cause(game, reason, cause):
    assert cause in refused(game, Said(0, "unsure", reason=reason))


@pytest.mark.parametrize("seed", range(3))
def test_every_seat_is_offered_the_same_reasons_for_a_speaker(seed):
    game = talkative_game(Random(seed))
    for about in (None, *range(5)):
        offered = {true_reasons(game.view(seat), 0, about) for seat in (None, *range(5))}
        assert len(offered) == 1


def test_this_team_is_the_one_on_the_table_or_else_the_last_that_was_named():
    game = table()
    assert team_in_question(game.view()) == ()
    game.say(Said(0, "team", (2, 4)))
    assert team_in_question(game.view()) == (2, 4)
    propose(game, [0, 1])
    game.say(Said(3, "team", (3, 4)))
    assert team_in_question(game.view()) == (0, 1)
    vote(game, ())
    assert team_in_question(game.view()) == (3, 4)


@pytest.mark.parametrize(
    "line",
    [
        Typed(0, "x" * (MAX_TEXT + 1)),
        Typed(0, "\ud800"),
        Typed(0, None),
        Typed(0, "hi", ("trust",)),
        Typed(0, "hi", (Heard("unsure"),) * (MAX_HEARD + 1)),
        Typed(0, "I saw that Dev is evil", (Heard("saw_evil", (3,)),)),
    ],
)
def test_a_typed_line_is_checked_as_a_phrase_is(line):
    refused(table(), line)


def test_each_seat_may_type_only_so_many_lines():
    game = table()
    for _ in range(MAX_TYPED_LINES):
        game.say(Typed(0, "hi"))
    assert str(MAX_TYPED_LINES) in refused(game, Typed(0, "hi"))
    game.say(Typed(1, "hi"))


def test_a_correction_takes_away_the_reasons_that_it_makes_untrue():
    game = table()
    game.say(Typed(0, "3?", (Heard("suspect", (2,)),)))
    game.say(Said(2, "why", (0,), reason=TalkReason("accused", 0, other=2)))
    game.say(Said(1, "unsure", reason=TalkReason("hunch")))
    game.amend(0, heard=[Heard("trust", (2,))])
    expected = (
        Typed(0, "3?", (Heard("trust", (2,)),)),
        Said(2, "why", (0,)),
        Said(1, "unsure", reason=TalkReason("hunch")),
    )
    assert game.view().history == tuple(line for _, line in game.played) == expected


@pytest.mark.parametrize("at", [-1, 0, 99])
def test_only_a_typed_line_can_be_corrected(game, at):
    with pytest.raises(IllegalMoveError, match="no typed line"):
        game.amend(at, text="")


def test_a_correction_cannot_report_a_check_that_came_later():
    game = table(lady=True)
    game.say(Typed(4, "hm"))
    play_quest(game)
    play_quest(game)
    game.play(4, Examine(2))
    with pytest.raises(IllegalMoveError, match="has not been shown"):
        game.amend(0, heard=[Heard("saw_evil", (2,))])
