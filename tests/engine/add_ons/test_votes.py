"""The house rules for voting."""

from avalon.engine.rules.secret_votes import VotesCounted
from tests.tables import awaited, learned, propose, reject, table, vote


def test_the_fifth_team_goes_without_a_vote_and_the_crown_still_passes():
    game = table(no_fifth_vote=True)
    for _ in range(4):
        reject(game)
    propose(game, [1, 2])
    view = game.view()
    assert (awaited(game), view.leader, view.rejections) == (("quest", 1, 2), 0, 0)


def test_secret_votes_show_a_count_and_each_seat_remembers_its_own():
    one, other = table(secret_votes=True), table(secret_votes=True)
    for game, approvals in ((one, [0, 1]), (other, [0, 4])):
        propose(game)
        vote(game, approvals)
    assert (one.view().history[-1], one.view().rejections) == (VotesCounted(2, False), 1)
    assert one.view(0) == other.view(0)
    assert [cast.seat for cast in learned(one, "vote_cast") if cast.approve] == [0, 1]
