import pytest

from avalon import Propose, Quest, Vote
from tests.bots.asking import choices
from tests.tables import SEVEN, play_quest, propose, reject, send, table


@pytest.mark.parametrize("name", ["logic", "naive"])
def test_every_fifth_proposal_is_approved(name):
    game = table()
    for _ in range(4):
        reject(game)
    propose(game, [1, 3])
    assert all(choices(name, game, seat).keys() == {Vote(True)} for seat in range(5))


class TestLogic:
    def test_merlin_proposes_only_good_players(self):
        teams = {move.team for move in choices("logic", table(), 0)}
        assert teams == {(0, 1), (0, 2), (1, 2)}

    @pytest.mark.parametrize(("leader", "clean"), [(1, True), (3, False)])
    def test_a_team_is_clean_only_if_its_leader_is_too(self, leader, clean):
        game = table(leader=leader)
        propose(game, [0, 1])
        assert choices("logic", game, 0).keys() == {Vote(clean)}
        assert choices("logic", game, 4).keys() == {Vote(not clean)}

    def test_evil_always_fails(self):
        game = table()
        send(game, [3, 4])
        assert choices("logic", game, 4).keys() == {Quest(False)}

    def test_the_assassin_spends_its_own_share_on_its_partner(self):
        game = table()
        for _ in range(3):
            play_quest(game)
        named = {move.target: count for move, count in choices("logic", game, 3, 2000).items()}
        assert named == pytest.approx({0: 400, 1: 400, 2: 400, 4: 800}, abs=70)

    def test_the_assassin_spares_those_who_are_shown_as_evil(self):
        game = table(show_evil=True)
        for _ in range(3):
            play_quest(game)
        assert {move.target for move in choices("logic", game, 3)} == {0, 1, 2}


class TestNaive:
    def test_a_servant_builds_on_the_team_that_succeeded(self):
        game = table(leader=0)
        play_quest(game)  # seats 0 and 1
        assert {move.team for move in choices("naive", game, 1)} == {
            (0, 1, 2),
            (0, 1, 3),
            (0, 1, 4),
        }

    def test_evil_proposes_itself_and_good_players(self):
        teams = choices("naive", table(leader=3), 3).keys()
        assert teams == {Propose([3, other], quest=1) for other in (0, 1, 2)}

    def test_with_both_aboard_only_the_assassin_fails(self):
        game = table()
        send(game, [3, 4])
        assert choices("naive", game, 3).keys() == {Quest(False)}
        assert choices("naive", game, 4).keys() == {Quest(True)}

    def test_lone_evil_does_not_waste_a_fail_on_a_two_fail_quest(self):
        game = table(SEVEN, targeting=True)
        send(game, [0, 1, 2, 4], quest=4)
        assert choices("naive", game, 4).keys() == {Quest(True)}

    def test_the_assassin_names_a_good_player(self):
        game = table()
        for _ in range(3):
            play_quest(game)
        assert {move.target for move in choices("naive", game, 3)} == {0, 1, 2}
