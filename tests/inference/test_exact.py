"""The count of deals, against brute force: every arrangement, tried through the engine itself."""

from dataclasses import replace
from itertools import permutations
from random import Random

import pytest

from avalon import AvalonError, Game, Options
from avalon.inference.belief import believe
from tests.tables import play_randomly

TABLES = [
    ("percival merlin servant morgana mordred", Options(lady=True)),
    ("merlin cleric troublemaker trickster lunatic", Options(lady=True, excalibur=True)),
    ("merlin good_lancelot servant evil_lancelot brute", Options(lancelot=2, trapper=True)),
    ("percival good_lancelot servant evil_lancelot revealer", Options(plot=True, excalibur=True)),
    ("merlin untrustworthy_servant servant assassin oberon", Options(show_evil=True)),
    ("tristan isolde good_lancelot evil_lancelot minion", Options(lancelot=3, plot=True)),
    ("merlin good_sorcerer servant evil_sorcerer minion", Options(hidden_sorcerer=True)),
    ("merlin good_sorcerer servant evil_sorcerer wraith", Options(excalibur=True, trapper=True)),
]


def could_give(view, game, moves):
    """Whether this game can be played on to that view, with any secret choices by the others."""
    seen = game.view(view.seat)
    if seen.history != view.history[: len(seen.history)]:
        return False
    if seen.secrets != view.secrets[: len(seen.secrets)]:
        return False
    if not moves:
        return replace(seen, dagger=view.dagger) == view
    (seat, move), *rest = moves
    prompt = game.view(seat).prompt
    is_secret = move.type in ("quest", "show_side") and seat != view.seat
    for choice in prompt.moves() if prompt and is_secret else [move]:
        after = game.copy()
        try:
            after.play(seat, choice)
        except AvalonError:
            continue
        if could_give(view, after, rest):
            return True
    return False


def deals_that_fit(game, viewer):
    view, count = game.view(viewer), 0
    for roles in set(permutations(game.roles)):
        holders = [seat for seat, role in enumerate(roles) if role.side == "evil"]
        daggers = [seat for seat in holders if roles[seat] != "evil_lancelot"]
        deals = (replace(game.deal, roles=roles, dagger=dagger) for dagger in daggers)
        games = (Game.from_deal(deal, view.options) for deal in deals)
        at_dawn = (each for each in games if each.view(viewer).role == view.role)
        count += any(could_give(view, each, game.played) for each in at_dawn)
    return count


@pytest.mark.parametrize(("roles", "options"), TABLES)
def test_the_deals_counted_are_those_that_could_have_given_this_view(roles, options):
    rng = Random(roles)
    game = Game(5, roles=roles.split(), options=options, seed=rng.getrandbits(32))
    last_but_one = [each.copy() for each in play_randomly(game, rng)][-2]
    assert last_but_one.view().round > 2
    for viewer in (None, *range(5)):
        assert believe(last_but_one.view(viewer)).deals == deals_that_fit(last_but_one, viewer)
