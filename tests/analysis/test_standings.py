import csv
import io
from random import Random

from msgspec.structs import replace

from avalon import Assassinate, Role, Side
from avalon.analysis.history import EVENING_GAP, HistoryBuilder
from avalon.analysis.results import GameResult, Spreadsheet, result_of
from avalon.analysis.standings import Tally
from avalon.records import read_game
from tests.games import NAMES, sample_record
from tests.tables import answer, play_quest, table

MERLIN_FOUND = result_of(NAMES, read_game(sample_record()).game.view())


def test_wins_by_side_and_role_and_who_finds_and_hides():
    tally = Tally()
    tally.add(MERLIN_FOUND)
    tally.add(replace(MERLIN_FOUND, winner=Side.GOOD, reason="quests", target=1))
    tally.add(replace(MERLIN_FOUND, reason="quests", dagger=None, target=None))
    standings = tally.standings()
    players = {player.name: player for player in standings.players}
    scores = [players["Dev"].evil, players["Dev"].found_merlin, players["Ana"].stayed_hidden]
    assert [(score.wins, score.of) for score in scores] == [(2, 3), (1, 2), (1, 2)]
    assert (standings.good.wins, standings.roles["servant"].of) == (1, 6)
    assert players["Dev"].rating > 1000 > players["Ana"].rating


def standings_after(game):
    tally = Tally()
    tally.add(result_of(NAMES, game.view()))
    return {player.name: player for player in tally.standings().players}


def test_a_seat_wins_with_its_final_side():
    roles = "merlin untrustworthy_servant good_lancelot assassin evil_lancelot"
    game = table(roles, loyalty="switch")
    for _ in range(3):
        play_quest(game)
    answer(game, 1)
    game.play(1, Assassinate(0))
    players = standings_after(game)
    assert [name for name in NAMES if players[name].evil.wins] == NAMES[1:4]
    assert (players["Eli"].good.of, players["Eli"].games.wins) == (1, 0)
    assert (players[NAMES[1]].found_merlin.wins, players["Dev"].found_merlin.of) == (1, 0)


def test_a_strike_at_the_lovers_says_nothing_about_finding_merlin():
    game = table("merlin tristan isolde assassin minion")
    for _ in range(3):
        play_quest(game)
    game.play(3, Assassinate(1, 2))
    players = standings_after(game)
    assert (players["Dev"].games.wins, players["Dev"].found_merlin.of) == (1, 0)
    assert players["Ana"].stayed_hidden.of == 0


def test_games_with_bots_are_marked_and_move_no_rating():
    tally = Tally()
    for _ in range(5):
        tally.add(replace(MERLIN_FOUND, bots=(True, False, False, False, False)))
    standings = tally.standings()
    assert (standings.with_bots, {player.rating for player in standings.players}) == (5, {None})


def test_ratings_stay_bounded_over_a_season_and_find_the_best_player():
    chance, tally = Random(1), Tally()
    club = [f"P{number}" for number in range(12)]
    roles = (Role.SERVANT,) * 4 + (Role.MINION,) * 3
    for game in range(1, 3001):
        names = tuple(chance.sample(club, 7))
        edge = 0.25 * (("P0" in names[:4]) - ("P0" in names[4:]))
        winner = Side.GOOD if chance.random() < 0.43 + edge else Side.EVIL
        sides = tuple(role.side for role in roles)
        tally.add(GameResult(names, (False,) * 7, roles, sides, winner, "quests", None, None))
        if game % 500 == 0:
            ratings = {player.name: player.rating for player in tally.standings().players}
            assert 600 < min(ratings.values()) < max(ratings.values()) < 1500
            assert abs(sum(ratings.values()) / 12 - 1000) < 120
    assert max(ratings, key=ratings.get) == "P0"


def test_a_long_gap_begins_another_evening():
    chronicle = HistoryBuilder()
    for at in (1, 2, 3 + EVENING_GAP):
        chronicle.add(replace(MERLIN_FOUND, ended_at=at))
    history = chronicle.history()
    assert (history.evening.good.of, history.all_time.good.of) == (1, 3)


def test_a_spreadsheet_keeps_names_as_text():
    text = io.StringIO()
    names = ("=1+1", "＠cmd", " -2", 'a,"b"\r\n=c', "민수")
    Spreadsheet(text).add(replace(MERLIN_FOUND, names=names))
    assert text.getvalue().startswith("\ufeff")
    rows = list(csv.DictReader(io.StringIO(text.getvalue()[1:])))
    assert [row["name"] for row in rows] == ["'=1+1", "'＠cmd", "' -2", 'a,"b"  =c', "민수"]
    assert [row["won"] for row in rows] == ["0", "0", "0", "1", "1"]
