"""Who sees whom, for the roles that differ from a servant or minion only at night."""

from tests.tables import table


def evil_seen(game):
    return [game.view(seat).sees.evil for seat in range(len(game.roles))]


def test_the_wraith_sees_nobody_and_nobody_sees_him():
    game = table("merlin servant servant servant assassin minion wraith")
    assert evil_seen(game) == [(4, 5), (), (), (), (5,), (4,), ()]
