"""The count of deals, against brute force: every arrangement, tried through the engine itself."""

from dataclasses import replace
from itertools import combinations, permutations
from random import Random

import pytest

from avalon import AvalonError, Game, Options, Quest
from avalon.engine.rules.witch import HideResult
from avalon.inference.belief import believe
from tests.tables import answer, cards, play_quest, play_randomly, send, table

TABLES = [
    ("percival merlin servant morgana mordred", Options(lady=True)),
    ("merlin cleric troublemaker trickster lunatic", Options(lady=True, excalibur=True)),
    ("merlin good_lancelot servant evil_lancelot brute", Options(lancelot=2, trapper=True)),
    ("percival good_lancelot servant evil_lancelot revealer", Options(plot=True, excalibur=True)),
    ("merlin untrustworthy_servant servant assassin oberon", Options(show_evil=True)),
    ("tristan isolde good_lancelot evil_lancelot minion", Options(lancelot=3, plot=True)),
    ("merlin good_sorcerer servant evil_sorcerer minion", Options(hidden_sorcerer=True)),
    ("merlin good_sorcerer servant evil_sorcerer wraith", Options(excalibur=True, trapper=True)),
    ("merlin good_rogue servant evil_rogue hitberon", Options(ref_of_the_rain=True)),
    ("merlin senior_messenger junior_messenger evil_messenger minion", Options(trapper=True)),
    ("merlin_pure guinevere good_lancelot evil_lancelot minion", Options(lancelot=4)),
    ("merlin troublemaker servant trickster mordred_assassin", Options(lady_of_the_sea=True)),
    ("merlin good_sorcerer servant evil_sorcerer witch", Options(sire_of_the_sea=True)),
    ("merlin melron moregano morgana minion", Options(lady=True)),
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
    is_secret = move.type in ("quest", "show_side", "hide_result") and seat != view.seat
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
        # Until it is shown, any holder of the dagger will do as well as another.
        shown = next((each.seat for each in view.history if each.type == "dagger_shown"), None)
        daggers = daggers[:1] if shown is None else {shown} & set(daggers)
        seen = (each.role for each in view.secrets if each.type == "loyalty_seen" and each.role)
        disguises = set(seen) if game.deal.disguise else set()
        for delusions in delusions_to_try(game, roles, viewer):
            deals = (
                replace(game.deal, roles=roles, dagger=dagger, delusions=delusions, disguise=each)
                for dagger in daggers
                for each in disguises or [None]
            )
            games = (Game.from_deal(deal, view.options) for deal in deals)
            at_dawn = (each for each in games if night(each.view(viewer)) == night(view))
            count += any(could_give(view, each, game.played) for each in at_dawn)
    return count


def night(view):
    return view.role, view.sees


def delusions_to_try(game, roles, viewer):
    """Deals count as different by the delusion of a role that the viewer might have."""
    for role, seats in game.deal.delusions:
        if role.traits.believes == game.view(viewer).role:
            others = [seat for seat in range(5) if roles[seat] != role]
            return [{role: shown} for shown in combinations(others, len(seats))]
    return [{}]


@pytest.mark.parametrize(("roles", "options"), TABLES)
def test_the_deals_counted_are_those_that_could_have_given_this_view(roles, options):
    rng = Random(roles)
    game = Game(5, roles=roles.split(), options=options, seed=rng.getrandbits(32))
    last_but_one = [each.copy() for each in play_randomly(game, rng)][-2]
    assert last_but_one.view().round > 2
    # The roles with most to tell are listed first, second, and last but one.
    viewers = [game.roles.index(roles.split()[place]) for place in (0, 1, -2)]
    for viewer in (None, *viewers):
        assert believe(last_but_one.view(viewer)).deals == deals_that_fit(last_but_one, viewer)


def test_a_third_message_needs_the_other_messenger():
    game = table("merlin senior_messenger junior_messenger minion evil_messenger")
    for team, sender in (([1, 0], 1), ([1, 0, 3], 1), ([1, 2], 2)):
        send(game, team)
        for seat in team:
            game.play(seat, Quest(True, "message") if seat == sender else Quest(seat != 3))
    assert believe(game.view()).deals == deals_that_fit(game, None) > 0


def test_a_game_that_goes_on_tells_the_hidden_result():
    game = table("merlin servant servant assassin witch")
    send(game, [0, 3])
    cards(game, fails=[3])
    for seat in range(5):
        game.play(seat, HideResult("hide" if seat == 4 else "show"))
    answer(game, 2)
    for tells in (False, True):
        play_quest(game)
        assert believe(game.view(1)).deals == deals_that_fit(game, 1)
        assert (believe(game.view()).deals < 60) == tells
