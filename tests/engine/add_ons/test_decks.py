"""What is refused, what is remarked on, and the presets."""

from collections import Counter
from random import Random

import pytest

from avalon import Game, InvalidSetupError, Options
from avalon.engine import Setup
from avalon.engine.advice import PRESETS, remarks
from avalon.engine.deal import draw
from tests.tables import table

KNIGHTS = "merlin assassin good_lancelot evil_lancelot"


@pytest.mark.parametrize(
    ("roles", "code"),
    [
        ("good_lancelot", "lancelot_alone"),
        ("evil_lancelot", "lancelot_alone"),
        ("tristan", "lover_alone"),
        ("isolde", "lover_alone"),
        ("merlin untrustworthy_servant", "untrustworthy_without_assassin"),
    ],
)
def test_a_role_without_its_partner_is_refused(roles, code):
    with pytest.raises(InvalidSetupError) as refusal:
        Game(7, roles=roles.split())
    assert refusal.value.code == code


@pytest.mark.parametrize("variant", [0, 5, "2", None])
def test_there_are_four_lancelot_variants(variant):
    with pytest.raises(InvalidSetupError, match="1, 2, 3 or 4"):
        Options(lancelot=variant)


@pytest.mark.parametrize(
    "deal",
    [
        {"loyalty": "switch"},
        {"cards": "ambush"},
        {"cards": "charge charge", "plot": True},
        {"cards": "we_found_you", "plot": True},
    ],
)
def test_a_pile_holds_only_this_games_cards(deal):
    with pytest.raises(InvalidSetupError) as refusal:
        table(**deal)
    assert refusal.value.code == "wrong_pile"


def test_the_piles_are_shuffled_fairly():
    setup = Setup.for_table(7, KNIGHTS.split(), Options(plot=True))
    rng = Random(1)
    deals = [draw(setup, rng) for _ in range(3000)]
    orders = Counter(deal.loyalty for deal in deals)
    assert len(orders) == 10
    assert all(240 < count < 360 for count in orders.values())
    assert 520 < sum(deal.plot[0] == "king_returns" for deal in deals) < 680


@pytest.mark.parametrize(
    ("players", "roles", "options", "remark"),
    [
        (7, "merlin assassin", {"lancelot": 2}, "variant_without_lancelots"),
        (6, KNIGHTS, {}, "lancelots_at_small_table"),
        (7, "merlin assassin troublemaker", {}, "nothing_checks"),
        (6, "merlin assassin trickster", {"plot": True}, "nothing_checks"),
        (7, "tristan isolde", {}, "needs_assassination"),
        (7, "merlin assassin", {"plot": True, "no_fifth_vote": True}, "king_cancels_fifth"),
        (7, "merlin assassin", {"plot": True, "secret_votes": True}, "charge_votes_openly"),
        (7, "merlin assassin brute", {"targeting": True}, "brute_with_targeting"),
    ],
)
def test_a_clash_is_remarked_on(players, roles, options, remark):
    setup = Setup.for_table(players, roles.split(), Options(**options))
    assert set(remarks(setup)) - {"no_merlin"} == {remark}


@pytest.mark.parametrize("name", PRESETS)
def test_each_preset_is_sound_at_every_size_that_it_claims(name):
    preset = PRESETS[name]
    for players in range(preset.fewest, 11):
        setup = Setup.for_table(players, preset.roles, preset.options)
        assert set(remarks(setup)) <= {"many_specials"}
