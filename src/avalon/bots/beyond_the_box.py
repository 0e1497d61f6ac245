"""How `logic` and `naive` get by under add-ons, which their originals never met."""

from dataclasses import replace
from random import Random

from avalon.engine import Move, Quest, QuestPrompt, View
from avalon.engine.moves import TargetPrompt
from avalon.engine.view import Sees
from avalon.inference.evil_sets import evil_sets


def likely_evil_sets(view: View) -> list[frozenset[int]]:
    """The evil sets that fit. Where add-ons have made the evidence clash, it forgets some."""
    if fitting := evil_sets(view):
        return fitting
    at_dawn = replace(view, history=(), secrets=())
    return evil_sets(at_dawn) or evil_sets(replace(at_dawn, sees=Sees()))


def card(prompt: QuestPrompt, success: bool) -> Quest:
    """The card that a bot wants, unless its role allows only the other."""
    return Quest(success if success in prompt.success else not success)


def plain_move(view: View, chance: Random) -> Move:
    """Pick anyone where someone must be picked, and leave every power unused."""
    if view.prompt is None:
        raise ValueError("This seat has no move to make.")
    moves = view.prompt.moves()
    return chance.choice(moves) if isinstance(view.prompt, TargetPrompt) else moves[0]
