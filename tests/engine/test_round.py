import pytest

from avalon import (
    Game,
    IllegalMoveError,
    InvalidMoveError,
    Outcome,
    Propose,
    Quest,
    Said,
    Vote,
)
from avalon.engine import QuestEnded, VotesShown
from tests.tables import SEVEN, play_quest, propose, refusal, reject, send, table, vote

SIX = "merlin servant servant servant assassin minion"


@pytest.mark.parametrize("team", [(0, 1), (4, 2)])
def test_a_team_may_be_with_or_without_the_leader(team):
    game = table()
    game.play(0, Propose(team))
    assert (game.view().phase, game.view().team) == ("vote", tuple(sorted(team)))


@pytest.mark.parametrize(
    ("seat", "move", "code"),
    [
        (1, Propose([0, 1]), "not_your_turn"),
        (0, Propose([0]), "team_size"),
        (0, Propose([0, 1, 2]), "team_size"),
        (0, Propose([1, 1]), "repeated_seat"),
        (0, Propose([0, 5]), "no_such_seat"),
        (0, Propose([0, -1]), "no_such_seat"),
        (0, Propose([0, 1], quest=3), "quest_closed"),
        (0, Propose([0, 1], quest=0), "quest_closed"),
        (0, Vote(True), "wrong_phase"),
        (-1, Propose([0, 1]), "no_such_seat"),
    ],
)
def test_an_illegal_proposal_is_refused(seat, move, code):
    assert refusal(table(), seat, move) == code


@pytest.mark.parametrize(
    "make",
    [
        lambda: Vote("banana"),
        lambda: Vote(1),
        lambda: Quest(None),
        lambda: Propose([True, 2]),
        lambda: Propose([0.0, 1.0]),
        lambda: Propose(3),
        lambda: table().play(0, "propose"),
    ],
)
def test_a_malformed_move_is_invalid_rather_than_illegal(make):
    with pytest.raises(InvalidMoveError):
        make()


def test_votes_are_secret_until_all_are_in_and_then_shown_by_name():
    games = [table(), table()]
    for game, approve in zip(games, (True, False), strict=True):
        propose(game)
        game.play(2, Vote(approve))
    assert games[0].view(1) == games[1].view(1)
    assert games[0].view().waiting == (0, 1, 3, 4)

    vote(games[0], {0, 4})
    assert games[0].view().history[-1] == VotesShown((0, 2, 4), approved=True)


def test_a_second_vote_is_illegal():
    game = table()
    propose(game)
    game.play(2, Vote(True))
    assert refusal(game, 2, Vote(False)) == "already_moved"


@pytest.mark.parametrize(("approvals", "phase"), [(2, "propose"), (3, "propose"), (4, "quest")])
def test_more_than_half_must_approve(approvals, phase):
    game = table(SIX)
    propose(game)
    vote(game, range(approvals))
    assert game.view().phase == phase


@pytest.mark.parametrize("approvals", [(), range(5)])
def test_leadership_passes_left_after_every_vote(approvals):
    game = table(leader=4)
    propose(game)
    vote(game, approvals)
    assert game.view().leader == 0


def test_the_fifth_proposal_is_voted_on_and_its_rejection_wins_for_evil():
    game = table()
    for _ in range(4):
        reject(game)
    propose(game)
    assert game.view().phase == "vote"
    vote(game, ())
    assert game.outcome == Outcome("evil", "rejections")


def test_an_approval_resets_the_rejections():
    game = table()
    for _ in range(4):
        reject(game)
    play_quest(game)
    reject(game)
    assert (game.outcome, game.view().rejections) == (None, 1)


def test_good_must_succeed_and_evil_may_choose():
    game = table()
    send(game, [0, 3])
    assert refusal(game, 0, Quest(False)) == "good_must_succeed"
    assert game.view(3).prompt.moves() == [Quest(True), Quest(False)]


def test_only_the_team_plays_cards_and_only_once():
    game = table()
    send(game, [0, 3])
    game.play(3, Quest(True))
    assert refusal(game, 4, Quest(False)) == "not_your_turn"
    assert refusal(game, 3, Quest(False)) == "already_moved"


def test_nobody_is_told_who_has_played_a_card():
    game = table()
    send(game, [0, 3])
    before = game.view(0)
    game.play(3, Quest(False))
    assert game.view(0) == before


def test_only_the_number_of_fails_is_shown():
    games = [table(), table()]
    for game, failer in zip(games, (3, 4), strict=True):
        send(game, [3, 4])
        for seat in (3, 4):
            game.play(seat, Quest(seat != failer))
    assert games[0].view(1) == games[1].view(1)
    assert games[0].view().history[-1] == QuestEnded(1, (3, 4), fails=1, result="fail")


@pytest.mark.parametrize(
    ("roles", "fails", "result"),
    [(SIX, 1, "fail"), (SEVEN, 1, "success"), (SEVEN, 2, "fail")],
)
def test_quest_four_needs_two_fails_from_seven_players(roles, fails, result):
    game = table(roles)
    for earlier in (0, 1, 0):
        play_quest(game, earlier)
    play_quest(game, fails)
    assert game.view().quests[:4] == ("success", "fail", "success", result)


@pytest.mark.parametrize("players", range(5, 11))
def test_every_other_quest_needs_one_fail(players):
    assert Game(players).view().fails_needed == (1, 1, 1, 2 if players >= 7 else 1, 1)


def test_talk_is_heard_by_all_and_changes_no_turn():
    game = table()
    prompt = game.view(0).prompt
    game.say(Said(2, "suspect", (3,)))
    assert game.view().history == (Said(2, "suspect", (3,)),)
    assert game.view(0).prompt == prompt


@pytest.mark.parametrize(
    "said",
    [
        Said(0, "trust"),
        Said(0, "trust", (7,)),
        Said(0, "team", (1, 1)),
        Said(0, "claim"),
        Said(0, "claim", role="percival"),
        Said(0, "saw_evil", (1,)),
        Said(0, "shout"),
    ],
)
def test_a_phrase_that_makes_no_sense_is_refused(said):
    with pytest.raises(IllegalMoveError) as error:
        table().say(said)
    assert error.value.code == "wrong_phrase"
