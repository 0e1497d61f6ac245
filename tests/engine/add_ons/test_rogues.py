import io
from random import Random

import pytest

from avalon import Game, Options, Quest, Vote
from avalon.analysis.results import Spreadsheet, result_of
from avalon.analysis.sheets import read_sheet
from tests.card_rules import check_the_cards
from tests.tables import answer, awaited, random_move, refusal, send, table

DECK = "merlin good_rogue servant servant assassin minion evil_rogue"
ROGUE_SUCCESS, ROGUE_FAIL = Quest(True, "rogue"), Quest(False, "rogue")


def quest(game, team, cards=None):
    send(game, team)
    answer(game, team[0])
    for seat in team:
        game.play(seat, (cards or {}).get(seat, Quest(True)))


def test_the_evil_rogue_sees_nobody_and_nobody_sees_him():
    assert [table(DECK).view(seat).sees.evil for seat in (0, 4, 6)] == [(4, 5), (5,), ()]


def test_whoever_proposed_the_team_gives_the_watch_which_stops_a_rogue_card():
    game = table(DECK)
    send(game, [1, 6])
    assert awaited(game) == ("watch", 0)
    answer(game, 1)
    assert refusal(game, 1, ROGUE_SUCCESS) == refusal(game, 6, ROGUE_SUCCESS) == "wrong_card"
    assert game.view(6).prompt.moves() == [Quest(True), Quest(False), ROGUE_FAIL]


def test_a_small_table_has_no_watch_on_the_first_two_quests():
    game, phases = table("merlin good_rogue servant assassin minion"), []
    for _ in range(3):
        send(game)
        phases.append(game.view().phase)
        for seat in game.waiting if phases[-1] == "quest" else ():
            game.play(seat, Quest(True))
    assert phases == ["quest", "quest", "watch"]


@pytest.mark.parametrize(("played_on", "wins"), [({1, 3}, True), ({1, 2}, False), ({3}, False)])
def test_the_good_rogue_needs_the_third_success_and_an_earlier_quest(played_on, wins):
    game = table(DECK)
    for number, team in enumerate(([0, 1], [0, 1, 2], [0, 1, 2]), start=1):
        quest(game, team, {1: ROGUE_SUCCESS} if number in played_on else None)
    assert game.view().phase == ("over" if wins else "assassinate")
    if wins:
        assert (game.outcome.winner, game.outcome.reason) == ("good", "rogue")


def test_a_rogues_win_is_a_loss_for_everyone_else():
    game = table(DECK)
    quest(game, [0, 6], {6: ROGUE_FAIL})
    quest(game, [0, 1, 4], {4: Quest(False)})
    quest(game, [0, 1, 6], {6: ROGUE_FAIL})
    result = result_of("ABCDEFG", game.view())
    assert (result.winner, result.reason) == ("evil", "rogue")
    assert [seat for seat in range(7) if result.won(seat)] == [6]

    exported = io.StringIO()
    Spreadsheet(exported).add(result)
    [read_back] = read_sheet(exported.getvalue().encode()).games
    assert (read_back.result.winner, read_back.result.reason) == ("evil", "rogue")


def keen_move(view, rng):
    """Teams always go, and special cards are played more often than not."""
    if view.phase == "vote":
        return Vote(True)
    if view.phase == "quest":
        is_keen = view.prompt.cards and rng.random() < (0.8 if view.side == "good" else 0.3)
        return view.prompt.moves()[-1 if is_keen else 0]
    return random_move(view, rng)


def test_random_games_full_of_special_cards_agree_with_a_second_statement_of_the_rules():
    good = ["good_rogue", "good_sorcerer", "senior_messenger", "junior_messenger", "moregano"]
    roles = ["merlin", *good, "evil_rogue", "evil_sorcerer", "evil_messenger", "witch"]
    rng, reasons, swayed = Random(1), set(), set()
    for seed in range(120):
        options = Options(
            **{each: rng.random() < 0.2 for each in ("excalibur", "trapper", "targeting")}
        )
        game = Game(10, roles=roles, options=options, seed=seed)
        while game.waiting:
            game.play(game.waiting[0], keen_move(game.view(game.waiting[0]), rng))
        check_the_cards(game)
        reasons.add((game.outcome.winner, game.outcome.reason))
        swayed |= {getattr(event, "fails_added", 0) for event in game.view().history}
    assert {("good", "rogue"), ("evil", "rogue")} <= reasons
    assert swayed == {-1, 0, 1}
