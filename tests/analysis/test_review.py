from avalon import Examine, Quest, Said
from avalon.analysis.review import review
from avalon.records import Record
from tests.games import NAMES
from tests.tables import play_quest, propose, reject, send, table, vote


def points(game):
    return {point.kind: point for point in review(Record(NAMES, game)).turning_points}


def test_approving_a_certain_traitor_is_a_moment_that_mattered():
    game = table()
    send(game, [1, 3])
    game.play(1, Quest(True))
    game.play(3, Quest(False))
    propose(game, [2, 3, 4])
    vote(game, {1, 3, 4})
    for seat in game.waiting:
        game.play(seat, Quest(seat != 3))
    found = points(game)
    assert (found["knew_better"].seat, found["knew_better"].other) == (1, 3)
    assert (found["swing_vote"].seat, found["swing_vote"].quest) == (1, 2)
    assert len(found) == 3


def test_a_good_player_who_rejects_the_fifth_is_named():
    game = table()
    for _ in range(4):
        reject(game)
    propose(game)
    vote(game, {0, 1})
    assert points(game)["rejected_fifth"].seat == 2


def test_merlin_is_exposed_by_being_the_one_who_is_always_right():
    game = table(leader=1)
    for team in ([1, 3], [2, 4], [3, 1], [4, 2]):
        propose(game, team)
        vote(game, team)
    propose(game, [0, 1])
    found = review(Record(NAMES, game))
    exposure = [row[0] for row in found.seats[3].merlin]
    assert exposure[0] == 33 < exposure[-1]


def test_a_game_with_no_moves_or_no_merlin_can_be_reviewed():
    found = review(Record(NAMES, table("servant servant servant minion minion")))
    assert (found.turning_points, found.merlins_worst_vote) == ((), None)
    assert found.onlooker.evil == ((40,) * 5,)


def test_the_winners_lie_that_swayed_the_table_is_named():
    game = table(lady=True)
    for team in ([3, 1], [3, 1, 2]):
        send(game, team)
        for seat in game.waiting:
            game.play(seat, Quest(seat != 3))
    game.play(4, Examine(1))
    game.say(Said(4, "saw_evil", (1,)))
    moment = len(game.view().history)
    play_quest(game, fails=1)

    lie = points(game)["false_accusation"]
    assert (lie.moment, lie.seat, lie.other, lie.quest) == (moment, 4, 1, 3)
    assert lie.after > lie.before
