"""Twin games of ten with every option on, and as many add-on roles as a deck has room for."""

from contextlib import suppress
from dataclasses import replace
from functools import cache
from itertools import permutations, product
from random import Random

from avalon import Game, Options, Quest, Role
from avalon.engine.rules.checks import ShowSide
from avalon.engine.rules.witch import HideResult
from tests.add_on_oracle import (
    OPEN_VOTERS,
    PLAYERS,
    ForbiddenError,
    entitlement,
    role_told,
    seats_shown,
)
from tests.tables import EVERY_OPTION, play_randomly, random_add_on_deck
from tests.twins import Script, turns_of

VIEWERS = [None, *Role]
# One of these joins the viewer's role in each deck, so that the subtlest roles are met often.
_GUESTS = [("trickster", "cleric"), ("good_lancelot", "revealer"), ("untrustworthy_servant",)]
# The roles that the viewer must not be able to tell their own from.
_COMPANY = {
    "merlin": ("melron",),
    "merlin_pure": ("melron",),
    "morgana": ("moregano",),
    "moregano": ("morgana",),
}
_STEPS = 40


@cache
def add_on_twins(seed):
    """Two scripts, and the viewer (None for an onlooker) who must not tell them apart."""
    rng = Random(seed)
    role = VIEWERS[seed % len(VIEWERS)]
    options = Options(**EVERY_OPTION, lancelot=rng.randint(1, 4))
    wanted = [
        *([role] if role else []),
        *_COMPANY.get(role, ()),
        "merlin",
        *_GUESTS[seed % len(_GUESTS)],
    ]
    while True:
        deck = random_add_on_deck(PLAYERS, rng, *wanted)
        game = Game(PLAYERS, roles=deck, options=options, seed=rng.getrandbits(32))
        list(play_randomly(game, rng))
        turns = [turn for turn, _ in turns_of(Script(game.deal, options, game.played))]
        # The last turn would show everything.
        turns = turns[: rng.choice([-1, -1, len(turns) // 2])]
        viewer = game.roles.index(role) if role else None
        deal, twin_turns = _wander(game.deal, options.lancelot, turns, viewer, rng)
        if deal.roles != game.roles:
            one = Script(game.deal, options, [move for turn in turns for move in turn])
            other = Script(deal, options, [move for turn in twin_turns for move in turn])
            return one, other, viewer


def _wander(deal, variant, turns, viewer, rng):
    """Change the deal a little at a time, keeping each change that the viewer could not notice."""
    secret = [index for index, turn in enumerate(turns) if _is_secret(turn)]
    # The effects of a secret turn have all been seen by the time that the next one comes.
    ends = [*secret, len(turns)]
    known = {end: entitlement(deal, variant, turns[:end], viewer) for end in ends}

    def fits(other, twin):
        with suppress(ForbiddenError):
            return entitlement(other, variant, twin, viewer) == known[len(twin)]
        return False

    def twin_for(other):
        twin = turns[: ends[0]]
        for index, end in zip(secret, ends[1:], strict=True):
            tries = ([*twin, turn, *turns[index + 1 : end]] for turn in _like(turns[index], rng))
            twin = next((each for each in tries if fits(other, each)), None)
            if twin is None:
                return None
        return twin if fits(other, twin) else None

    twin = turns
    for _ in range(_STEPS):
        other = _traded(deal, variant, viewer) if rng.random() < 0.2 else _nudged(deal, rng)
        if fits(other, turns[: ends[0]]) and (found := twin_for(other)):
            deal, twin = other, found
    return deal, twin


def _is_secret(turn):
    kind = turn[0][1].type
    return kind in ("quest", "show_side", "hide_result") or (
        kind == "vote" and len(turn) > OPEN_VOTERS
    )


def _like(turn, rng):
    """Other moves that the same seats might have made, in the same order."""
    seats, moves = zip(*turn, strict=True)
    if moves[0].type == "vote":
        ways = [rng.sample(moves, len(moves)), moves]
    elif moves[0].type == "quest":
        plain = [Quest(True), Quest(False)]
        special = [move for move in moves if move.card]
        # The special cards stay the same, but may have come from other hands.
        fillings = product(plain, repeat=len(seats) - len(special))
        places = list(permutations(range(len(seats)), len(special)))
        ways = [_merged(filling, special, each) for filling in fillings for each in places]
        rng.shuffle(ways)
    elif moves[0].type == "hide_result":
        show, hide = HideResult("show"), HideResult("hide")
        hiders = seats if hide in moves else [None]
        ways = [[hide if seat == hider else show for seat in seats] for hider in hiders]
    else:
        ways = rng.sample([[ShowSide("good")], [ShowSide("evil")]], 2)
    return (list(zip(seats, way, strict=True)) for way in ways)


def _merged(plain, special, places):
    cards = list(plain)
    for place, card in sorted(zip(places, special, strict=True), key=lambda each: each[0]):
        cards.insert(place, card)
    return cards


def _traded(deal, variant, viewer):
    """Trade the viewer's role for one that is told the same, with the same players shown."""
    roles = list(deal.roles)
    told = [role_told(roles, seat) for seat in range(len(roles))]
    twins = [seat for seat, role in enumerate(roles) if role != told[seat] or told.count(role) > 1]
    twins = [seat for seat in twins if viewer in twins and told[seat] == told[viewer]]
    other = next((seat for seat in twins if roles[seat] != roles[viewer]), None)
    if other is None:
        return deal
    shown = seats_shown(deal, variant, viewer)
    deluded = next(roles[seat] for seat in (viewer, other) if roles[seat] != told[seat])
    roles[viewer], roles[other] = roles[other], roles[viewer]
    if roles[viewer] != deluded:
        shown = tuple(seat for seat in range(len(roles)) if seat != other)[: len(shown)]
    dagger = {viewer: other, other: viewer}.get(deal.dagger, deal.dagger)
    delusions = dict(deal.delusions) | {deluded: shown}
    return replace(deal, roles=roles, dagger=dagger, delusions=delusions)


def _nudged(deal, rng):
    pile = rng.choice(["roles"] * 4 + ["plot", "loyalty"])
    cards = list(getattr(deal, pile))
    if not cards:
        return deal
    first, second = rng.sample(range(len(cards)), 2)
    cards[first], cards[second] = cards[second], cards[first]
    if pile != "roles":
        return replace(deal, **{pile: cards})
    # The dagger stays with its role.
    dagger = {first: second, second: first}.get(deal.dagger, deal.dagger)
    # Nobody is shown themselves, so a deluded role that moves onto a seat shown trades it.
    delusions = {}
    for role, seats in deal.delusions:
        was, now = deal.roles.index(role), cards.index(role)
        delusions[role] = [was if seat == now else seat for seat in seats]
    return replace(deal, roles=cards, dagger=dagger, delusions=delusions)
