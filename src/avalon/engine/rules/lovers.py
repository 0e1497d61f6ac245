"""Roles: the dagger may name both Tristan and Isolde instead of Merlin."""

from avalon.engine.frozen import replace
from avalon.engine.roles import LOVERS, Role
from avalon.engine.rules.assassination import Assassinate, AssassinatePrompt, NameMerlin
from avalon.engine.setup import Setup
from avalon.engine.view import Board, Hand


class NameMerlinOrLovers(NameMerlin):
    replaces = NameMerlin

    def in_play(self, setup: Setup) -> bool:
        return super().in_play(setup) and LOVERS.issubset(setup.deck)

    def prompt(self, board: Board, hand: Hand) -> AssassinatePrompt:
        return replace(super().prompt(board, hand), pairs=True)

    def hits(self, roles: tuple[Role, ...], move: Assassinate) -> bool:
        if move.partner is None:
            return super().hits(roles, move)
        return {roles[move.target], roles[move.partner]} == LOVERS
