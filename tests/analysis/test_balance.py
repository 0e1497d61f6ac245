from avalon import Role
from avalon.analysis import balance
from avalon.analysis.balance import Balance, play_more
from avalon.engine import Setup


def test_the_figure_is_the_same_however_the_games_are_split_into_batches(monkeypatch):
    monkeypatch.setattr(balance, "ENOUGH_GAMES", 8)
    setup = Setup.for_table(5, [Role.MERLIN, Role.WITCH])
    whole, in_parts, batches = play_more(setup, Balance(), 60), Balance(), 0
    while not in_parts.is_final:
        in_parts, batches = play_more(setup, in_parts, 0), batches + 1
    assert batches > 1
    assert (whole.games, whole.good_wins, whole.is_final) == (8, in_parts.good_wins, True)
    assert 0 < whole.good_wins < 8


def test_a_slow_deck_stops_at_the_limit_of_time():
    nearly = Balance(games=3, good_wins=1, seconds=balance.MOST_SECONDS)
    assert play_more(Setup.for_table(5), nearly, 0).is_final
