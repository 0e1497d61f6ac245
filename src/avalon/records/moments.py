"""Where each seat's moves fall in a game's public history."""

from collections.abc import Iterable

from avalon.engine import Move, Options
from avalon.engine.deal import Deal
from avalon.engine.game import Game
from avalon.engine.stated import Stated
from avalon.engine.talk import Talk

# By seat, and for each of its moves: the number of events up to the first that followed the move.
MoveMoments = tuple[tuple[int, ...], ...]


def move_moments(
    deal: Deal, options: Options, played: Iterable[tuple[int, Move | Talk | Stated]]
) -> MoveMoments:
    game = Game.from_deal(deal, options)
    moments: list[list[int]] = [[] for _ in deal.roles]
    # The seats whose moves have led to no event yet, such as those who have voted so far.
    unshown: list[int] = []
    # Each line of talk is one event and changes nothing else, so it is counted and not replayed.
    lines = 0
    for seat, act in played:
        if isinstance(act, Stated):
            game.settle(act)
            continue
        if not isinstance(act, Move):
            lines += 1
            continue
        before = len(game.view().history)
        game.play(seat, act)
        unshown.append(seat)
        if len(game.view().history) > before:
            for mover in unshown:
                moments[mover].append(lines + before + 1)
            unshown = []
    return tuple(map(tuple, moments))
