"""Twin games: the same public history, the same entitlement for one viewer, other secrets.

What a seat is entitled to is worked out here from the printed rules, and not by the engine.
"""

import operator
from dataclasses import dataclass
from functools import cache
from random import Random

from avalon import Deal, Examine, Game, Options, Quest, Vote
from avalon.engine.deal import dagger_seats
from tests.tables import play_randomly, random_game

EVIL = {"assassin", "minion", "morgana", "mordred", "oberon"}
VIEWERS = [None, "merlin", "percival", "servant", *sorted(EVIL)]


@dataclass
class Script:
    deal: Deal
    options: Options
    moves: list


def shown_at_night(roles, viewer):
    others = [(seat, role) for seat, role in enumerate(roles) if seat != viewer]
    match roles[viewer]:
        case "merlin":
            return {seat for seat, role in others if role in EVIL and role != "mordred"}
        case "percival":
            return {seat for seat, role in others if role in ("merlin", "morgana")}
        case "servant" | "oberon":
            return set()
    return {seat for seat, role in others if role in EVIL and role != "oberon"}


def entitlement(deal, moves, viewer):
    if viewer is None:
        return None
    examined = [move.target for seat, move in moves if seat == viewer and isinstance(move, Examine)]
    return (
        deal.roles[viewer],
        deal.dagger == viewer,
        shown_at_night(deal.roles, viewer),
        [deal.roles[target] in EVIL for target in examined],
    )


@cache
def twins(seed):
    """Two scripts, and the viewer (None for an onlooker) who must not tell them apart.

    Seeds go through every kind of viewer in turn, first for whole games and then for cut ones.
    """
    rng = Random(seed)
    role = VIEWERS[seed % len(VIEWERS)]
    is_cut = seed // len(VIEWERS) % 3 == 2
    while True:
        game = random_game(rng)
        list(play_randomly(game, rng))
        # The last move would show everything. A cut game may stop with votes still secret.
        length = len(game.played) - 1
        moves = list(game.played[: rng.randint(1, length) if is_cut else length])
        uses_lady = any(isinstance(move, Examine) for _, move in moves)
        if role not in (None, *game.roles) or (seed % 2 and not uses_lady):
            continue
        original = Script(game.deal, game.view().options, moves)
        viewer = game.roles.index(role) if role else None
        found = [twin for _ in range(400) if (twin := _other_deal(original, viewer, rng))]
        found.sort(key=lambda deal: sum(map(operator.eq, deal.roles, game.roles)))
        for deal in found[:10]:
            if twin := _twin(original, deal, viewer, rng):
                return original, twin, viewer


def _other_deal(original, viewer, rng):
    deal, moves = original.deal, original.moves
    roles = rng.sample(deal.roles, len(deal.roles))
    if viewer is not None:
        roles.remove(deal.roles[viewer])
        roles.insert(viewer, deal.roles[viewer])
    other = Deal(tuple(roles), deal.leader, rng.choice(dagger_seats(roles)))
    is_same_to_viewer = entitlement(other, moves, viewer) == entitlement(deal, moves, viewer)
    return other if other != deal and is_same_to_viewer else None


def _twin(original, other, viewer, rng):
    twin_moves = []
    for turn, finished in turns_of(original):
        if isinstance(turn[0][1], Quest):
            turn = _other_cards(turn, other, viewer, rng)
        elif isinstance(turn[0][1], Vote) and not finished:
            turn = [
                (seat, vote if seat == viewer else Vote(not vote.approve)) for seat, vote in turn
            ]
        if turn is None:
            return None
        twin_moves += turn
    dagger_is_shown = _replay(original).view().phase == "assassinate"
    if dagger_is_shown and other.dagger != original.deal.dagger:
        return None
    return Script(other, original.options, twin_moves)


def _replay(script):
    game = Game.from_deal(script.deal, script.options)
    for seat, move in script.moves:
        game.play(seat, move)
    return game


def turns_of(script):
    """The moves in groups that answer one prompt, each with whether the group is complete."""
    game = Game.from_deal(script.deal, script.options)
    turn = []
    for seat, move in script.moves:
        last = len(game.waiting) == 1
        game.play(seat, move)
        turn.append((seat, move))
        if last:
            yield turn, True
            turn = []
    if turn:
        yield turn, False


def _other_cards(turn, deal, viewer, rng):
    """The same number of fails, from whoever can play them, in another order."""
    others = [seat for seat, _ in turn if seat != viewer]
    fails = sum(not card.success for seat, card in turn if seat != viewer)
    evil = [seat for seat in others if deal.roles[seat] in EVIL]
    if len(evil) < fails:
        return None
    failing = rng.sample(evil, fails)
    rng.shuffle(others)
    cards = iter((seat, Quest(seat not in failing)) for seat in others)
    return [(seat, card) if seat == viewer else next(cards) for seat, card in turn]
