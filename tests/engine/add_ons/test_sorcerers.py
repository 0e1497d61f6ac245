import pytest

from avalon import InvalidMoveError, Quest
from tests.tables import answer, learned, propose, refusal, send, table, vote

DECK = "merlin good_sorcerer servant servant assassin evil_sorcerer minion"
SUCCESS, FAIL, MAGIC = Quest(True), Quest(False), Quest(True, "magic")


def play(game, cards):
    for seat, card in cards.items():
        game.play(seat, card)


@pytest.mark.parametrize(
    ("cards", "result", "fails", "magic"),
    [
        ({1: MAGIC, 2: SUCCESS}, "fail", 0, 1),
        ({1: MAGIC, 4: FAIL}, "success", 1, 1),
        ({1: MAGIC, 5: MAGIC}, "success", 0, 2),
        ({5: SUCCESS, 4: FAIL}, "fail", 1, 0),
    ],
)
def test_an_odd_number_of_magic_cards_reverses_the_result(cards, result, fails, magic):
    game = table(DECK)
    send(game, list(cards))
    play(game, cards)
    ended = game.view().history[-1]
    assert (ended.result, ended.fails, len(ended.cards or ())) == (result, fails, magic)


def test_only_a_sorcerer_has_magic_and_the_evil_one_has_no_fail():
    game = table(DECK)
    send(game, [4, 5])
    assert game.view(5).prompt.moves() == [SUCCESS, MAGIC]
    assert refusal(game, 5, FAIL) == "role_must_succeed"
    assert refusal(game, 5, Quest(False, "magic")) == "wrong_card"
    assert refusal(game, 4, MAGIC) == "wrong_card"
    with pytest.raises(InvalidMoveError, match="wand"):
        Quest(True, "wand")


def test_excalibur_sees_a_magic_card_and_turns_it_into_a_plain_fail():
    game = table(DECK, excalibur=True)
    propose(game, [1, 2])
    answer(game, 2)
    vote(game, range(7))
    play(game, {1: MAGIC, 2: SUCCESS})
    answer(game, 1)
    ended = game.view().history[-1]
    assert (ended.result, ended.fails, ended.cards) == ("fail", 1, None)
    assert [seen.card for seen in learned(game, "card_seen")] == ["magic"]


def test_a_plain_card_prints_as_it_did_before_there_were_special_ones():
    assert (repr(FAIL), repr(MAGIC)) == (
        "Quest(success=False)",
        "Quest(success=True, card='magic')",
    )


def test_the_hidden_sorcerer_sleeps_but_merlin_still_sees_him():
    game = table(DECK, hidden_sorcerer=True)
    assert [game.view(seat).sees.evil for seat in (0, 4, 5)] == [(4, 5, 6), (6,), ()]
    assert table(DECK).view(5).sees.evil == (4, 6)
